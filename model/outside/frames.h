#pragma once

#include <functional>
#include <string>

namespace fourtran {

/// A message on the pipe is a marker, its length as 8 bytes little-endian, and that many bytes.
std::string frameOf(std::string_view message);

/// Finds the messages in a stream. Whatever lies between them was printed by someone else: a login script, or a library
/// on being imported.
class FrameReader {
 public:
  FrameReader(std::function<void(std::string)> onMessage, std::function<void(std::string_view)> onStray)
      : onMessage_(std::move(onMessage)), onStray_(std::move(onStray)) {}

  /// Takes the stream in pieces of any size. Throws InputError for a message above 2 GiB.
  void feed(std::string_view bytes);

 private:
  std::function<void(std::string)> onMessage_;
  std::function<void(std::string_view)> onStray_;
  std::string pending_;
};

}  // namespace fourtran

#pragma once

#include <functional>

#include "model/group/pose.h"
#include "model/io/arrays/array.h"

namespace fourtran {

/// One entry of a file or a message. Its shape is known at once, and its numbers are read only when asked for.
struct StoredArray {
  std::string key;
  ElementType type;
  Shape shape;
  std::function<Array(const std::stop_token&)> load;
  /// Set if the entry is text.
  std::optional<std::string> text;

  static StoredArray of(std::string key, Array array);
  static StoredArray ofText(std::string key, std::string text);
  /// An entry that is an error only if it is used.
  static StoredArray unreadable(std::string key, const std::string& cause);

  int rank() const { return countOf(shape); }
  /// Its key in quotes, or "the array" if the file has just this one and no names.
  std::string title() const;

  /// Text is read as JSON, since safetensors' metadata can hold nothing else. Throws InputError if it is complex.
  NumericArray numbers() const;
};

/// What an `.npy`, `.npz`, `.pt`, pickle or safetensors file holds. Keys of nested containers are joined with dots.
/// All the methods throw InputError that names the key.
class NamedArrays {
 public:
  /// Takes the place of any entry with the same key.
  void set(StoredArray entry);
  /// Throws past 100,000 entries.
  void add(StoredArray entry);

  const std::vector<StoredArray>& entries() const { return entries_; }

  /// The first of `names` that is a key in any letter case, or else the last part of exactly one nested key.
  const StoredArray* find(std::initializer_list<std::string_view> names) const;
  const StoredArray& at(std::string_view name) const;

  std::optional<std::string> text(std::string_view name) const;
  /// Exactly `count` finite numbers, in any shape.
  std::optional<std::vector<double>> numbers(std::string_view name, int count) const;
  std::optional<Pose> pose(std::string_view name) const;

  /// The entries whose keys start with `prefix`, without it.
  NamedArrays under(std::string_view prefix) const;

  /// Keys and shapes, for a message.
  std::string listing() const;

 private:
  std::vector<StoredArray> entries_;
};

/// The part of a nested key after its last dot, in lower case.
std::string leafOf(std::string_view key);

}  // namespace fourtran

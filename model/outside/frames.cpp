#include "model/outside/frames.h"

#include <cstdint>

#include "model/base/error.h"

namespace fourtran {
namespace {

/// No text starts like this.
constexpr std::string_view kFrameMarker("\0FOURTRAN\0", 10);
constexpr std::size_t kFrameHeader = kFrameMarker.size() + sizeof(std::uint64_t);

/// Where the first marker starts, though it may not be whole yet.
std::size_t markerStart(std::string_view bytes) {
  std::size_t at = bytes.find(kFrameMarker.front());
  while (at != std::string_view::npos && !kFrameMarker.starts_with(bytes.substr(at, kFrameMarker.size()))) {
    at = bytes.find(kFrameMarker.front(), at + 1);
  }
  return std::min(at, bytes.size());
}

}  // namespace

std::string frameOf(std::string_view message) {
  const std::uint64_t length = message.size();
  return std::string(kFrameMarker).append(reinterpret_cast<const char*>(&length), sizeof length).append(message);
}

void FrameReader::feed(std::string_view bytes) {
  pending_.append(bytes);
  for (;;) {
    if (const std::size_t stray = markerStart(pending_); stray > 0) {
      onStray_(std::string_view(pending_).substr(0, stray));
      pending_.erase(0, stray);
    }
    if (pending_.size() < kFrameHeader) return;
    std::uint64_t length = 0;
    pending_.copy(reinterpret_cast<char*>(&length), sizeof length, kFrameMarker.size());
    if (length > 2ULL << 30) throw InputError("it sent a message larger than the limit of 2 GiB");
    if (pending_.size() < kFrameHeader + length) return;
    onMessage_(pending_.substr(kFrameHeader, length));
    pending_.erase(0, kFrameHeader + length);
  }
}

}  // namespace fourtran

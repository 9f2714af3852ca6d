#pragma once

#include <QImage>

#include "model/io/files.h"

namespace fourtran {

struct Film {
  int frames = 0;
  int perSecond = 25;
  /// Called in order. Every frame has the same size. It may throw.
  std::function<QImage(int)> frameAt;
};

/// All of a GIF's frames are in memory until its colours are chosen.
inline int longestMovieSide(const Path& path) {
  return extensionOf(path) == ".gif" ? 1920 : 4096;
}

/// An `.mp4`, whose odd sides gain a pixel, or a `.gif` that loops. Throws InputError, and any old file is then whole.
void writeMovie(const Path& path, const Film& film);

}  // namespace fourtran

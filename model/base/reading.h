#pragma once

#include <optional>
#include <string>

#include "model/base/arrays.h"

namespace fourtran {

/// What the user has said about how to read a file. It overrides what the file says; empty parts are left to the file.
struct Reading {
  /// Which array is the field, or the cloud.
  std::string key;
  std::string convention;
  /// "first" or "last".
  std::string coefficients;
  /// Where the array's three spatial axes point, as in "-z,-y,x".
  std::string axes;
  /// "m", "cm", "mm" or "in".
  std::string unit;
  /// The file's axis that points up, as in "y" or "-z".
  std::string up;
  /// The centre of the voxel with indices (0, 0, 0).
  std::optional<Point> origin;
  std::optional<double> voxelSize;
  std::optional<double> scoreScale;
  /// Which frame of a recorded episode is observed.
  std::optional<int> frame;
  /// Whether a field has two spatial axes, where its shape leaves that open.
  bool planar = false;
  /// Of a height map or a depth image: a file with its colours, the metres in each of its units, and if it was taken
  /// through a lens, the focal length in pixels.
  std::string colorImage;
  std::optional<double> depthScale;
  std::optional<double> focalLength;

  bool operator==(const Reading&) const = default;
};

}  // namespace fourtran

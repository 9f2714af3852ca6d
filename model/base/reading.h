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

  bool operator==(const Reading&) const = default;
};

}  // namespace fourtran

#pragma once

#include "model/io/files.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// The contents of an `.npz` cloud. With both poses it is one demonstrated step.
struct CloudFile {
  Cloud cloud;
  std::optional<Pose> pick;
  std::optional<Pose> place;
};

/// Points that are not finite are left out. Throws FileError.
CloudFile readCloudFile(const Path& path);
void writeCloudFile(const Path& path, const CloudFile& contents);

/// Every `.npz` in `folder`, by name. Each is given a workspace that fits it, and its table if it shows one.
/// Throws FileError if there is none, or one lacks a pose.
std::vector<Demonstration> readDataSet(const Path& folder);

}  // namespace fourtran

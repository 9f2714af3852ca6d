#pragma once

#include "model/io/data/step.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// Where one step is kept: a file or an episode's folder, and which of its steps or batch entries it is.
struct StepSource {
  Path path;
  int index = 0;

  bool operator==(const StepSource&) const = default;
};

/// Whether files of this extension may hold a cloud, other than as a mesh format does.
bool isCloudExtension(std::string_view extension);

/// The episode or data set that a file of its own bookkeeping stands for, such as `low_dim_obs.pkl`; else `path`.
Path enclosingData(const Path& path);

/// The steps of a folder, in natural order: those of the Diffusion-EDFs or RLBench episodes in it, or else one for each
/// array or cloud file. Throws FileError if there are none.
std::vector<StepSource> listSteps(const Path& folder);

/// Of an episode, or of a file with a cloud extension. Throws FileError or Ambiguity.
Step readStep(const StepSource& source, const Reading& reading);

/// The episodes of `folder`, or else every `.npz` in it by name. Each step is given a workspace that fits it, and its
/// table if it shows one. Throws FileError if there is none, or one lacks a pose.
std::vector<Demonstration> readDataSet(const Path& folder);

}  // namespace fourtran

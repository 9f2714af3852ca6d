#pragma once

#include "render/picture.h"

namespace fourtran {

/// Beside the policy's own stages, its input has the empty name, and its fields have these.
constexpr std::array kFieldStages{"pick field", "place field"};

/// The input, the policy's stages and its fields.
std::vector<std::string> stageNamesOf(const Decision& decision);

/// One stage of a policy, coloured for the voxel layer.
struct StageVoxels {
  Voxels voxels;
  std::string name;
  int channels = 0;
  /// With none, the colours are the input's own, or a stage's magnitude.
  std::optional<int> channel;
  /// The magnitude at the top of the colour scale. A channel's scale runs from minus this. Zero for own colours.
  double scale = 0;
  /// Whether only the voxels that stand out most are there, since all of them would make one solid block.
  bool thinned = false;

  /// A name that the policy lacks gives its input, and nothing if it does not say what it saw. It may wait for another
  /// process, and throw InputError.
  static std::optional<StageVoxels> of(const Decision& decision, const std::string& name,
                                       std::optional<int> channel = {});

  /// From 0 at the scale's low end to 1 at its top.
  Color colorAt(double level) const;
};

}  // namespace fourtran

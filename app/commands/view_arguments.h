#pragma once

#include "app/commands/arguments.h"

namespace fourtran {

/// What the window's panels set, as options of `render`.
struct ViewArguments {
  std::vector<int> voxel;
  std::vector<int> pinned;
  std::string rival;
  bool voxels = false;
  bool raw = false;
  std::string slice;
  Layers layers;
  Lens lens;

  void declare(CLI::App& command);
  /// With everything but its findings. It runs the rival. Throws InputError.
  Picture pictureOf(const SceneArguments& scene, const SceneArguments::Inferred& inferred) const;
};

}  // namespace fourtran

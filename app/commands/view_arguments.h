#pragma once

#include "app/commands/arguments.h"
#include "app/show/subject.h"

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
  /// Those that were not given come from the session's look. The picture lacks only its findings. It runs the rival.
  /// Throws InputError.
  Subject subjectOf(const SceneArguments& scene, const SceneArguments::Inferred& inferred);

 private:
  Picture pictureOf(Phase phase, const SceneArguments& scene, const SceneArguments::Inferred& inferred) const;

  std::vector<CLI::Option*> options_;
};

}  // namespace fourtran

#pragma once

#include <set>

#include "model/io/files.h"
#include "model/policy/checkpoint.h"
#include "model/policy/policy.h"
#include "model/tasks/task.h"

namespace fourtran {

/// What the words SCENE and CHECKPOINT stand for, in the window and in every command. All throw InputError.

/// `name` is a bundled task's name or a file.
Checkpoint loadCheckpoint(const std::string& name);

struct NamedPolicy {
  /// A bundled task's name, or an absolute path.
  std::string name;
  std::shared_ptr<const Policy> policy;
};

NamedPolicy loadPolicy(const std::string& name);

struct OpenedScene {
  Scene scene;
  /// For a title.
  std::string name;
  /// The checkpoint that goes with it, if it says.
  std::string checkpoint;
  /// Set if it is a scene file.
  Path path;
  /// Set if it is a task's episode.
  const Task* task = nullptr;
  std::optional<std::uint64_t> seed;
};

/// With no seed, the task's showcase.
OpenedScene openEpisode(const Task& task, std::optional<std::uint64_t> seed = {});

/// Whether `name` is a whole scene (`TASK`, `TASK:SEED` or a scene file) rather than an object for one.
bool namesScene(const std::string& name);

/// At most one whole scene, and any meshes and clouds, which are added to it or else to `base`.
/// Files listed in `inMillimetres` are scaled to metres.
OpenedScene openScene(const std::vector<std::string>& names, OpenedScene base = {},
                      const std::set<Path>& inMillimetres = {});

}  // namespace fourtran

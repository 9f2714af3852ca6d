#pragma once

#include <CLI/CLI.hpp>

#include "app/sources.h"
#include "render/picture.h"

namespace fourtran {

/// Groups of options that several commands share.

/// Which array is the field, and what its numbers mean.
void declareFieldReading(CLI::App& command, OpenOptions& options);

/// Those, and where things lie in the world.
void declareReading(CLI::App& command, OpenOptions& options);

/// `-c CHECKPOINT | --serve COMMAND`.
struct PolicyArguments {
  std::string checkpoint;
  std::string command;
  RunOptions options;
  Fault fault = Fault::None;

  void declare(CLI::App& app);
  bool given() const { return !checkpoint.empty() || !command.empty(); }

  /// With neither, it is the scene's own, unless that is code. What a command prints goes to standard error.
  NamedPolicy load(const OpenedScene& scene = {}) const;
};

/// `SCENE -c CHECKPOINT` or `FIELD`, as the commands that run inference once take them.
struct SceneArguments {
  std::vector<std::string> names;
  OpenOptions reading;
  PolicyArguments policy;
  std::string sensing;
  /// Empty unless it was given.
  std::string phase;

  struct Inferred {
    /// A served field can be read only while this lives.
    NamedPolicy policy;
    Answer answer;
    OpenedScene opened;
  };

  /// Returns the option for the scene, which is required.
  CLI::Option* declare(CLI::App& command);
  void declarePhase(CLI::App& command);
  OpenedScene open() const;
  /// Loads them, and runs the policy or sums the saved field.
  Inferred infer() const;
  Phase chosenPhase(Phase otherwise = Phase::Pick) const {
    return phase.empty() ? otherwise : phase == "pick" ? Phase::Pick : Phase::Place;
  }
};

/// `--task NAME | --data DIR`, of which exactly one is needed. Returns the first, for options that go with it.
CLI::Option* declareTaskOrData(CLI::App& command, std::string& task, std::string& data);

/// `--voxel I,J,K`.
CLI::Option* declareVoxel(CLI::App& command, std::vector<int>& voxel, const std::string& help);
/// A pixel needs only two. Throws InputError.
Cell voxelIndex(const std::vector<int>& given, const Cell& shape);

}  // namespace fourtran

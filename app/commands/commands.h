#pragma once

#include <CLI/CLI.hpp>
#include <format>

#include "app/sources.h"
#include "model/io/json_fields.h"
#include "model/policy/decision.h"

namespace fourtran {

/// Does the work, once the arguments are parsed, and returns what to print.
using Command = std::function<Json()>;

/// Each declares one subcommand and its options.
Command addInfo(CLI::App& app);
Command addInfer(CLI::App& app);
Command addTrain(CLI::App& app);
Command addEval(CLI::App& app);
Command addRender(CLI::App& app);
Command addBench(CLI::App& app);

/// `SCENE -c CHECKPOINT`, as the commands that run inference once take them.
struct SceneArguments {
  std::vector<std::string> names;
  std::string checkpoint;
  std::string sensing;
  std::string phase = "pick";

  void declare(CLI::App& command);
  /// Loads both, and runs the policy.
  std::pair<Scene, Decision> infer() const;
  Phase chosenPhase() const { return phase == "pick" ? Phase::Pick : Phase::Place; }
};

/// `--task NAME | --data DIR`, of which exactly one is needed. Returns the first, for options that go with it.
CLI::Option* declareTaskOrData(CLI::App& command, std::string& task, std::string& data);

/// One line on standard error that rewrites itself on a terminal, and is written sparingly to a log.
void reportProgress(int done, int total, const std::string& text);

}  // namespace fourtran

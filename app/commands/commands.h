#pragma once

#include <format>

#include "app/commands/arguments.h"
#include "model/io/json_fields.h"

namespace fourtran {

/// Does the work, once the arguments are parsed, and returns what to print. If that has "passed": false, the exit
/// status is 1.
using Command = std::function<Json()>;

/// Each declares one subcommand and its options.
Command addInfo(CLI::App& app);
Command addInfer(CLI::App& app);
Command addSample(CLI::App& app);
Command addCheck(CLI::App& app);
Command addTrain(CLI::App& app);
Command addEval(CLI::App& app);
Command addRender(CLI::App& app);
Command addExport(CLI::App& app);
Command addBench(CLI::App& app);

/// One line on standard error that rewrites itself on a terminal, and is written sparingly to a log.
void reportProgress(int done, int total, const std::string& text);

}  // namespace fourtran

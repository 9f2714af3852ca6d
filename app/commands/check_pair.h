#pragma once

#include "app/commands/arguments.h"
#include "model/io/json_fields.h"

namespace fourtran {

/// `check --pair A B --rotation R`, once or several times.
struct PairArguments {
  std::vector<std::pair<std::string, std::string>> files;
  std::vector<std::string> rotations;
  std::string rotatedKey;

  /// Returns the option for the pair.
  CLI::Option* declare(CLI::App& command);
  /// It passes if some reading fits that agrees with what `options` and the files say. Throws InputError.
  Json check(const OpenOptions& options, std::optional<double> chosenTolerance) const;
};

}  // namespace fourtran

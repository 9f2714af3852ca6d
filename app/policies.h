#pragma once

#include "model/io/files.h"
#include "model/outside/served_policy.h"
#include "model/policy/checkpoint.h"
#include "model/policy/fault.h"

namespace fourtran {

/// What the word CHECKPOINT stands for, in the window and in every command. All throw InputError.

/// `name` is a bundled task's name or a file that `fourtran train` wrote.
Checkpoint loadCheckpoint(const std::string& name);

struct NamedPolicy {
  /// A bundled task's name, or an absolute path. Empty for a command, which no file may hold.
  std::string name;
  std::shared_ptr<const Policy> policy;
  /// Set if it is served.
  std::string command;
  /// Nothing unless it is a checkpoint, in which one can be planted.
  std::optional<Fault> fault;

  Fault planted() const { return fault.value_or(Fault::None); }
  /// For a label.
  std::string title() const {
    return !command.empty()
               ? "live Python"
               : Path(name).stem().string() + (planted() == Fault::None ? "" : ", with fault " + nameOf(planted()));
  }
};

/// How policies from outside are run.
struct RunOptions {
  std::string device = "auto";
  double timeoutSeconds = ServedPolicy::kDefaultTimeoutSeconds;
};

/// Whether `name` is an exported model, so that loading it would run its code.
bool isCode(const std::string& name);

/// A checkpoint, or an exported model. Only a checkpoint can have a fault planted.
NamedPolicy loadPolicy(const std::string& name, const RunOptions& options = {}, Fault fault = Fault::None);

/// Whether a word is meant as a task: it is one, or it has no folder or extension and names no file.
bool looksLikeTask(const std::string& word);

}  // namespace fourtran

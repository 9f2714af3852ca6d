#pragma once

#include <functional>

#include "model/policy/policy.h"

namespace fourtran {

class Conversation;

/// A model that runs in the user's own process, behind `fourtran.serve`. It is reached over that command's standard
/// input and output.
class ServedPolicy final : public Policy {
 public:
  static constexpr double kDefaultTimeoutSeconds = 120;

  /// Starts the shell command, and returns at once. `onOutput` gets all that it prints, on another thread.
  /// Throws InputError.
  ServedPolicy(const std::string& command, double timeoutSeconds, std::function<void(std::string_view)> onOutput);
  ~ServedPolicy() override { stop(); }

  /// Waits for the command to start.
  const RotationGroup& symmetry() const override;
  std::optional<PoseGap> actionResolution() const override;
  std::unique_ptr<const Percept> perceive(const Observation& observation, std::stop_token stop) const override;
  std::unique_ptr<const Percept> perceivePrecisely(const Observation& observation, std::stop_token stop) const override;

  /// Ends the command. Whatever waits for it, now or later, fails.
  void stop() const;

 private:
  std::unique_ptr<const Percept> ask(const Observation& observation, bool precise, const std::stop_token& stop) const;

  std::shared_ptr<Conversation> conversation_;
};

}  // namespace fourtran

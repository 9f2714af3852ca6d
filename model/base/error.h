#pragma once

#include <stdexcept>
#include <stop_token>

namespace fourtran {

/// Something that the user gave is wrong. The message names the cause, and is shown as it is.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A policy has seen nothing that it would act on.
class NoAction : public InputError {
 public:
  using InputError::InputError;
};

/// Work was asked to stop, and has left nothing half done.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

inline void throwIfStopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Cancelled();
}

}  // namespace fourtran

#pragma once

#include "model/policy/checkpoint.h"
#include "model/policy/fault.h"
#include "model/policy/policy.h"

namespace fourtran {

/// Weights as they are before any training.
Checkpoint untrainedCheckpoint(const Architecture& architecture, std::uint64_t seed);

/// The policy p(pick | o) · p(place | o, pick). Throws InputError if a weight is missing, misshapen or not finite.
std::shared_ptr<const Policy> makeFourierTransporter(const Checkpoint& checkpoint, Fault fault = Fault::None);

}  // namespace fourtran

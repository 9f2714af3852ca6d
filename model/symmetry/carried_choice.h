#pragma once

#include "model/symmetry/reference.h"

namespace fourtran {

/// g·f(x): the reference's field, heat and peaks, carried along by `motion` onto the lattices of `like`. It is for
/// drawing beside the policy's own answer; its heat covers only the reference's likeliest cells. It may wait for
/// another process.
Choice carriedChoice(const Choice& reference, const Pose& motion, const ActionField& like);

/// The decision that symmetry predicts in the place of `moved`.
Decision predictedDecision(const Reference& reference, const Outcome& outcome, const Decision& moved);

}  // namespace fourtran

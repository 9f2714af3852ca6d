#pragma once

#include "model/tasks/task.h"
#include "model/teach/draft.h"
#include "model/train/demonstration.h"

namespace fourtran {

/// Why the scene's objects cannot be laid out at random; empty if they can.
std::string whyNotShuffled(const Scene& scene);

/// The steps whose object and target are both in `scene`, and are those of the last such step.
TaughtSteps stepsFor(const Scene& scene, const TaughtSteps& steps);

bool arePlanar(const TaughtSteps& steps);

/// The task of doing with this scene's objects what those steps did. With no such step it can only be laid out.
/// Its judge wants the object within 10 mm and 10° of a shown goal, or at one up to a symmetry of its own surface or
/// the target's. It also wants no contact to fail, unless one did in every step. If they are all planar, so is the
/// task.
Task taughtTask(const Scene& scene, const TaughtSteps& steps);

/// Each step as a demonstration of its own, seen in each of these ways.
std::vector<Demonstration> demonstrationsOf(const TaughtSteps& steps, std::span<const Sensing> sensings);

}  // namespace fourtran

#pragma once

#include "model/field/fourier_field.h"
#include "model/io/files.h"
#include "model/policy/decision.h"

namespace fourtran {

/// Writes one level's coefficients at every cell as an `.npz`, in the `fourtran` convention. The field is computed and
/// deflated a slab at a time, so it is never whole in memory. A place's field is marked by the pick that it follows.
/// Throws FileError.
/// A planar field keeps no height map, so its gripper is raised by one `height` everywhere.
void writeFieldFile(const Path& path, const FourierField& field, Level level, const std::optional<Pose>& afterPick = {},
                    double height = 0);

/// The same for one phase of a decision. Throws InputError if that has no coefficients.
void writeFieldFile(const Path& path, const Decision& decision, Phase phase, Level level);

}  // namespace fourtran

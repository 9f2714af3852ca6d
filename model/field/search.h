#pragma once

#include "model/field/heat.h"

namespace fourtran {

std::vector<Point> positionsOf(const std::vector<Action>& actions);

/// Up to `count` of `ranked`, in order, leaving out each that is within `separation` of one already taken.
std::vector<Action> distinctActions(std::span<const Action> ranked, const PoseGap& separation, int count);

/// The distinct peaks of the fine level that climbs from `starts` reach, best first. Bins stay as they are.
std::vector<Action> climbToPeaks(const ActionField& field, const std::vector<Action>& starts);

/// Coarse to fine: starts from the heat's distinct leaders and climbs the fine level from each. Gives the distinct
/// peaks that it reached, best first, and none if the field is zero everywhere.
std::vector<Action> search(const ActionField& field, const Heat& heat);

/// Ignores the coarse level: scores every fine cell over 4,608 rotations or more, and climbs from hundreds of starts.
/// It takes seconds, and is there to measure what `search` misses.
std::vector<Action> searchExhaustively(const ActionField& field);

}  // namespace fourtran

#pragma once

#include <stop_token>

#include "model/field/action_field.h"

namespace fourtran {

/// Sums every cell over the field's `heatSide`, then again at half the step wherever that could matter. A field that
/// has its own heat starts from that. Throws InputError if no cell is finite, and Cancelled when stopped.
Heat computeHeat(const ActionField& field, const std::stop_token& stop = {});

/// The two sums alone, on a chosen level, starting from 60° / `side` steps.
Heat computeHeat(const ActionField& field, Level level, int side, const std::stop_token& stop = {});

/// The best rotation of `grid(side)` at each of the `count` best of `positions`, on the fine level, best first.
std::vector<Action> bestOnGrid(const ActionField& field, Points positions, int side, int count);

}  // namespace fourtran

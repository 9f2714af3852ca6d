#pragma once

#include <stop_token>

#include "model/field/action_field.h"

namespace fourtran {

/// Sums every cell of the field's draft over its `heatSide`, then the field itself, at half the step, wherever that
/// could matter. A field that has its own heat starts from that. Throws InputError if no cell is finite, and Cancelled
/// when stopped.
Heat computeHeat(const ActionField& field, const std::stop_token& stop = {});

/// The two sums alone, on a chosen level, starting from 60° / `side` steps. With no `draft`, both are of the field.
Heat computeHeat(const ActionField& field, Level level, int side, const std::stop_token& stop = {},
                 const ActionField* draft = nullptr);

/// log p of these cells of the field's heat. Those that were only drafted are summed now.
std::vector<float> logProbabilitiesOf(const ActionField& field, const Heat& heat, std::span<const int> cells);
/// Likewise, p of the cell that holds `position`.
double probabilityAt(const ActionField& field, const Heat& heat, const Point& position);

/// The best rotation of `grid(side)` at each of the `count` best of `positions`, on the fine level, best first.
std::vector<Action> bestOnGrid(const ActionField& field, Points positions, int side, int count);

}  // namespace fourtran

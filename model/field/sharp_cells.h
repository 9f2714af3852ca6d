#pragma once

#include <stop_token>

#include "model/field/action_field.h"

namespace fourtran {

/// A grid of `side` can miss a narrow peak by hundreds of nats. If the field has such peaks, this sums its highest
/// cells again by adaptive quadrature, normalises the heat afresh, and corrects its leaders. Throws Cancelled when
/// stopped.
void resolveSharpCells(Heat& heat, const ActionField& field, Level level, int side, const std::stop_token& stop);

}  // namespace fourtran

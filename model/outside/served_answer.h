#pragma once

#include "model/outside/conversation.h"
#include "model/outside/outside_percept.h"

namespace fourtran {

/// Asks the helper a further question about the answer that it keeps. Throws InputError or Cancelled.
using FollowUp = std::function<Reply(Json header, std::vector<NpzMember> arrays)>;

/// A reply to "pick" or "place". Its large arrays stay in the helper, and come through `followUp` when they are read.
/// Throws InputError.
OutsideAnswer readServedAnswer(const Reply& reply, const Lattice& workspace, const FollowUp& followUp);

}  // namespace fourtran

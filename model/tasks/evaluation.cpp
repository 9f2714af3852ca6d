#include "model/tasks/evaluation.h"

#include "model/field/search.h"

namespace fourtran {

PickAndPlace posesOf(const Decision& decision) {
  const Pose pick = decision.pick.gripper();
  return {pick, decision.motion() * pick};
}

bool searchMissed(const Decision& decision) {
  const auto missed = [](const Choice& choice) {
    return searchExhaustively(*choice.field).front().score > choice.best().score + 0.05;
  };
  return missed(decision.pick) || (decision.place && missed(*decision.place));
}

}  // namespace fourtran

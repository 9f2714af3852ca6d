#include "model/tasks/evaluation.h"

#include "model/base/statistics.h"
#include "model/field/search.h"

namespace fourtran {

PickAndPlace posesOf(const Decision& decision) {
  const Pose pick = decision.pick.gripper();
  return {pick, decision.motion() * pick};
}

PoseGap medianOf(const std::vector<Verdict>& verdicts, PoseGap Verdict::* part) {
  std::vector<double> distances;
  std::vector<double> angles;
  for (const Verdict& verdict : verdicts) {
    distances.push_back((verdict.*part).metres);
    angles.push_back((verdict.*part).radians);
  }
  return {median(distances), median(angles)};
}

bool searchMissed(const Decision& decision) {
  const auto missed = [](const Choice& choice) {
    return searchExhaustively(*choice.field).front().score > choice.best().score + 0.05;
  };
  return missed(decision.pick) || (decision.place && missed(*decision.place));
}

}  // namespace fourtran

#include "widgets/status_text.h"

#include "render/hand_trial.h"
#include "render/readouts.h"
#include "render/symmetry_text.h"

namespace fourtran {

QString troubleText(const Picture& picture, const DocumentState& document) {
  if (picture.stale && !document.live && !picture.saved) return "Live is off. Press S to run the policy on this scene.";
  if (picture.problem.empty()) {
    if (!picture.lensProblem.empty()) return QString::fromStdString(picture.lensProblem);
    if (picture.rival && !picture.rival->problem.empty())
      return "No second answer: " + QString::fromStdString(picture.rival->problem);
    const std::string stray = picture.saved ? "" : strayObjectNote(picture.scene);
    return QString::fromStdString(stray.empty() && picture.answer ? picture.answer->caution() : stray);
  }
  const bool served = !document.command.isEmpty() && !picture.saved;
  return "No answer: " + QString::fromStdString(picture.problem) + (served ? "\nCtrl+R restarts the command." : "");
}

QString statusText(const Picture& picture, bool live) {
  if (!picture.answer) {
    return !picture.stale || !live || !picture.problem.empty() ? "No answer"
           : picture.saved                                     ? "Summing the field…"
                                                               : "Running the policy…";
  }
  if (const std::optional<Pose>& pointed = picture.preview) {
    const Eigen::Vector3d angles = degrees(1) * rollPitchYaw(pointed->linear());
    return QString::asprintf("Roll %.0f°, pitch %.0f°, yaw %.0f°. Click to keep this pose.", angles[0], angles[1],
                             angles[2]);
  }
  QStringList parts;
  if (const Choice* choice = picture.choice()) {
    const Spot spot = picture.spots().front();
    parts << voxelText(spot) << cellText(*choice, spot.point) << QString::fromStdString(choice->field->description());
  }
  const Decision& decision = picture.answer->decision;
  parts << QString("%1 in %2 ms")
               .arg(picture.saved    ? "summed"
                    : decision.place ? "pick and place"
                                     : "pick")
               .arg(decision.milliseconds, 0, 'f', 0);
  if (picture.lab.trial)
    parts << "off its symmetric answer by " + gapText(picture.lab.trial->outcome.gap(&ActionGap::raw));
  if (picture.stale) parts << (live || picture.saved ? "updating…" : "out of date: press Step");
  return parts.join("  ·  ");
}

}  // namespace fourtran

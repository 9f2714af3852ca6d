#include "render/views.h"

#include "render/hand_trial.h"
#include "render/symmetry_text.h"

namespace fourtran {
namespace {

Picture bare(Picture picture) {
  picture.layers.gizmo = picture.layers.voxels = picture.layers.recorded = false;
  picture.lab.predicted = {};
  picture.rival.reset();
  picture.pinned.reset();
  picture.preview.reset();
  return picture;
}

View predictionView(const Picture& own) {
  Picture picture = bare(own);
  picture.answer = own.lab.trial ? own.lab.trial->predicted : nullptr;
  picture.findings = picture.choice() != nullptr ? own.lab.findings : Findings();
  picture.theme.prediction = picture.theme.symmetric;
  // Which makes the two heats share a colour scale.
  picture.rival = Rival{.findings = own.findings};
  return {"g·f(x): the reference, moved", picture};
}

View differenceView(const Picture& own) {
  View view{"Difference", bare(own)};
  view.picture.answer.reset();
  view.picture.findings = {};
  if (!own.lab.trial) return view;
  if (const auto& field = own.lab.trial->outcome.fields.at(static_cast<int>(own.phase))) {
    view.picture.lab.difference = {own.lab.trial, &*field};
    view.name += ": " + errorText(field->aroundModes) + " around the modes";
  }
  return view;
}

}  // namespace

std::vector<View> viewsOf(const Picture& picture) {
  if (picture.teaching != Teaching::No) {
    // The policy's answer would be in the way of the mouse.
    return {{{},
             {.scene = picture.scene,
              .seenFromAbove = picture.isPlanar(),
              .selectedObject = picture.selectedObject,
              .theme = picture.theme,
              .teaching = picture.teaching}}};
  }
  if (picture.lab.open && !picture.lab.alone && !picture.saved)
    return {{"f(g·x): the policy, run again", picture}, predictionView(picture), differenceView(picture)};
  if (!picture.rival) return {{{}, picture}};
  return {{"A, " + QString::fromStdString(picture.policyName), picture},
          {"B, " + QString::fromStdString(picture.rival->name), picture.ofRival()}};
}

}  // namespace fourtran

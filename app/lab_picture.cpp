#include "app/lab_picture.h"

#include "app/surveyor.h"
#include "render/hand_trial.h"

namespace fourtran {

std::shared_ptr<const Reference> referenceFor(const Policy& policy, const Scene& pinned, const std::stop_token& stop) {
  return std::make_shared<const Reference>(
      Reference::of(policy, decidePrecisely(policy, observeFor(policy, pinned), stop), pinned));
}

Picture labPicture(Picture picture, const Policy& policy, const std::shared_ptr<const Reference>& reference,
                   const Scene& pinned, const std::stop_token& stop) {
  picture.lab = {.open = true, .alone = picture.lab.alone, .keepsTable = picture.lab.keepsTable};
  picture.lab.predicted = predictedPoses(*reference, pinned, picture.scene);
  picture.answer.reset();
  picture.findings = {};
  try {
    picture.answer =
        std::make_shared<const Answer>(picture.scene, decidePrecisely(policy, observeFor(policy, picture.scene), stop));
    picture.lab.trial = std::make_shared<const HandTrial>(HandTrial::of(reference, pinned, picture.answer, stop));
  } catch (const NoAction&) {
    return picture;
  }
  picture.findings = surveyOf(picture);
  if (!picture.lab.alone) {
    picture.lab.findings = surveyOf({.answer = picture.lab.trial->predicted,
                                     .phase = picture.phase,
                                     .layers = picture.layers,
                                     .lens = picture.lens});
  }
  return picture;
}

}  // namespace fourtran

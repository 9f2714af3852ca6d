#include "app/show/subject.h"

#include "app/surveyor.h"

namespace fourtran {

Playback rehearse(const Subject& subject, const std::stop_token& stop) {
  const Task* task = subject.session.task;
  const int count = task != nullptr && subject.policy ? task->steps : 1;
  Picture picture{.answer = subject.picture.answer, .layers = subject.picture.layers, .lens = subject.picture.lens};
  picture.lens.actions = 1;
  std::vector<Playback::Step> steps;
  while (true) {
    Playback::Step& step = steps.emplace_back(picture.answer);
    for (const Phase phase : kPhases) {
      picture.phase = phase;
      step.findings.at(static_cast<int>(phase)) = surveyOf(picture);
    }
    if (countOf(steps) == count) break;
    const Scene next = sceneAfter(*picture.answer);
    try {
      picture.answer =
          std::make_shared<const Answer>(next, decide(*subject.policy, observeFor(*subject.policy, next), stop));
    } catch (const NoAction&) {
      break;
    }
  }
  return {subject.picture, steps};
}

}  // namespace fourtran

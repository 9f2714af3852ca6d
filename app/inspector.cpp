#include "app/inspector.h"

namespace fourtran {

Inspector::Inspector(const Session& session, RunOptions options, std::function<void()> changed)
    : session_(session),
      options_(std::move(options)),
      changed_(std::move(changed)),
      own_(this, [this] { refresh(); }),
      other_(this, [this] { refresh(); }),
      rivalPolicy_(this, [this] { refresh(); }),
      rivalAnswer_(this, [this] { refresh(); }),
      stage_(this, [this] { refresh(); }) {
  connect(&session, &Session::changed, this, &Inspector::refresh);
}

bool Inspector::isCurrent() const {
  return !choosing_ && own_.isCurrent() && other_.isCurrent() && rivalPolicy_.isCurrent() && rivalAnswer_.isCurrent() &&
         stage_.isCurrent();
}

void Inspector::takeFromSession() {
  const Picture& made = session_.picture();
  if (std::exchange(best_, made.answer) != made.answer) {
    chooser_.cancel();
    choosing_ = false;
    choiceProblem_.clear();
    picture_.answer = made.answer;
    picture_.preview.reset();
    if (!made.answer) picture_.selectedVoxel.reset();
  }
  picture_.scene = made.scene;
  picture_.policyName = made.policyName;
  picture_.saved = made.saved;
  picture_.seenFromAbove = made.seenFromAbove;
  picture_.stale = made.stale || choosing_;
  picture_.problem = made.problem;
  picture_.hint = made.hint;
  picture_.selectedObject = made.selectedObject;
}

void Inspector::followRival() {
  if (rivalCheckpoint_.empty()) {
    rivalPolicy_.clear();
  } else {
    rivalPolicy_.want(rivalCheckpoint_, [name = rivalCheckpoint_, options = options_](const std::stop_token&) {
      return loadPolicy(name, options);
    });
  }
  if (const auto& policy = rivalPolicy_.value(); policy && best_) {
    rivalAnswer_.want({best_, policy}, [answer = best_, policy](const std::stop_token& stop) {
      return Answer{answer->scene, decide(*policy->policy, observeFor(*policy->policy, answer->scene), stop)};
    });
  } else {
    rivalAnswer_.clear();
  }
  picture_.rival.reset();
  if (!rivalCheckpoint_.empty()) {
    picture_.rival = Rival{Path(rivalCheckpoint_).stem().string(), rivalAnswer_.value(),
                           rivalPolicy_.problem() + rivalAnswer_.problem()};
  }
  other_.follow(picture_.rival ? picture_.ofRival() : Picture());
  if (picture_.rival) picture_.rival->findings = other_.findings();
}

void Inspector::followStage() {
  const Layers& layers = picture_.layers;
  if (layers.voxels && picture_.answer) {
    stage_.want({picture_.answer, layers.stage, layers.channel},
                [answer = picture_.answer, layers](const std::stop_token&) {
                  std::optional<StageVoxels> stage = StageVoxels::of(answer->decision, layers.stage, layers.channel);
                  if (!stage) throw InputError("this policy does not say what it saw");
                  return std::move(*stage);
                });
  } else {
    stage_.clear();
  }
  picture_.voxels = stage_.value();
}

void Inspector::refresh() {
  takeFromSession();
  followRival();
  followStage();
  own_.follow(picture_);
  picture_.findings = own_.findings();
  picture_.lensProblem = !choiceProblem_.empty()     ? "No place from that pick: " + choiceProblem_
                         : !stage_.problem().empty() ? "No voxels: " + stage_.problem()
                         : !own_.problem().empty()   ? "The field could not be drawn: " + own_.problem()
                                                     : "";
  changed_();
}

void Inspector::setPhase(Phase phase) {
  // A voxel chosen for one field is seldom of interest in the other.
  if (std::exchange(picture_.phase, phase) != phase) {
    picture_.selectedVoxel.reset();
    picture_.preview.reset();
  }
  refresh();
}

void Inspector::setLayers(const Layers& layers) {
  picture_.layers = layers;
  refresh();
}

void Inspector::setLens(const Lens& lens) {
  picture_.lens = lens;
  refresh();
}

void Inspector::setTheme(const Theme& theme) {
  picture_.theme = theme;
  refresh();
}

void Inspector::selectVoxel(const std::optional<Point>& point) {
  picture_.selectedVoxel = point;
  if (point && picture_.choice() != nullptr) picture_.selectedVoxel = picture_.spots().front().centre(Level::Fine);
  refresh();
}

void Inspector::preview(const std::optional<Pose>& gripper) {
  const std::optional<Pose> old = std::exchange(picture_.preview, gripper);
  if (old && gripper ? !old->isApprox(*gripper) : old || gripper) changed_();
}

void Inspector::choose(Phase phase, const Pose& gripper) {
  const Choice* choice = picture_.answer ? picture_.answer->decision.choice(phase) : nullptr;
  if (choice == nullptr) return;
  const bool isBest = gripper.isApprox(choice->field->gripperPose(choice->best()));
  chooser_.cancel();
  choiceProblem_.clear();
  choosing_ = phase == Phase::Pick && !isBest;
  if (choosing_) {
    const auto work = [best = best_, gripper](const std::stop_token& stop) {
      return std::make_shared<const Answer>(best->scene, withPick(best->decision, gripper, stop));
    };
    inBackground(chooser_, this, work, [this](const auto& answer, const std::string& problem) {
      choosing_ = false;
      choiceProblem_ = problem;
      if (answer) picture_.answer = answer;
      refresh();
    });
  } else if (phase == Phase::Pick) {
    picture_.answer = best_;
  } else if (Answer changed = *picture_.answer; changed.decision.place) {
    changed.decision.place->chosen = isBest ? std::nullopt : std::optional(gripper);
    picture_.answer = std::make_shared<const Answer>(std::move(changed));
  }
  refresh();
}

void Inspector::followBest() {
  picture_.selectedVoxel.reset();
  best_.reset();
  refresh();
}

void Inspector::pinVoxel() {
  const std::vector<Spot> spots = picture_.spots();
  if (spots.empty()) return;
  rivalCheckpoint_.clear();
  picture_.pinned.emplace(spots.front()).name = "B, pinned, " + picture_.policyName;
  refresh();
}

void Inspector::compareWith(const QString& checkpoint) {
  picture_.pinned.reset();
  // Its file may have been written again.
  rivalPolicy_.clear();
  rivalCheckpoint_ = checkpoint.toStdString();
  refresh();
}

void Inspector::stopComparing() {
  compareWith({});
}

}  // namespace fourtran

#include "app/evaluator.h"

#include "model/tasks/catalogue.h"
#include "model/teach/taught_task.h"
#include "render/symmetry_text.h"
#include "render/thumbnail.h"
#include "widgets/background.h"
#include "widgets/learn/evaluate_panel.h"

namespace fourtran {
namespace {

/// Each keeps a scene.
constexpr int kMostFailures = 60;

}  // namespace

Evaluator::Evaluator(Session& session, std::function<void()> changed, std::function<bool()> mayReplace)
    : session_(session), changed_(std::move(changed)), mayReplace_(std::move(mayReplace)) {}

const Task* Evaluator::bundledTask() const {
  return session_.task() != nullptr ? session_.task() : findTask(session_.policy().name);
}

TaughtSteps Evaluator::judgedSteps() const {
  TaughtSteps steps = stepsFor(session_.picture().scene, session_.taught());
  // A task's own judge is better than one that allows what it would not.
  if (session_.task() != nullptr && std::ranges::none_of(steps, [](const auto& step) { return step->flaw.empty(); }))
    steps.clear();
  return steps;
}

std::string Evaluator::obstacle() const {
  if (session_.picture().saved) return "A saved field cannot be run on other scenes. Choose a policy.";
  if (judgedSteps().empty())
    return bundledTask() != nullptr ? "" : "Open a task, or teach one, so that there is a goal to judge by.";
  const std::string reason = whyNotShuffled(session_.picture().scene);
  return reason.empty() ? "" : "There can be no episodes: " + reason + '.';
}

EvaluateState Evaluator::state() const {
  EvaluateState state = state_;
  state.obstacle = obstacle();
  const TaughtSteps steps = judgedSteps();
  state.canTumble = !(steps.empty() ? bundledTask() != nullptr && bundledTask()->planar : arePlanar(steps));
  state.stale = policy_.policy && (policy_.policy != session_.policy().policy || steps_ != steps);
  return state;
}

void Evaluator::follow(Picture& picture) const {
  if (session_.revision() == openedRevision_ && picture.teaching == Teaching::No && !picture.lab.open)
    picture.hint = openedHint_;
}

void Evaluator::start(const EvaluationPlan& plan) {
  if (!obstacle().empty()) return;
  worker_.cancel();
  policy_ = session_.policy();
  steps_ = judgedSteps();
  task_ = steps_.empty() ? bundledTask() : nullptr;
  rollouts_.clear();
  state_ = {.running = true,
            .subject = std::format("{}, {}; policy {}", task_ != nullptr ? task_->name : "The taught task",
                                   plan.attitude == Attitude::Upright ? "upright" : "tumbled", policy_.title()),
            .planned = plan.episodes};
  const auto keep = [this](const Rollout& rollout, const QImage& thumbnail) {
    if (!thumbnail.isNull()) state_.failures.push_back(std::make_shared<const Failure>(rollout, thumbnail));
    rollouts_.emplace_back(rollout).scene = {};
    state_.score = Score::of(rollouts_);
    changed_();
  };
  const auto work = [this, plan, keep, bundled = task_, policy = policy_.policy, scene = session_.picture().scene,
                     steps = session_.taught()](const std::stop_token& stop) {
    const Task task = bundled != nullptr ? *bundled : taughtTask(scene, steps);
    const auto report = [&](const std::function<void()>& show) {
      QMetaObject::invokeMethod(this, [=] { stop.stop_requested() ? void() : show(); }, Qt::QueuedConnection);
    };
    report([this, planar = task.planar, contact = task.judgesContact] {
      state_.planar = planar;
      state_.judgesContact = contact;
    });
    int failures = 0;
    for (std::uint64_t seed = plan.seed; seed < plan.seed + plan.episodes; ++seed) {
      throwIfStopped(stop);
      const Rollout rollout = rollOut(task, episodeScene(task, seed, plan.attitude), seed, *policy, stop);
      const bool pictured = !rollout.success() && failures++ < kMostFailures;
      const QImage thumbnail = pictured ? failureThumbnail(rollout, 2 * EvaluatePanel::kThumbnailSide) : QImage();
      report([=] { keep(rollout, thumbnail); });
    }
    return true;
  };
  inBackground(worker_, this, work, [this](bool, const std::string& problem) {
    state_.running = false;
    if (!problem.empty()) state_.note = "it stopped, since " + problem;
    changed_();
  });
  changed_();
}

void Evaluator::cancel() {
  worker_.cancel();
  state_.running = false;
  state_.note = "cancelled";
  changed_();
}

std::optional<Phase> Evaluator::open(int failure) {
  if (failure < 0 || failure >= countOf(state_.failures)) return {};
  const Rollout rollout = state_.failures[failure]->rollout;
  const Verdict& verdict = rollout.verdict();
  if (task_ == nullptr) {
    if (!session_.holds(rollout.scene) && !mayReplace_()) return {};
    session_.stage(rollout.scene, {}, "look at a failure");
    if (session_.policy().policy != policy_.policy) session_.setPolicy(policy_);
  } else if (mayReplace_()) {
    OpenedScene opened = openEpisode(*task_, rollout.id);
    opened.scene = rollout.scene;
    if (!rollout.scene.support) opened.name += ", tumbled";
    if (task_->steps > 1) opened.name += std::format(", step {}", rollout.tellingStep() + 1);
    session_.replace(std::move(opened), policy_);
  } else {
    return {};
  }
  openedRevision_ = session_.revision();
  openedHint_ = std::format("Seed {} failed here: {}.", rollout.id, verdict.failure);
  if (verdict.picked) openedHint_ += " It ends " + gapText(verdict.place).toStdString() + " from its goal.";
  return verdict.picked ? Phase::Place : Phase::Pick;
}

}  // namespace fourtran

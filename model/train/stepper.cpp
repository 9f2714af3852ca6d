#include "model/train/stepper.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/zeros.h>

#include "model/policy/tensors.h"
#include "model/train/augment.h"
#include "model/train/pose_loss.h"
#include "model/train/slope_loss.h"

namespace fourtran {
namespace {

constexpr double kCoarseMarginNats = 2;
constexpr double kMarginNats = 6;
/// On the squared relative difference between the fields of two binnings: a 4% error costs about one nat.
constexpr double kRebinningWeight = 600;
/// A place that peaks 1 mm off costs about one nat.
constexpr double kSlopeWeight = 10;
constexpr double kCentreWeight = 15;
constexpr int kVisitsPerLayout = 4;
/// The rest are the coarse level's, whose false peaks would lead the search astray.
constexpr int kFineRivals = 4;
constexpr int kMostRivals = 6;
constexpr int kRivalWidth = 13;

/// A short climb, then half a cosine down.
double learningRate(double progress) {
  return 0.008 * std::min(0.02 + progress / 0.05, (1 + std::cos(kPi * progress)) / 2);
}

/// Most pixels are of flat faces, which say nothing and would take most of the time. So each open one has a price of
/// its own. A greater weight on their share would shut a lone object's gates for good.
double gateWeightFor(const Surroundings& scene, Phase phase) {
  if (!scene.group->isPlanar()) return 1;
  return 1 + (phase == Phase::Pick ? 50 : 8) * std::min(1.0, countOf(scene.positions) / 6000.0);
}

/// As wide as the coarse lattice and its rotation grid can resolve.
PoseGap coarseWidthOf(const Architecture& architecture) {
  return {0.012 * architecture.scale(), radians(architecture.group->isPlanar() ? 10 : 18)};
}

/// With few rotations to score, the plane can afford more positions.
std::vector<Point> landmarksOf(const Features& features, const RotationGroup& group, Random& random) {
  const std::vector<Point>& sites = features.sites->points;
  std::vector<Point> chosen(sites.empty() ? 0 : group.isPlanar() ? 96 : 32);
  for (Point& landmark : chosen) landmark = sites[random.below(countOf(sites))];
  return chosen;
}

Random streamOf(const Recipe& recipe, Phase phase, int step) {
  constexpr std::uint32_t kFirstStream = 1000;
  return Random(recipe.seed, kFirstStream + 2 * step + static_cast<int>(phase));
}

}  // namespace

Stepper::Stepper(Phase phase, const Recipe& recipe, const Lessons& lessons)
    : phase_(phase),
      recipe_(recipe),
      lessons_(&lessons),
      learner_(Learner::of(phase, recipe.architecture, streamOf(recipe, phase, -1))),
      optimiser_(learner_->parameters()),
      rivals_(at::zeros({lessons.size(), kMostRivals, kRivalWidth}, at::kFloat)) {}

double Stepper::settledAt(int index) const {
  return carriesOn_ ? 1 : std::clamp(3.0 * index / recipe_.steps - 0.5, 0.0, 1.0);
}

Stepper::Prepared Stepper::prepare(int index) const {
  Random random = streamOf(recipe_, phase_, index);
  // A layout lasts for a few visits, so that the rivals have time to find its false peaks.
  const int firstVisit = index - index / lessons_->size() % kVisitsPerLayout * lessons_->size();
  const Random layout(streamOf(recipe_, phase_, firstVisit).seed());
  const auto draw = [&] { return lessons_->draw(index % lessons_->size(), phase_, layout, random); };
  Prepared prepared{.index = index, .seed = random.seed()};
  const Architecture& architecture = recipe_.architecture;
  const Rotation turn = rotationFromVector(architecture.group->turnPart(random.normalVector(radians(10))));
  const auto exerciseOf = [&](const Lesson& lesson) {
    const Voxels voxels = binAtRandom(lesson.cloud, architecture, random);
    return Exercise{describeSurroundings(voxels, *architecture.group, architecture.worldFrame), lesson.pick,
                    lesson.motion, lesson.centre, turn};
  };
  const Lesson lesson = draw();
  prepared.exercise = exerciseOf(lesson);
  if (settledAt(index) == 0) return prepared;
  prepared.rebins = random.chance(0.3);
  if (prepared.rebins || learner_->steadiness() > 0) prepared.twin = exerciseOf(prepared.rebins ? lesson : draw());
  return prepared;
}

PoseSamples Stepper::samplesAround(const Attempt& attempt, std::span<const Action> rivals, Random& random) const {
  const RotationGroup& group = *recipe_.architecture.group;
  return drawPoseSamples(group, attempt.label, rivals, landmarksOf(attempt.scene.features, group, random), random,
                         recipe_.architecture.scale());
}

double Stepper::step(const Prepared& prepared) {
  const int index = prepared.index;
  const int example = index % lessons_->size();
  const double progress = static_cast<double>(index) / recipe_.steps;
  const double settled = settledAt(index);
  Random random(prepared.seed);
  // Noisy gates would hide what the lattice does.
  Random* const noise = prepared.rebins ? nullptr : &random;
  const Attempt attempt = learner_->attempt(prepared.exercise, noise);

  const RotationGroup& group = *recipe_.architecture.group;
  const PoseSamples samples = samplesAround(attempt, rivalsOf(example, attempt.label), random);
  const at::Tensor basis = toTensor(group.basis(samples.rotations.values, recipe_.architecture.fineDegree));
  const MomentBasis fineBasis = recipe_.architecture.basis(Level::Fine);
  const auto momentsOf = [&](const Attempt& of) {
    return of.scene.features.moments(fineBasis, samples.positions.values);
  };
  const auto scoresOf = [&](const at::Tensor& moments, const at::Tensor& kernel) {
    const at::Tensor coefficients = correlate(group, moments, kernel);
    return coefficients.mm(basis.narrow(1, 0, coefficients.size(1)).t());
  };
  const at::Tensor moments = momentsOf(attempt);
  const at::Tensor fineScores = scoresOf(moments, attempt.kernel.fine);
  const at::Tensor coarseScores = scoresOf(moments, attempt.kernel.coarse);
  const at::Tensor fineLoss = poseLoss(fineScores, samples, learner_->labelWidth(), kMarginNats);
  at::Tensor loss = fineLoss + gateWeightFor(prepared.exercise.scene, phase_) * attempt.scene.openGates +
                    poseLoss(coarseScores, samples, coarseWidthOf(recipe_.architecture), kCoarseMarginNats);
  if (attempt.held && attempt.held->centreLoss.defined()) loss = loss + kCentreWeight * attempt.held->centreLoss;
  if (attempt.held && settled > 0) {
    loss = loss + kSlopeWeight * settled * slopeLoss(attempt, *attempt.held, fineBasis, learner_->labelWidth(), random);
  }
  if (prepared.twin) {
    const Attempt twin = learner_->attempt(*prepared.twin, noise);
    loss = loss + settled * (prepared.rebins
                                 ? kRebinningWeight * rebinningError(attempt, moments, twin, samples)
                                 : learner_->steadiness() *
                                       disagreement(fineScores, scoresOf(momentsOf(twin), twin.kernel.fine), samples));
  }
  optimiser_.descend(loss, (carriesOn_ ? 0.5 : 1) * learningRate(progress));

  std::vector<Action> rivals = findRivals(samples, toRows(fineScores.detach()), kFineRivals);
  std::ranges::copy(findRivals(samples, toRows(coarseScores.detach()), kMostRivals - kFineRivals),
                    std::back_inserter(rivals));
  keepRivals(example, attempt.label, rivals);
  // The covariance moves slowly, so it need not be measured at every step.
  if (progress < 0.6 && !carriesOn_ && (index < 50 || index % 4 == 0)) learner_->whiten(attempt, moments);
  return fineLoss.item<double>();
}

at::Tensor Stepper::rebinningError(const Attempt& first, const at::Tensor& moments, const Attempt& second,
                                   const PoseSamples& samples) const {
  std::vector<Point> near(samples.positions.values.begin(), samples.positions.values.begin() + kNearDraws);
  // A place is of the crop's centre, which each binning finds for itself.
  for (Point& position : near) position += second.label.position - first.label.position;
  const at::Tensor own = correlate(*recipe_.architecture.group, moments.narrow(1, 0, kNearDraws), first.kernel.fine);
  const at::Tensor other =
      correlate(*recipe_.architecture.group,
                second.scene.features.moments(recipe_.architecture.basis(Level::Fine), near), second.kernel.fine);
  // Detached, or the field could lower it by growing.
  return (own - other).square().sum() / (own.detach().square().sum() + 1e-6);
}

std::vector<Action> Stepper::rivalsOf(int example, const Action& label) const {
  const Rows<double> rows = toRows(rivals_[example]).cast<double>();
  std::vector<Action> rivals;
  for (int row = 0; row < kMostRivals && rows(row, 0) > 0; ++row) {
    // Made orthogonal again, or rounding would build up from visit to visit.
    const Eigen::Quaterniond turn(Rotation::Map(&rows(row, 4)));
    rivals.push_back({label.position + Point(&rows(row, 1)), turn.normalized().toRotationMatrix()});
  }
  return rivals;
}

void Stepper::keepRivals(int example, const Action& label, std::span<const Action> rivals) {
  Rows<double> rows = Rows<double>::Zero(kMostRivals, kRivalWidth);
  for (int row = 0; row < countOf(rivals); ++row) {
    rows.row(row) << 1, (rivals[row].position - label.position).transpose(),
        rivals[row].rotation.reshaped().transpose();
  }
  rivals_[example].copy_(toTensor(rows.cast<float>()));
}

void Stepper::carryOnFrom(const Weights& weights) {
  // A checkpoint holds no trace of its whitening, so that is measured afresh.
  constexpr int kLessons = 20;
  const at::NoGradGuard untracked;
  for (int index = 0; index < kLessons; ++index) {
    learner_->adopt(weights);
    const Prepared prepared = prepare(index);
    Random random(prepared.seed);
    const Attempt attempt = learner_->attempt(prepared.exercise, nullptr);
    learner_->whiten(attempt, attempt.scene.features.moments(recipe_.architecture.basis(Level::Fine),
                                                             samplesAround(attempt, {}, random).positions.values));
  }
  learner_->adopt(weights);
  carriesOn_ = true;
}

Weights Stepper::memory() const {
  Weights memory = optimiser_.memory();
  memory.merge(learner_->memory());
  memory["rivals"] = rivals_;
  return memory;
}

}  // namespace fourtran

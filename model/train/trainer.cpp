#include "model/train/trainer.h"

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include <format>
#include <ranges>

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/base/statistics.h"
#include "model/policy/tensors.h"
#include "model/train/augment.h"
#include "model/train/learner.h"
#include "model/train/pose_loss.h"

namespace fourtran {
namespace {

/// As wide as the coarse lattice and its rotation grid can resolve.
constexpr PoseGap kCoarseWidth{0.012, radians(18)};
constexpr double kCoarseWeight = 0.5;
constexpr double kOpenGatesWeight = 1;
constexpr double kMarginNats = 6;
/// On the squared relative difference between the fields of two binnings: a 4% error costs about one nat.
constexpr double kRebinningWeight = 600;
constexpr int kLandmarks = 32;
constexpr double kLongestReach = 0.3;

/// A short climb, then half a cosine down.
double learningRate(double progress) {
  return 0.01 * std::min(0.02 + progress / 0.05, (1 + std::cos(kPi * progress)) / 2);
}

/// How far the object under the gripper extends from the grasp, or nothing if no point is near it.
std::optional<double> extentFromGrasp(const DemonstratedStep& step, double voxelSize) {
  const Observation& view = step.views.front();
  const Voxels voxels = voxelise(view, view.lattice().withSpacing(voxelSize));
  std::vector<double> distances;
  for (const int site : connectedPiece(voxels.centroids, step.pick.translation(), 2 * voxelSize, kLongestReach)) {
    distances.push_back((voxels.centroids[site] - step.pick.translation()).norm());
  }
  if (distances.empty() || std::ranges::min(distances) > 0.1) return {};
  return std::ranges::max(distances);
}

std::vector<at::Tensor> tensorsOf(const Weights& weights) {
  const auto tensors = std::views::values(weights);
  return {tensors.begin(), tensors.end()};
}

}  // namespace

struct Trainer::Example {
  DemonstratedStep step;
  /// The foreground of each view.
  std::vector<Cloud> clouds;
};

/// One network's optimiser and the rivals of each example.
class Trainer::Stepper {
 public:
  using MakeLearner = std::unique_ptr<Learner> (*)(const Architecture&, Random&);

  Stepper(MakeLearner makeLearner, const Architecture& architecture, std::span<const Example> examples, Random random)
      : architecture_(architecture),
        examples_(examples),
        random_(random),
        learner_(makeLearner(architecture, random_)),
        parameters_(tensorsOf(learner_->parameters())),
        optimiser_(parameters_, torch::optim::AdamWOptions().weight_decay(0.01).betas({0.9, 0.99})),
        rivals_(examples.size()) {}

  const Learner& learner() const { return *learner_; }

  /// Returns the fine level's loss.
  double step(int index, int total) {
    const double progress = static_cast<double>(index) / total;
    if (progress > 0.6) learner_->freezeWhitening();
    const Example& example = examples_[index % examples_.size()];
    std::vector<Action>& rivals = rivals_[index % examples_.size()];
    const auto senseAfresh = [&] {
      return learner_->sense(example.step, example.clouds[random_.below(countOf(example.clouds))], random_);
    };
    const double settled = std::clamp(3 * progress - 0.5, 0.0, 1.0);
    const bool rebins = settled > 0 && random_.chance(0.5);
    // Noisy gates would hide what the lattice does.
    const auto attemptOn = [&](const Sensed& sensed) {
      return learner_->attempt(example.step, sensed, rebins ? 0 : 1, random_);
    };
    const Sensed sensed = senseAfresh();
    const Attempt attempt = attemptOn(sensed);
    const RotationGroup& group = RotationGroup::so3();
    const PoseSamples samples =
        drawPoseSamples(group, attempt.label, rivals, landmarks(attempt.scene.features), random_);
    const at::Tensor basis = toTensor(group.basis(samples.rotations.values, architecture_.fineDegree));
    const auto momentsOf = [&](const Attempt& of) {
      return of.scene.features.moments(architecture_.basis(Level::Fine), samples.positions.values);
    };
    const auto scoresOf = [&](const at::Tensor& moments, const at::Tensor& kernel) {
      const at::Tensor coefficients = correlate(moments, kernel);
      return coefficients.mm(basis.narrow(1, 0, coefficients.size(1)).t());
    };
    const at::Tensor moments = momentsOf(attempt);
    const at::Tensor fineScores = scoresOf(moments, attempt.kernel.fine);
    const at::Tensor fineLoss = poseLoss(fineScores, samples, learner_->labelWidth(), kMarginNats);
    at::Tensor loss = fineLoss +
                      kCoarseWeight * poseLoss(scoresOf(moments, attempt.kernel.coarse), samples, kCoarseWidth, 0) +
                      kOpenGatesWeight * attempt.scene.openGates;
    if (rebins) {
      loss = loss + kRebinningWeight * settled * rebinningError(attempt, moments, attemptOn(sensed), samples);
    } else if (const double weight = learner_->steadiness() * settled; weight > 0) {
      const Attempt twin = attemptOn(senseAfresh());
      loss = loss + weight * disagreement(fineScores, scoresOf(momentsOf(twin), twin.kernel.fine), samples);
    }

    optimiser_.zero_grad();
    loss.backward();
    torch::nn::utils::clip_grad_norm_(parameters_, 2);
    optimiser_.param_groups().front().options().set_lr(learningRate(progress));
    optimiser_.step();

    rivals = findRivals(samples, toRows(fineScores.detach()));
    // The covariance moves slowly, so it need not be measured at every step.
    if (index < 50 || index % 4 == 0) learner_->observe(moments);
    return fineLoss.item<double>();
  }

 private:
  /// The squared relative difference of two attempts' fine coefficients, near the label. `moments` are the first's.
  at::Tensor rebinningError(const Attempt& first, const at::Tensor& moments, const Attempt& second,
                            const PoseSamples& samples) const {
    std::vector<Point> near(samples.positions.values.begin(), samples.positions.values.begin() + kNearDraws);
    // A place is of the crop's centre, which each binning finds for itself.
    for (Point& position : near) position += second.label.position - first.label.position;
    const at::Tensor own = correlate(moments.narrow(1, 0, kNearDraws), first.kernel.fine);
    const at::Tensor other =
        correlate(second.scene.features.moments(architecture_.basis(Level::Fine), near), second.kernel.fine);
    // Detached, or the field could lower it by growing.
    return (own - other).square().sum() / (own.detach().square().sum() + 1e-6);
  }

  std::vector<Point> landmarks(const Features& features) {
    const std::vector<Point>& sites = features.sites->points;
    std::vector<Point> chosen(sites.empty() ? 0 : kLandmarks);
    for (Point& landmark : chosen) landmark = sites[random_.below(countOf(sites))];
    return chosen;
  }

  Architecture architecture_;
  std::span<const Example> examples_;
  Random random_;
  std::unique_ptr<Learner> learner_;
  std::vector<at::Tensor> parameters_;
  torch::optim::AdamW optimiser_;
  std::vector<std::vector<Action>> rivals_;
};

Trainer::Trainer(const std::vector<Demonstration>& demonstrations, int totalSteps, std::uint64_t seed)
    : seed_(seed), totalSteps_(totalSteps) {
  std::vector<double> extents;
  for (int index = 0; index < countOf(demonstrations); ++index) {
    for (const DemonstratedStep& step : demonstrations[index]) {
      const std::optional<double> extent = extentFromGrasp(step, architecture_.voxelSize);
      if (!extent) {
        throw InputError(
            std::format("demonstration {} has no point within 0.1 m of its pick; "
                        "points and poses must be in metres, in one frame",
                        index + 1));
      }
      extents.push_back(*extent);
      Example& example = examples_.emplace_back(step);
      std::ranges::transform(step.views, std::back_inserter(example.clouds), &Observation::foreground);
    }
  }
  if (examples_.empty()) throw InputError("there is no demonstration to learn from");
  // The outermost shell fades to zero, so the kernel must be a little larger than the object.
  architecture_.reach = std::clamp(median(extents) + 2 * architecture_.voxelSize, 0.1, kLongestReach);
  for (const Stepper::MakeLearner makeLearner : {Learner::forPick, Learner::forPlace}) {
    steppers_.push_back(
        std::make_unique<Stepper>(makeLearner, architecture_, examples_, Random(seed, steppers_.size())));
  }
}

Trainer::~Trainer() = default;

Trainer::Losses Trainer::advance(int steps) {
  const int taken = std::min(steps, totalSteps_ - stepsTaken_);
  std::array<double, 2> losses{};
  parallelChunks(countOf(steppers_), 1, [&](int network, int) {
    for (int step = 0; step < taken; ++step) {
      losses[network] += steppers_[network]->step(stepsTaken_ + step, totalSteps_) / taken;
    }
  });
  stepsTaken_ += taken;
  return {losses[0], losses[1]};
}

Checkpoint Trainer::checkpoint() const {
  Checkpoint checkpoint{.architecture = architecture_, .seed = seed_};
  for (const auto& stepper : steppers_) checkpoint.weights.merge(toArrays(stepper->learner().weights()));
  return checkpoint;
}

}  // namespace fourtran

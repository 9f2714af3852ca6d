#include "model/symmetry/diagnosis.h"

#include <format>
#include "model/scene/array_layout.h"

namespace fourtran {
namespace {

using Step = StageTrace::Step;

/// A fault explains an error if allowing for it leaves no more than this share.
constexpr double kExplained = 0.05;

struct Evidence {
  Pose motion;
  StageTrace::Run run;
};

std::string percent(double share) {
  return share < 1e-4 ? "under 0.01%" : std::format("{:.3g}%", 100 * share);
}

/// No rotation tells the two apart.
std::string eitherSign(const Eigen::Matrix3i& axes) {
  return std::format("({}) or ({})", axesText(axes), axesText(-axes));
}

/// As a turn's axes are named once `renaming` has been applied.
Rotation renamed(const Rotation& turn, const Rotation& renaming) {
  return renaming * turn * renaming.transpose();
}

/// Tests each known cause on the first step that breaks. A test gives nothing unless its evidence is there.
class Detective {
 public:
  Detective(const StageTrace& trace, const Staging& staging, const Reference& reference, const Series& lattice,
            std::span<const Evidence> evidence, int step, StageError error)
      : trace_(trace),
        staging_(staging),
        reference_(reference),
        lattice_(lattice),
        evidence_(evidence),
        index_(step),
        step_(trace.steps()[step]),
        error_(std::move(error)) {}

  Finding explain() const {
    // From the most particular evidence to the least.
    for (const auto test :
         {&Detective::randomness, &Detective::misreadCoefficients, &Detective::misreadGrid, &Detective::placeFrame,
          &Detective::padding, &Detective::nonlinearity, &Detective::stride, &Detective::misplacedGrid,
          &Detective::worldFrame, &Detective::position, &Detective::rounding}) {
      if (const std::optional<Finding> finding = (this->*test)()) return *finding;
    }
    const bool afterStage = index_ > 0 && trace_.steps()[index_ - 1].stage && trace_.steps()[index_ - 1].branch >= 0;
    const char* hint = step_.stage  ? "No linear map of its channels makes it follow the input, as happens with an "
                                      "ordinary, unconstrained layer."
                       : afterStage ? "Every stage before it follows the input, so look at the last layer, and at "
                                      "which rotation each output stands for."
                                    : "No other convention or axis order fits. Return grids from inside the network as "
                                      "stages, to narrow it down.";
    return {Cause::Unknown, std::string("The cause is unknown. ") + hint};
  }

 private:
  /// Whether `errorOf` is small for every piece of evidence that it can judge.
  bool explains(const std::function<double(const Evidence&)>& errorOf) const {
    double worst = NAN;
    for (const Evidence& evidence : evidence_) {
      worst = std::fmax(worst, errorOf(evidence));
      if (worst > kExplained * error_.error) return false;
    }
    return !std::isnan(worst);
  }

  /// Of a field, under the law that `change` makes of the true one.
  bool fitsLaw(const std::function<void(FieldLaw&)>& change) const {
    if (!step_.phase) return false;
    const Phase phase = *step_.phase;
    return explains([&](const Evidence& evidence) -> double {
      const ActionField* moved = evidence.run.fields.at(static_cast<int>(phase)).get();
      if (moved == nullptr) return NAN;
      FieldLaw law = reference_.probed(phase)->lawFor(*moved, evidence.motion);
      change(law);
      const FieldDifference difference =
          reference_.probed(phase)->differenceFrom(*moved, law, ProbedField::Extent::Everywhere);
      return difference.onLattice || moved->resolvesPosition() ? difference.interior : NAN;
    });
  }

  double errorOf(const StageTrace::Run& run, const Pose& motion) const {
    const std::optional<StageDifference> difference = trace_.compare(step_, run, motion);
    return difference ? difference->error : NAN;
  }

  std::optional<Finding> randomness() const {
    const double again = errorOf(trace_.run(Pose::Identity()), Pose::Identity());
    if (!(again > 0.3 * error_.error)) return {};
    return Finding{Cause::Randomness, std::format("It differs by {} between two runs on the very same input. Look for "
                                                  "dropout, sampling, or a model that is not in eval mode.",
                                                  percent(again))};
  }

  std::optional<Finding> mirroredAngles() const {
    if (!fitsLaw([](FieldLaw& law) { law = {law.positions, law.right.transpose(), law.left.transpose()}; })) return {};
    return Finding{
        Cause::Convention,
        "Positions follow the input, but orientations turn the other way. Either the sines' sign is wrong, or "
        "the image's axes are a mirror image of the world's, as when rows and columns are taken for x and y."};
  }

  std::optional<Finding> misreadCoefficients() const {
    if (reference_.decision().pick.field->group().isPlanar()) return mirroredAngles();
    const Rotation e3nn{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    for (const Rotation& renaming : cubeRotations()) {
      if (fitsLaw([&](FieldLaw& law) {
            law = {law.positions, renamed(law.right.transpose(), renaming), renamed(law.left.transpose(), renaming)};
          })) {
        return Finding{Cause::Convention,
                       "It follows the input once each block of coefficients is transposed, so it is read in the wrong "
                       "convention: its peaks are at the inverse rotations. escnn and e3nn-irreps turn a block's fast "
                       "index; fourtran and e3nn turn its slow one."};
      }
      if (!fitsLaw(
              [&](FieldLaw& law) { law = {law.positions, renamed(law.left, renaming), renamed(law.right, renaming)}; }))
        continue;
      if (renaming.isApprox(e3nn) || renaming.isApprox(e3nn.transpose())) {
        return Finding{Cause::Convention,
                       "Positions follow the input, but orientations do so only once x, y and z change places in a "
                       "ring. That is the difference between the two libraries' conventions: degree 1 is (y, z, x) in "
                       "escnn, and (x, y, z) in e3nn."};
      }
      if (renaming.isIdentity()) continue;
      return Finding{Cause::Axes,
                     std::format("Positions follow the input, but a turn about one axis shows in the orientations as a "
                                 "turn about another: their x, y and z point along {}. The network takes its voxel "
                                 "axes to be others than the ones that it is given; escnn's are -z,-y,x.",
                                 eitherSign(renaming.transpose().cast<int>()))};
    }
    return {};
  }

  std::optional<Finding> misreadGrid() const {
    for (const Rotation& renaming : cubeRotations() | std::views::drop(1)) {
      const Point centre = reference_.decision().pick.field->lattice(Level::Fine).centre;
      const auto onGrid = [&](const Pose& motion) {
        return turnAbout(centre, renaming) * motion * turnAbout(centre, renaming.transpose());
      };
      const bool fits = step_.phase ? fitsLaw([&](FieldLaw& law) { law.positions = onGrid(law.positions); })
                                    : index_ == 0 && explains([&](const Evidence& evidence) {
                                        return errorOf(evidence.run, onGrid(evidence.motion));
                                      });
      if (fits) {
        return Finding{Cause::Axes, std::format("It turns with the input, but about other axes, so the array's spatial "
                                                "axes are not the ones that its grid is said to have. They are {}.",
                                                eitherSign(renaming.transpose().cast<int>() *
                                                           reference_.decision().pick.field->layout().indexToXyz))};
      }
    }
    return {};
  }

  std::optional<Finding> placeFrame() const {
    if (step_.phase != Phase::Place) return {};
    if (fitsLaw([](FieldLaw& law) { law.right.setIdentity(); })) {
      return Finding{
          Cause::PlaceFrame,
          "Its rotation is said to turn the held object, but it ignores how that object lies: it transforms as a "
          "gripper's own orientation does. Leave out gripper_offset, or make the kernel from the crop."};
    }
    if (!fitsLaw([](FieldLaw& law) { law.right = law.left.transpose(); })) return {};
    return Finding{Cause::PlaceFrame,
                   "Its rotation is taken for the gripper's orientation, but it transforms as the turn of the held "
                   "object does. Give the pick's rotation as gripper_offset."};
  }

  std::optional<Finding> padding() const {
    if (!(error_.interior < 0.3 * error_.border)) return {};
    return Finding{Cause::Padding,
                   std::format("The error is {} at the border of the grid, and {} inside. Padding shows the network "
                               "where the border is, and that does not turn with the scene. Pad with the value that "
                               "empty space has, use a cubic grid, or mask the border.",
                               percent(error_.border), percent(error_.interior))};
  }

  std::optional<Finding> nonlinearity() const {
    if (!step_.stage) return {};
    const Step* before = index_ > 0 ? &trace_.steps()[index_ - 1] : nullptr;
    const char* advice =
        "That is right for scalars, but mixes up a steerable feature's parts. Use a norm, gated or Fourier activation.";
    if (before != nullptr && before->stage && isElementwise(*before->stage, *step_.stage)) {
      return Finding{Cause::Nonlinearity, std::format("Each of its channels is a function of the same channel of “{}”, "
                                                      "which does follow the input: an elementwise nonlinearity. {}",
                                                      before->name, advice)};
    }
    Eigen::ArrayXd worst = Eigen::ArrayXd::Zero(step_.stage->values.cols());
    for (const Evidence& evidence : evidence_) {
      if (const auto difference = trace_.compare(step_, evidence.run, evidence.motion))
        worst = worst.max(difference->byChannel);
    }
    const Eigen::ArrayXf highest = step_.stage->values.colwise().maxCoeff();
    const Eigen::ArrayXf lowest = step_.stage->values.colwise().minCoeff();
    const auto broken = worst > kExplained * error_.error;
    // A steerable feature takes both signs alike. A ReLU's output does not.
    const bool oneSided = (!broken || lowest >= -0.3F * highest).all();
    const auto sound = (!broken && highest > lowest).count();
    if (!oneSided || sound == 0 || step_.branch < 0) return {};
    return Finding{Cause::Nonlinearity, std::format("{} of its channels follow the input. The other {} do not, and are "
                                                    "hardly ever negative, as after an elementwise ReLU. {}",
                                                    sound, broken.count(), advice)};
  }

  std::optional<Finding> stride() const {
    const Pose halfTurn = staging_.turn(0, turnZ(kPi).array().round());
    const double plain = errorOf(trace_.run(halfTurn), halfTurn);
    if (!(plain > kExplained * error_.error)) return {};
    const Step& first = trace_.steps().front();
    const double voxel = first.stage && first.branch < 0
                             ? first.stage->lattice.spacing
                             : reference_.decision().pick.field->lattice(Level::Fine).spacing;
    for (const Point& shift : {Point(1, 1, 0), Point(-1, -1, 0), Point(1, -1, 0), Point(-1, 1, 0)}) {
      const double shifted = errorOf(trace_.run(poseOf(voxel * shift) * halfTurn), halfTurn);
      if (!(shifted < 0.3 * plain)) continue;
      return Finding{
          Cause::Stride,
          std::format("After half a turn its error is {}, but {} if the input is also shifted by one voxel, so it "
                      "samples off centre. {}",
                      percent(plain), percent(shifted),
                      step_.branch < 0
                          ? "The voxeliser's grid is half a voxel from where it is said to be."
                          : "A stride on an even side does that. Pool, or use an even kernel or an odd side.")};
    }
    return {};
  }

  std::optional<Finding> misplacedGrid() const {
    if (step_.branch >= 0) return {};
    return Finding{
        Cause::Grid,
        "The voxels do not follow the points, so the network is not at fault yet. Check that the grid's center and "
        "voxel_size are the voxeliser's own, and look for points that are cut off in the world's frame."};
  }

  std::optional<Finding> position() const {
    for (const Rotation& half : {turnZ(kPi), turnX(kPi)}) {
      const Pose motion = staging_.turn(0, half.array().round());
      if (!(errorOf(trace_.run(motion), motion) < kExplained * error_.error)) return {};
    }
    return Finding{Cause::Position,
                   "It follows the half turns that keep the grid's shape, and not the others. So it depends on where "
                   "things are in its grid: look for a mask, a position code, or padding that reaches far inside."};
  }

  std::optional<Finding> worldFrame() const {
    constexpr const char* kAdvice =
        "Look for coordinates, heights or gradients that are fed in as scalars, or for a table that is cut off at a "
        "fixed height.";
    for (int axis = 0; axis < 3 && lattice_.trials.size() > 4; ++axis) {
      const Pose quarter = staging_.turn(0, rotationFromVector(kPi / 2 * Point::Unit(axis)).array().round());
      if (errorOf(trace_.run(quarter), quarter) < kExplained * error_.error) {
        return Finding{Cause::WorldFrame,
                       std::format("It follows turns about {0}, and no others, so it uses the world's {0} axis. {1} If "
                                   "that is meant, declare the symmetry as SO(2).",
                                   "xyz"[axis], kAdvice)};
      }
    }
    if (!step_.stage || step_.stage->blockDegrees.empty()) return {};
    return Finding{
        Cause::WorldFrame,
        std::format("It says how it transforms, and does otherwise, so it uses the world's axes. {}", kAdvice)};
  }

  std::optional<Finding> rounding() const {
    if (error_.error > 0.01) return {};
    return Finding{Cause::Rounding,
                   std::format("The error is only {}, and has no pattern. That is the size of rounding in half "
                               "precision, or of a filter basis that was stored with few digits.",
                               percent(error_.error))};
  }

  const StageTrace& trace_;
  const Staging& staging_;
  const Reference& reference_;
  const Series& lattice_;
  std::span<const Evidence> evidence_;
  int index_;
  const Step& step_;
  StageError error_;
};

/// An odd function of a vector's parts, such as tanh, commutes with the cube's rotations and with no others. Off the
/// lattice, resampling would hide it. Gives the step that applies one, if any does.
const Step* findOddActivation(const StageTrace& trace, std::span<const Evidence> evidence) {
  const std::vector<Step>& steps = trace.steps();
  for (std::size_t index = 1; index < steps.size(); ++index) {
    const std::optional<Stage>& before = steps[index - 1].stage;
    const std::optional<Stage>& after = steps[index].stage;
    if (!before || !after || after->values.rows() == 0 || !isElementwise(*before, *after)) continue;
    for (const auto& [motion, run] : evidence) {
      const std::optional<StageDifference> difference = trace.compare(steps[index], run, motion);
      if (!difference) continue;
      const auto isBent = [&](int channel) {
        return difference->negated[channel] && bendOf(*before, *after, channel) > 0.01;
      };
      if (std::ranges::any_of(std::views::iota(0, countOf(difference->negated)), isBent)) return &steps[index];
    }
  }
  return nullptr;
}

std::vector<Evidence> gatherEvidence(const StageTrace& trace, const Staging& staging, const RotationGroup& group,
                                     const Pose& worst) {
  // Two quarter turns make every lattice rotation. A half turn keeps any grid's shape, so every stage can be compared.
  std::vector<Evidence> evidence{{worst, trace.run(worst)}};
  for (const Rotation& turn : {turnZ(kPi / 2), turnZ(kPi), turnX(kPi / 2)}) {
    const Pose motion = staging.turn(0, turn.array().round());
    if (!group.isPlanar() || turn(2, 2) > 0.5) evidence.push_back({motion, trace.run(motion)});
  }
  return evidence;
}

}  // namespace

const char* nameOf(Cause cause) {
  return std::array{"none",         "unknown",     "randomness",  "rounding",   "axes",
                    "convention",   "place-frame", "world-frame", "padding",    "stride",
                    "nonlinearity", "grid",        "position",    "resampling", "cube-only"}
      .at(static_cast<int>(cause));
}

Diagnosis Diagnosis::of(const Policy& policy, const Staging& staging, const Reference& reference, const Series& lattice,
                        const Pose& worst, bool failed, const std::stop_token& stop) {
  const StageTrace trace(policy, staging, reference, stop);
  const std::vector<Evidence> evidence = gatherEvidence(trace, staging, policy.symmetry(), worst);
  Diagnosis diagnosis;
  for (const Step& step : trace.steps()) {
    StageError& error = diagnosis.stages.emplace_back(step.name);
    for (const auto& [motion, run] : evidence) {
      const std::optional<StageDifference> difference = trace.compare(step, run, motion);
      if (difference && !(difference->error <= error.error))
        error = {step.name, difference->error, difference->interior, difference->border};
    }
  }
  if (!failed) {
    if (const Step* odd = findOddActivation(trace, evidence)) {
      diagnosis.stage = odd->name;
      diagnosis.finding = {
          Cause::Nonlinearity,
          "It is an elementwise nonlinearity on channels that change sign as the scene turns. An odd function such as "
          "tanh follows the lattice rotations, and no others. Use a norm, gated or Fourier activation."};
    }
    return diagnosis;
  }
  const auto broken = std::ranges::find_if(
      diagnosis.stages, [&](const StageError& stage) { return stage.error > reference.tolerances().lattice; });
  if (broken == diagnosis.stages.end()) {
    const bool random = !lattice.trials.front().outcome.gap(&ActionGap::raw).within({1e-6, 1e-5});
    diagnosis.finding =
        random
            ? Finding{Cause::Randomness, "It acts differently in two runs on the very same input. Seed its sampling."}
            : Finding{Cause::Unknown,
                      "The cause is unknown: nothing that the policy shows of itself breaks before its action does."};
    return diagnosis;
  }
  diagnosis.stage = broken->name;
  diagnosis.finding = Detective(trace, staging, reference, lattice, evidence,
                                static_cast<int>(broken - diagnosis.stages.begin()), *broken)
                          .explain();
  return diagnosis;
}

Finding explainOffLattice(const Series& pairs, const Series& shifts, bool shiftsFailed) {
  // Without fields, the actions have to tell.
  const auto errorOf = [&](const Outcome& outcome) {
    return std::isnan(outcome.fieldError()) ? outcome.gap().over(pairs.tolerances.median) : outcome.fieldError();
  };
  const auto onShifts = [&](Footing footing) {
    return shifts.quantileOf(
        [&](const Outcome& outcome) { return outcome.footing() == footing ? errorOf(outcome) : NAN; }, 0.5);
  };
  const double turned = pairs.quantileOf(errorOf, 0.5);
  if (onShifts(Footing::Lattice) > std::max(0.5 * onShifts(Footing::Resampled), 0.1 * turned)) {
    return {
        Cause::Position,
        "Lattice rotations are exact, but a shift by whole voxels is not, though it resamples nothing. The policy "
        "depends on where things are in its grid: look for coordinates among its inputs, a deep stride, or padding."};
  }
  if (shiftsFailed || turned < 3 * onShifts(Footing::Resampled)) {
    return {Cause::Resampling,
            "Lattice rotations are exact, and a shift by part of a voxel changes the answer about as much as a turn "
            "does. So the policy is sensitive to how points fall into voxels, or its peaks are too level to hold an "
            "action still. That is usual on objects that it was not trained on. It would also hide a fault that only "
            "other rotations show."};
  }
  return {Cause::CubeOnly,
          "Lattice rotations are exact, and shifts are nearly so, but other rotations are not. The policy has the "
          "cube's symmetry alone, or it does not treat the object and the target apart. Look for small filters, an "
          "activation on too few samples, or a tanh of a vector's parts."};
}

}  // namespace fourtran

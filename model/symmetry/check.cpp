#include "model/symmetry/check.h"

#include <format>
#include "model/base/error.h"
#include "model/scene/workspace.h"
#include "model/symmetry/sweep.h"

namespace fourtran {
namespace {

constexpr int kTurnsInScene = 3;
/// In voxels: three whole ones, and four that are not. None goes down, towards the table.
constexpr std::array<std::array<double, 3>, 7> kShifts{
    {{1, 0, 0}, {0, -2, 0}, {2, -2, 2}, {0.5, 0, 0}, {0.3, -0.4, 0.2}, {-0.5, 0.5, 0.5}, {-0.2, -0.3, 0.6}}};

void addGapCriteria(std::vector<Criterion>& criteria, const std::string& name, const PoseGap& gap,
                    const PoseGap& limit) {
  criteria.push_back({name, 1000 * gap.metres, 1000 * limit.metres, "mm"});
  criteria.push_back({name, degrees(gap.radians), degrees(limit.radians), "°"});
}

/// The medians of a series that is resampled.
std::vector<Criterion> medianCriteria(const Series& series, const std::string& name) {
  std::vector<Criterion> criteria;
  if (const double error = series.fieldError(0.5); !std::isnan(error)) {
    criteria.push_back({name + ": field around the modes, median", error, series.tolerances.field});
  }
  addGapCriteria(criteria, name + ": action, median", series.gap(0.5), series.tolerances.median);
  return criteria;
}

bool allHold(const std::vector<Criterion>& criteria) {
  return std::ranges::all_of(criteria, &Criterion::holds);
}

class Checker {
 public:
  Checker(const Policy& policy, const Scene& scene, const CheckOptions& options, const Progress& progress,
          const std::stop_token& stop)
      : policy_(policy),
        group_(policy.symmetry()),
        scene_(scene),
        options_(options),
        progress_(progress),
        stop_(stop) {}

  /// Throws NoAction.
  void run(Check& check) {
    const Observation observation = observeFor(policy_, scene_);
    Decision decision = decidePrecisely(policy_, observation, stop_);
    check.arithmetic = decision.percept->arithmetic();
    for (const std::string& note :
         {decision.notFiniteNote(),
          misfitNote(scene_, decision.pick.field->lattice(Level::Fine), decision.pick.gripper().translation())}) {
      if (!note.empty()) check.notes.push_back(note);
    }
    const Reference asGiven = Reference::of(policy_, std::move(decision), scene_, options_.tolerances);
    const bool hasMesh = !std::ranges::all_of(scene_.objects, &SceneObject::isCloud);
    total_ =
        countOf(group_.latticeRotations()) + countOf(kShifts) + options_.pairs + (hasMesh ? 2 * kTurnsInScene : 0) + 1;

    const bool latticeHolds = turnWhole(check, Staging::ofWhole(policy_, scene_, observation, asGiven.decision()));
    if (!latticeHolds) check.verdict = SymmetryVerdict::Broken;
    turnPair(check, Staging::ofPair(policy_, scene_, asGiven));
    if (latticeHolds) judgeOffLattice(check);
    if (!hasMesh) return;
    check.inScene = turnInScene(asGiven, Sensing::Whole, "In the scene, on whole surfaces");
    check.throughCameras = turnInScene(asGiven, scene_.sensing == Sensing::Whole ? Sensing::Cameras : scene_.sensing,
                                       "In the scene, through the cameras");
  }

  /// What the policy was last given, in a few words. Empty for the scene itself.
  const std::string& input() const { return input_; }

 private:
  void begin(const std::string& input, double shareExcluded) {
    input_ = shareExcluded > 0
                 ? std::format("{}, less the {:.0f}% that does not fit its grid", input, 100 * shareExcluded)
                 : input;
  }

  void tick() {
    ++done_;
    if (progress_) progress_(done_, total_);
  }

  static Series seriesOf(const Staging& staging, const Reference& reference, std::string title, std::string axis) {
    return {std::move(title),
            {std::move(axis)},
            staging.posed(std::vector(staging.parts(), Pose::Identity())),
            reference.tolerances(),
            staging.shareExcluded()};
  }

  void add(Series& series, const Staging& staging, const Reference& reference, const std::vector<Pose>& motions,
           double at) {
    series.trials.push_back(
        {staging.posed(motions), reference.run(policy_, staging.observed(motions), motions, stop_), {at}});
    tick();
  }

  /// Says whether the lattice rotations hold.
  bool turnWhole(Check& check, const Staging& staging) {
    begin("the scene, turned or shifted as one and without its table", staging.shareExcluded());
    const Reference reference = staging.reference(policy_, options_.tolerances, stop_);
    const Tolerances& tolerances = reference.tolerances();
    Series& lattice = check.lattice = seriesOf(staging, reference, "Lattice rotations of the whole scene", "rotation");
    for (const Rotation& rotation : group_.latticeRotations())
      add(lattice, staging, reference, {staging.turn(0, rotation)}, countOf(lattice.trials));
    check.shifts = seriesOf(staging, reference, "Shifts of the whole scene", "shift, voxels");
    check.shifts.ofShifts = true;
    for (const auto& voxels : kShifts) {
      Point shift = Point::Zero();
      for (const int axis : group_.shiftAxes()) shift[axis] = voxels.at(axis);
      add(check.shifts, staging, reference,
          {poseOf(reference.decision().pick.field->lattice(Level::Fine).spacing * shift)}, shift.norm());
    }

    const auto measure = options_.ignoreBorder ? &FieldDifference::interior : &FieldDifference::everywhere;
    const auto errorOn = [&](Footing footing) {
      return lattice.quantileOf(
          [&](const Outcome& outcome) { return outcome.footing() == footing ? outcome.fieldError(measure) : NAN; }, 1);
    };
    check.latticeError = errorOn(Footing::Lattice);
    std::vector<Criterion>& criteria = check.criteria;
    if (!std::isnan(check.latticeError))
      criteria.push_back({"Lattice rotations: field, worst", check.latticeError, tolerances.lattice});
    if (const double error = errorOn(Footing::Resampled); !std::isnan(error)) {
      criteria.push_back({"Lattice rotations that miss the bins: field, worst", error, tolerances.field});
    }
    if (reference.probed(Phase::Pick) == nullptr) {
      addGapCriteria(criteria, "Lattice rotations: action, worst", lattice.gap(1), tolerances.median);
      check.notes.emplace_back("The policy gives bare poses, so only its actions are compared.");
    }
    if (const ProbedField* field = reference.probed(Phase::Pick); field != nullptr && field->ignoresRotation()) {
      check.notes.emplace_back("The pick field scores all orientations alike, so only its positions were tested.");
    }
    if (reference.decision().place && !reference.places())
      check.notes.emplace_back("The place field is flat, so it is not judged.");
    noteExcluded(check, lattice,
                 "the scene does not fit the cube that lattice rotations keep inside the policy's grid");

    const Pose worst = lattice.worst() != nullptr ? lattice.worst()->outcome.g1 : Pose::Identity();
    try {
      check.diagnosis = Diagnosis::of(policy_, staging, reference, lattice, worst, !allHold(criteria), stop_);
    } catch (const NoAction& refusal) {
      check.diagnosis.finding = {Cause::Unknown,
                                 std::format("The cause is unknown. On a turned input, {}.", refusal.what())};
    }
    tick();
    return allHold(criteria) && check.diagnosis.stage.empty();
  }

  void turnPair(Check& check, const Staging& staging) {
    begin("the picked object and the target, alone and turned", staging.shareExcluded());
    const Reference reference = staging.reference(policy_, options_.tolerances, stop_);
    Series& pairs = check.pairs =
        seriesOf(staging, reference, "Arbitrary pairs (g1, g2), on whole surfaces", "angle of g1, °");
    Random random(options_.seed);
    for (int pair = 0; pair < options_.pairs; ++pair) {
      std::vector<Pose> motions;
      motions.reserve(staging.parts());
      for (int part = 0; part < staging.parts(); ++part) motions.push_back(staging.randomMotion(part, group_, random));
      add(pairs, staging, reference, motions, degreesOf(motions[reference.carrier(Phase::Pick)].linear()));
    }
    if (reference.places() && reference.carrier(Phase::Pick) == reference.carrier(Phase::Place)) {
      check.notes.emplace_back("The policy places on the very object that it picks, so g2 was always g1.");
    }
    if (pairs.jumps() > 0) {
      check.notes.push_back(
          std::format("In {} of {} pairs the action jumped between modes that are equal to within the field's error. "
                      "The median raw gap is {:.1f} mm and {:.1f}°.",
                      pairs.jumps(), pairs.trials.size(), 1000 * pairs.gap(0.5, &ActionGap::raw).metres,
                      degrees(pairs.gap(0.5, &ActionGap::raw).radians)));
    }
    noteExcluded(check, pairs, "the pair is too large to turn inside the policy's grid");
    if (pairs.judged() == 0) throw NoAction("every arbitrary rotation took content out of the policy's grid");
    for (const auto& more : {medianCriteria(check.shifts, "Shifts"), medianCriteria(pairs, "Arbitrary pairs")}) {
      std::ranges::copy(more, std::back_inserter(check.criteria));
    }
    addGapCriteria(check.criteria, "Arbitrary pairs: action, 95th percentile", pairs.gap(0.95), pairs.tolerances.tail);
  }

  static void noteExcluded(Check& check, const Series& series, std::string_view what) {
    if (series.shareExcluded < 0.0005) return;
    check.notes.push_back(
        std::format("{:.1f}% of the points were left out, since {}.", 100 * series.shareExcluded, what));
  }

  static void judgeOffLattice(Check& check) {
    if (!allHold(check.criteria)) {
      check.verdict = SymmetryVerdict::Broken;
      check.diagnosis.finding =
          explainOffLattice(check.pairs, check.shifts, !allHold(medianCriteria(check.shifts, {})));
      return;
    }
    const double rounding = check.pairs.tolerances.lattice;
    const double error = check.pairs.fieldError(1);
    const bool exact = std::isnan(error) ? check.pairs.gap(1).within({rounding, 10 * rounding}) : error <= rounding;
    check.verdict = exact ? SymmetryVerdict::Exact : SymmetryVerdict::Approximate;
  }

  Series turnInScene(const Reference& asGiven, Sensing sensing, std::string title) {
    begin("the scene, with objects turned", 0);
    Scene pinned = scene_;
    pinned.sensing = sensing;
    const Reference reference =
        sensing == scene_.sensing ? asGiven
                                  : Reference::of(policy_, decidePrecisely(policy_, observeFor(policy_, pinned), stop_),
                                                  pinned, options_.tolerances);
    const Poser poser(pinned, reference, policy_);
    Series series{std::move(title), {"angle of g1, °"}, pinned, reference.tolerances()};
    Random random(options_.seed, 1);
    while (series.trials.size() < kTurnsInScene) {
      Scene scene = pinned;
      for (const Mover mover : {Mover::Target, Mover::Picked})
        scene = poser.posed(scene, mover, poser.turn(mover, turnZ(random.uniform(0, 2 * kPi))));
      Trial& trial = series.trials.emplace_back(tryScene(policy_, reference, pinned, scene, stop_));
      trial.at[0] = degreesOf(trial.outcome.g1.linear());
      tick();
    }
    return series;
  }

  const Policy& policy_;
  const RotationGroup& group_;
  const Scene& scene_;
  const CheckOptions& options_;
  const Progress& progress_;
  const std::stop_token& stop_;
  std::string input_;
  int done_ = 0;
  int total_ = 0;
};

}  // namespace

const char* nameOf(SymmetryVerdict verdict) {
  return std::array{"exact", "approximate", "broken", "inconclusive"}.at(static_cast<int>(verdict));
}

Check Check::of(const Policy& policy, const Scene& scene, const CheckOptions& options, const Progress& progress,
                const std::stop_token& stop) {
  Check check{.group = std::string(policy.symmetry().name())};
  Checker checker(policy, scene, options, progress, stop);
  try {
    checker.run(check);
  } catch (const NoAction& refusal) {
    check.notes.push_back(std::format("The check stopped early: {}.", refusal.what()));
  } catch (const InputError& error) {
    if (checker.input().empty()) throw;
    throw InputError(std::format("on {}: {}", checker.input(), error.what()));
  }
  return check;
}

std::string Check::summary() const {
  switch (verdict) {
    case SymmetryVerdict::Exact:
      return std::format("The policy follows {} to within rounding, under arbitrary rotations too.", group);
    case SymmetryVerdict::Approximate:
      // At that size a fault has to be gross to show.
      if (pairs.fieldError(0.5) > 0.25) {
        return std::format(
            "The policy follows {} exactly under its {} lattice rotations. Under others its field differs by {:.0f}%, "
            "where resampling changes its input by {:.0f}%, so those rule out only gross faults.",
            group, lattice.trials.size(), 100 * pairs.fieldError(0.5),
            100 * pairs.quantileOf(&Outcome::resampling, 0.5));
      }
      return std::format(
          "The policy follows {}: exactly where voxels go to voxels, and within its tolerances elsewhere.", group);
    case SymmetryVerdict::Broken:
      return (diagnosis.stage.empty() ? "" : std::format("Symmetry first breaks at “{}”. ", diagnosis.stage)) +
             diagnosis.finding.text;
    default:
      return notes.back();
  }
}

std::pair<const Series*, const Trial*> Check::worst() const {
  std::pair<const Series*, const Trial*> worst{};
  double most = -1;
  for (const Series* series : {&lattice, &shifts, &pairs}) {
    const Trial* trial = series->worst();
    if (trial == nullptr || series->excessOf(trial->outcome) <= most) continue;
    most = series->excessOf(trial->outcome);
    worst = {series, trial};
  }
  return worst;
}

}  // namespace fourtran

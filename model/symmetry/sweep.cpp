#include "model/symmetry/sweep.h"

#include <format>
#include "model/base/error.h"

namespace fourtran {
namespace {

/// A series whose trials are still to be run.
class SweepPlan {
 public:
  SweepPlan(Poser poser, const SweepOptions& options)
      : poser_(std::move(poser)), mover_(options.mover), axis_(options.axis.normalized()), step_(options.stepDegrees) {
    if (options.kind != SweepOptions::Kind::Shift || !poser_.grid().isFlat()) return;
    axis_ = axis_.head<2>().isZero() ? Point::UnitX() : poser_.group().shiftPart(axis_).normalized();
  }

  Series byAngle() const {
    Series series{std::format("{} turned about {}", moverText(), axisText()), {"angle, °"}};
    for (int angle = 0; angle <= 360; angle += step_) {
      series.trials.push_back({turned(poser_.pinned(), mover_, aboutAxis(angle)), {}, {1.0 * angle}});
    }
    return series;
  }

  Series byPairs() const {
    if (poser_.objectOf(Mover::Picked) == poser_.objectOf(Mover::Target)) {
      throw InputError("g1 by g2 needs a policy that places, and a target that is another object than the picked one");
    }
    Series series{"Object and target turned about " + axisText(), {"g1, °", "g2, °"}};
    for (int second = 0; second < 360; second += 45) {
      const Scene scene = turned(poser_.pinned(), Mover::Target, aboutAxis(second));
      for (int first = 0; first < 360; first += 30) {
        series.trials.push_back({turned(scene, Mover::Picked, aboutAxis(first)), {}, {1.0 * first, 1.0 * second}});
      }
    }
    return series;
  }

  Series atRandom() const {
    Series series{moverText() + " turned at random", {"angle, °"}};
    Random random(0);
    for (int trial = 0; trial < 40; ++trial) {
      const Rotation rotation = poser_.group().randomRotation(random);
      series.trials.push_back({turned(poser_.pinned(), mover_, rotation), {}, {degreesOf(rotation)}});
    }
    return series;
  }

  Series byShift() const {
    Series series{std::format("{} shifted along {}", moverText(), axisText()), {"shift, voxels"}};
    for (int eighths = 0; eighths <= 32; ++eighths) {
      Scene scene = poser_.posed(poser_.pinned(), mover_, poseOf(eighths / 8.0 * poser_.grid().spacing * axis_));
      // It stays behind, or a shift of the whole scene would test nothing.
      scene.lattice = poser_.pinned().lattice;
      series.trials.push_back({scene, {}, {eighths / 8.0}});
    }
    return series;
  }

 private:
  Rotation aboutAxis(double angle) const { return rotationFromVector(radians(angle) * axis_); }

  Scene turned(const Scene& scene, Mover mover, const Rotation& rotation) const {
    const Pose motion = poser_.turn(mover, rotation);
    const Pose snapped = poser_.snapped(mover, motion);
    return poser_.posed(scene, mover, radiansBetween(snapped.linear(), rotation) < 1e-6 ? snapped : motion);
  }

  std::string moverText() const {
    return std::array{"Picked object", "Target", "Whole scene", "Another object"}.at(static_cast<int>(mover_));
  }

  std::string axisText() const {
    int axis = 0;
    return axis_.maxCoeff(&axis) > 1 - 1e-9 ? std::string(1, "xyz"[axis])
                                            : std::format("({:.2g}, {:.2g}, {:.2g})", axis_.x(), axis_.y(), axis_.z());
  }

  Poser poser_;
  Mover mover_;
  Point axis_;
  int step_;
};

}  // namespace

Trial tryScene(const Policy& policy, const Reference& reference, const Scene& pinned, Scene scene,
               const std::stop_token& stop) {
  Outcome outcome = reference.run(policy, observeFor(policy, scene), motionsBetween(pinned, scene), stop);
  outcome.viewChanged = changesView(pinned, scene);
  return {std::move(scene), std::move(outcome)};
}

Series sweep(const Policy& policy, const Reference& reference, const Scene& pinned, const SweepOptions& options,
             const Progress& progress, const std::stop_token& stop) {
  if (!(options.axis.norm() > 1e-9))
    throw InputError("the axis must be x, y, z, or three numbers that are not all zero");
  const SweepPlan plan(Poser(pinned, reference, policy).with(options.other), options);
  constexpr std::array kPlans{&SweepPlan::byAngle, &SweepPlan::byPairs, &SweepPlan::atRandom, &SweepPlan::byShift};
  Series series = (plan.*kPlans.at(static_cast<int>(options.kind)))();
  series.reference = pinned;
  series.ofShifts = options.kind == SweepOptions::Kind::Shift;
  series.tolerances = reference.tolerances();
  for (int index = 0; index < countOf(series.trials); ++index) {
    Trial& trial = series.trials[index];
    trial.outcome = tryScene(policy, reference, pinned, trial.scene, stop).outcome;
    progress(index + 1, countOf(series.trials));
  }
  return series;
}

}  // namespace fourtran

#include <format>
#include "app/sources.h"
#include "model/io/scene_file.h"
#include "model/scene/cloud_parts.h"
#include "model/symmetry/carried_choice.h"
#include "model/symmetry/stage_difference.h"
#include "model/symmetry/sweep.h"
#include "model/tasks/catalogue.h"
#include "tests/support/formula_policy.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Single trials, and the parts that they are made of.
class TrialTest : public QObject {
  Q_OBJECT

  std::shared_ptr<const Policy> policy_;
  Scene pinned_;
  std::optional<Reference> reference_;

  Poser poser() const { return {pinned_, *reference_, *policy_}; }

  Outcome after(Mover mover, const Pose& motion) const {
    return tryScene(*policy_, *reference_, pinned_, poser().posed(pinned_, mover, motion), {}).outcome;
  }

 private Q_SLOTS:
  void initTestCase() {
    policy_ = loadPolicy("place-cups").policy;
    pinned_ = showcaseScene(taskNamed("place-cups"));
    pinned_.objects.resize(2);
    pinned_.sensing = Sensing::Whole;
    reference_ = Reference::of(*policy_, decide(*policy_, observe(pinned_)), pinned_);
  }

  void footingsAreKeptApart() {
    const Pose quarter = poser().snapped(Mover::Picked, poser().turn(Mover::Picked, turnZ(radians(80))));
    const Outcome exact = after(Mover::Picked, quarter);
    QCOMPARE(exact.footing(), Footing::Lattice);
    QCOMPARE_LT(exact.fieldError(), 1e-4);
    QCOMPARE(exact.resampling, 0.0);
    const Outcome resampled = after(Mover::Target, poser().turn(Mover::Target, turnZ(radians(40))));
    QCOMPARE(resampled.footing(), Footing::Resampled);
    QCOMPARE_GT(resampled.resampling, 0.2);
    QVERIFY(resampled.g1.isApprox(Pose::Identity()));
    const Point toTree = (poser().pivot(Mover::Target) - poser().pivot(Mover::Picked)).cwiseProduct(Point(1, 1, 0));
    QCOMPARE(after(Mover::Picked, poseOf(0.55 * toTree)).footing(), Footing::Context);
    const Outcome halfOut =
        after(Mover::Picked, poseOf({0, pinned_.lattice.corner().y() - poser().pivot(Mover::Picked).y(), 0}));
    QCOMPARE(halfOut.footing(), Footing::LeftGrid);
    QCOMPARE_LT(std::abs(halfOut.shareLost - 0.5), 0.15);
  }

  void resamplingErrorOfOneVoxelIsKnown() {
    // Half a voxel along x leaves the point in one cell, where interpolation gives a half to each of two.
    const Lattice grid{Point::Zero(), {5, 5, 5}, 1};
    const std::vector<Point> point{{0.1, 0, 0}};
    QCOMPARE_LT(std::abs(Part(point).resamplingError(grid, poseOf({0.5, 0, 0}), grid) - std::sqrt(0.5)), 1e-12);
  }

  void snappingAndPivotsTakeCellsToCells() {
    Random random(5);
    for (int trial = 0; trial < 200; ++trial) {
      const Lattice grid{random.normalVector(),
                         {4 + random.below(40), 4 + random.below(40), 4 + random.below(40)},
                         random.uniform(0.005, 0.03)};
      const Point centre = grid.centre + random.normalVector(0.1);
      const Pose motion = poseOf(random.normalVector(0.1)) * turnAbout(centre, random.rotation());
      const Pose snapped = snappedToLattice(motion, centre, grid, RotationGroup::so3());
      QVERIFY(grid.mapsOnto(grid, snapped));
      QVERIFY(!grid.mapsOnto(grid, motion));
      QCOMPARE_LE((snapped * centre - motion * centre).cwiseAbs().maxCoeff(), 0.5001 * grid.spacing);
      QVERIFY(grid.mapsOnto(grid, turnAbout(pivotOf(grid, RotationGroup::so3()), cubeRotations()[random.below(24)])));
    }
  }

  void aShiftSweepIsExactAtWholeVoxelsOnly() {
    const Series series = sweep(*policy_, *reference_, pinned_,
                                {SweepOptions::Kind::Shift, Mover::Whole, Point::UnitY()}, [](int, int) {}, {});
    for (const auto& [scene, outcome, at] : series.trials) {
      QCOMPARE(outcome.fieldError() < 1e-4, at[0] == std::round(at[0]));
      QCOMPARE(outcome.footing() == Footing::Lattice, at[0] == std::round(at[0]));
    }
    VERIFY_CONTAINS(refusalOf([&] { sweep(*policy_, *reference_, pinned_, {.axis = Point::Zero()}, {}, {}); }), "axis");
  }

  void theCarriedHeatIsThePolicysOwn() {
    const Pose motion = poser().turn(Mover::Picked, rotationFromVector({0.3, -0.2, 1}));
    const Decision moved = decide(*policy_, observe(poser().posed(pinned_, Mover::Picked, motion)));
    const auto variationFrom = [&](const Heat& heat) {
      double sum = 0;
      for (int cell = 0; cell < heat.lattice.cellCount(); ++cell)
        sum += std::abs(std::exp(heat.logProbability[cell]) - std::exp(moved.pick.heat.logProbability[cell]));
      return sum / 2;
    };
    QCOMPARE_LT(variationFrom(carriedChoice(reference_->decision().pick, motion, *moved.pick.field).heat), 0.1);
    QCOMPARE_GT(variationFrom(reference_->decision().pick.heat), 0.5);
  }

  void aStageMayFollowAnyLinearLaw() {
    const Lattice grid{Point::Zero(), {8, 10, 8}, 1};
    const Pose motion = poseOf(Point::Zero(), turnY(kPi / 2));
    Random random(2);
    Stage before{grid, {}, Rows<float>(grid.cellCount(), 3), {1}};
    Stage after = before;
    for (int cell = 0; cell < grid.cellCount(); ++cell) {
      const Point vector = random.normalVector();
      after.positions.push_back(motion * before.positions.emplace_back(grid.centreOf(grid.cellOf(cell))));
      before.values.row(cell) = vector({1, 2, 0}).cast<float>();
      after.values.row(cell) = Point(motion.linear() * vector)({1, 2, 0}).cast<float>();
    }
    QCOMPARE_LT(compareStages(before, after, motion)->error, 1e-6);
    before.blockDegrees = {0, 0, 0};
    QCOMPARE_GT(compareStages(before, after, motion)->error, 1.0);
    before.blockDegrees.clear();
    QCOMPARE_LT(compareStages(before, after, motion)->error, 1e-6);
    QVERIFY(!compareStages(before, after, poseOf({0.5, 0, 0}) * motion));

    Stage rectified = before;
    rectified.values = before.values.cwiseMax(0);
    after.values = after.values.cwiseMax(0);
    QCOMPARE_GT(compareStages(rectified, after, motion)->error, 0.3);
    QVERIFY(isElementwise(before, rectified));
    rectified.values = before.values.rowwise().normalized();
    QVERIFY(!isElementwise(before, rectified));
  }

  void partsOfACloudAndTheReferenceAreSaved() {
    const Scratch scratch;
    Scene seen = showcaseScene(taskNamed("place-cups"));
    std::string table;
    for (const Point& point : std::vector(observe(seen).cloud().points))
      table += std::format("{} {} {}\n", point.x(), point.y(), point.z());
    writeFile(scratch / "scan.xyz", table);
    const Scene scan = openScene({scratch / "scan.xyz"}).scene;
    const Scene byPiece = withPartCutOut(scan, 0, seen.objects[0].centre());
    const Scene cut = withPartCutOut(byPiece, 0, seen.objects[2].worldBounds());
    for (const auto& [part, object] : {std::pair{1, 0}, {2, 2}}) {
      QCOMPARE_LT((cut.objects[part].centre() - seen.objects[object].centre()).norm(), 0.02);
    }
    QCOMPARE(observe(cut).cloud().size(), observe(scan).cloud().size());
    VERIFY_CONTAINS(refusalOf([&] { withPartCutOut(scan, 0, Eigen::AlignedBox3d(Point(5, 5, 5))); }), "no point");
    VERIFY_CONTAINS(refusalOf([&] { withPartCutOut(cut, 1, cut.objects[1].centre()); }), "whole cloud");

    const Scene moved = movedScene(cut, poseOf({0, 0.1, 0}, turnX(0.3)));
    writeSceneFile(scratch / "scene.json", {moved, "place-cups", {}, cut, Fault::WorldFrame});
    const SceneFile read = readSceneFile(scratch / "scene.json");
    QCOMPARE(read.fault, Fault::WorldFrame);
    QVERIFY(observe(read.scene).cloud().points == observe(moved).cloud().points);
    QVERIFY(observe(*read.reference).cloud().points == observe(cut).cloud().points);
    QVERIFY(read.reference->lattice == cut.lattice);
  }
};

const bool kTrialTestRegistered = registerSuite<TrialTest>(__FILE__);

}  // namespace fourtran

#include "trial_test.moc"

#include "model/io/data/steps.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/cloud_judge.h"
#include "model/tasks/evaluation.h"
#include "model/train/example.h"
#include "model/train/trainer.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Learning from other people's demonstrations, which have points and poses alone.
class OutsideDataTest : public QObject {
  Q_OBJECT

  struct Handle {
    /// Midway between the wall and the far side of the loop: where a peg goes.
    Point opening;
    /// The mean of its own points, which lies near that far side.
    Point centroid;
  };

  /// What sticks out of an upright mug's round body.
  static Handle handleOf(Points mug) {
    const double top = std::ranges::max(mug, {}, [](const Point& point) { return point.z(); }).z();
    Eigen::AlignedBox2d rim;
    for (const Point& point : mug) {
      if (point.z() > top - 0.004) rim.extend(point.head<2>());
    }
    std::vector<Point> handle;
    std::ranges::copy_if(mug, std::back_inserter(handle), [&](const Point& point) {
      return (point.head<2>() - rim.center()).norm() > rim.sizes().maxCoeff() / 2 + 0.01;
    });
    const Point centroid = centroidOf(handle);
    const auto radiusOf = [&](const Point& point) { return (point.head<2>() - rim.center()).norm(); };
    const double middle = (rim.sizes().maxCoeff() / 2 + radiusOf(std::ranges::max(handle, {}, radiusOf))) / 2;
    Point opening = centroid;
    opening.head<2>() = rim.center() + middle * (centroid.head<2>() - rim.center()).normalized();
    return {opening, centroid};
  }

 private Q_SLOTS:
  void fiveMugsOfDiffusionEdfsTeachTheOtherFive() {
    SKIP_WITHOUT_SAMPLES();
    const std::vector<Demonstration> all = readDataSet(sample("edf_single_mug"));
    QCOMPARE(all.size(), 10);
    int successes = 0;
    for (const int first : {0, 5}) {
      Trainer trainer({all.begin() + first, all.begin() + first + 5}, {.variesObject = true});
      trainer.advance(trainer.totalSteps());
      const auto policy = makeFourierTransporter(trainer.checkpoint());
      for (int index = 5 - first; index < 10 - first; ++index) {
        const DemonstratedStep& step = all[index].front();
        const Decision decision = decide(*policy, step.views.front());
        const std::vector<Point> mug = Example::of(step, Architecture().voxelSize).views.front().held.cloud.points;
        const Handle handle = handleOf(mug);
        const auto missOf = [&](const Point& point) {
          return 1000 * (decision.motion() * point - step.place * step.pick.inverse() * point).norm();
        };
        const bool holds = straddles(mug, step.views.front().cloud().points, decision.pick.gripper()) &&
                           (decision.pick.gripper().translation() - handle.opening).head<2>().norm() > 0.025;
        qInfo("demo_%d: the grasp %s the wall; the handle's opening is %.0f mm off, and its centroid %.0f", index,
              holds ? "straddles" : "misses", missOf(handle.opening), missOf(handle.centroid));
        QVERIFY(holds);
        successes += static_cast<int>(missOf(handle.opening) <= 30);
      }
    }
    QCOMPARE_GE(successes, 9);
  }
};

const bool kOutsideDataTestRegistered = registerSuite<OutsideDataTest>(__FILE__);

}  // namespace fourtran

#include "outside_data_test.moc"

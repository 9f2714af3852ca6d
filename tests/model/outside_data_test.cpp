#include "model/io/data/steps.h"
#include "model/io/geometry_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/symmetry/part.h"
#include "model/tasks/catalogue.h"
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
    /// On the floor under the middle of the rim, with x towards the handle.
    Pose foot;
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
    const Eigen::Vector2d outward = centroid.head<2>() - rim.center();
    return {opening, poseOf({rim.center().x(), rim.center().y(), 0}, turnZ(std::atan2(outward.y(), outward.x())))};
  }

  /// A scene, the points of its mug, and where the handle's opening should end up.
  struct Case {
    Observation view;
    std::vector<Point> mug;
    Point spot;
  };

  static Case recorded(const DemonstratedStep& step) {
    const std::vector<Point> mug = Example::of(step, {}).views.front().held.cloud.points;
    return {step.views.front(), mug, step.place * step.pick.inverse() * handleOf(mug).opening};
  }

  /// A bottle, a can and a block, each as near the mug as it can stand 40 mm clear of everything.
  static Case cluttered(Case plain) {
    Cloud cloud = plain.view.cloud();
    Random random(1);
    for (const auto& [shape, color] : {std::pair("bottle", Color(0.2F, 0.3F, 0.8F)),
                                       {"can", Color(0.7F, 0.1F, 0.1F)},
                                       {"block", Color(0.1F, 0.7F, 0.1F)}}) {
      const Part taken(Observation(cloud, plain.view.lattice(), plain.view.support()).foreground().points);
      const Cloud surface = makeShape({shape, color})->surface();
      for (double away = 0.1;; away += 0.001) {
        const Pose pose = handleOf(plain.mug).foot * poseOf(turnZ(random.uniform(0, 2 * kPi)) * Point(away, 0, 0));
        if (std::ranges::any_of(surface.points,
                                [&](const Point& point) { return taken.distanceTo(pose * point) < 0.04; }))
          continue;
        cloud.append(surface, pose);
        break;
      }
    }
    plain.view = {cloud, Lattice::around(cloud.points, plain.view.lattice().spacing), plain.view.support()};
    return plain;
  }

  static Case withOtherMug(const Case& plain, Cloud other, double scale) {
    for (Point& point : other.points) point *= scale;
    Cloud cloud;
    cloud.append(other, handleOf(plain.mug).foot * handleOf(other.points).foot.inverse());
    const std::vector<Point> mug = cloud.points;
    const Part old(plain.mug);
    const Cloud& all = plain.view.cloud();
    for (int index = 0; index < all.size(); ++index) {
      if (old.distanceTo(all.points[index]) > 0.015) cloud.add(all.points[index], all.colors[index]);
    }
    return {{cloud, plain.view.lattice(), plain.view.support()}, mug, plain.spot};
  }

  static bool hangs(const Policy& policy, const Case& scene, const std::string& name) {
    const Decision decision = decide(policy, scene.view);
    const Point opening = handleOf(scene.mug).opening;
    const double miss = 1000 * (decision.motion() * opening - scene.spot).norm();
    const bool holds = straddles(scene.mug, scene.view.cloud().points, decision.pick.gripper()) &&
                       (decision.pick.gripper().translation() - opening).head<2>().norm() > 0.025;
    qInfo("%s: the grasp %s the wall; the handle's opening is %.0f mm off", name.c_str(),
          holds ? "straddles" : "misses", miss);
    return holds && miss <= 30;
  }

 private Q_SLOTS:
  void fiveMugsOfDiffusionEdfsTeachTheOtherFive() {
    SKIP_UNLESS_LONG();
    SKIP_WITHOUT_SAMPLES();
    const std::vector<Demonstration> all = readDataSet(sample("edf_single_mug"));
    QCOMPARE(all.size(), 10);
    const Cloud scanned = readObject({sample("ycb_mug/textured.obj")}).geometry->surface();
    const Cloud bundled = makeShape({"mug", Color(0.1F, 0.6F, 0.6F)})->surface();
    std::map<std::string, int> successes;
    for (const int first : {0, 5}) {
      Trainer trainer({all.begin() + first, all.begin() + first + 5}, {.variesObject = true});
      trainer.advance(trainer.totalSteps());
      const auto policy = makeFourierTransporter(trainer.checkpoint());
      for (int index = 5 - first; index < 10 - first; ++index) {
        const Case plain = recorded(all[index].front());
        // The other mugs are enlarged to about the size of the demonstrated one.
        for (const auto& [name, scene] : {std::pair("recorded", plain),
                                          {"cluttered", cluttered(plain)},
                                          {"YCB mug", withOtherMug(plain, scanned, 1.5)},
                                          {"teal mug", withOtherMug(plain, bundled, 1.7)}}) {
          successes[name] += static_cast<int>(hangs(*policy, scene, std::format("demo_{}, {}", index, name)));
        }
      }
    }
    for (const auto& [name, count] : successes) qInfo("%s: %d of 10", name.c_str(), count);
    QCOMPARE_GE(successes["recorded"], 9);
    QCOMPARE_GE(successes["cluttered"], 9);
    QCOMPARE_GE(successes["teal mug"], 8);
    QCOMPARE_GE(successes["YCB mug"], 4);
  }
};

const bool kOutsideDataTestRegistered = registerSuite<OutsideDataTest>(__FILE__);

}  // namespace fourtran

#include "outside_data_test.moc"

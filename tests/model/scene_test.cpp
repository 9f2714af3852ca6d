#include <set>

#include "model/scene/depth_camera.h"
#include "model/scene/loft.h"
#include "model/scene/voxels.h"
#include "model/scene/workspace.h"
#include "model/tasks/catalogue.h"
#include "tests/support/suite.h"

namespace fourtran {

class SceneTest : public QObject {
  Q_OBJECT

  /// A red cube of 0.1 m, floating with its centre at (0, 0, 0.1).
  static Scene cubeScene(Sensing sensing) {
    const Mesh cube = Loft().box(Point::Constant(-0.05), Point::Constant(0.05), Color::UnitX()).mesh();
    return {.objects = {{.geometry = std::make_shared<const Geometry>(std::vector{cube}), .pose = poseOf({0, 0, 0.1})}},
            .sensing = sensing};
  }

  static int pointsOnUnderside(const Observation& observation) {
    return static_cast<int>(std::ranges::count_if(observation.cloud().points, [](const Point& point) {
      return std::abs(point.z() - 0.05) < 0.004 && point.head<2>().cwiseAbs().maxCoeff() < 0.04;
    }));
  }

 private Q_SLOTS:
  void tableFacesItsObjectsThoughMostOfTheRoomIsLower() {
    Random random(51);
    std::vector<Point> points;
    for (int index = 0; index < 1000; ++index) {
      for (int repeat = 0; repeat < 5; ++repeat)
        points.emplace_back(random.uniform(-0.3, 0.3), random.uniform(-0.2, 0.2), 0);
      for (int repeat = 0; repeat < 3; ++repeat) points.emplace_back(Point(1, 0, -0.4) + random.normalVector(0.1));
      if (index % 2 == 0) points.emplace_back(Point(0, 0, 0.06) + random.normalVector(0.015));
    }
    const Rotation camera = turnX(2.2);
    QCOMPARE_GT(fitWorkspace(points, {}, poseOf(Point::Zero(), camera)).support.value().normal().dot(camera.col(2)),
                0.999);
  }

  void standardLatticeIsThePapers() {
    const Lattice lattice = Lattice::standard();
    QVERIFY(lattice.size == Cell(72, 96, 56));
    QCOMPARE(lattice.spacing, 0.009427);
    const Cell cell(3, 50, 41);
    QVERIFY(lattice.cellOf(lattice.indexOf(cell)) == cell);
    QVERIFY(lattice.nearestCell(lattice.centreOf(cell)) == cell);
  }

  void camerasSeeOnlyNearSidesWithTheStatedNoise() {
    const Observation seen = observe(cubeScene(Sensing::Cameras));
    QCOMPARE(pointsOnUnderside(seen), 0);
    QCOMPARE_GT(pointsOnUnderside(observe(cubeScene(Sensing::Whole))), 1000);

    std::vector<double> errors;
    for (int index = 0; index < seen.cloud().size(); ++index) {
      const Point& point = seen.cloud().points[index];
      if (seen.isSupport(point)) continue;
      errors.push_back((point - Point(0, 0, 0.1)).cwiseAbs().maxCoeff() - 0.05);
      QCOMPARE_LT(largestGap(seen.cloud().colors[index], Color::UnitX()), 0.12);
    }
    QCOMPARE_GT(errors.size(), 800U);
    // 1 mm along the ray is somewhat less along a face's normal.
    const double deviation = std::sqrt(Eigen::ArrayXd::Map(errors.data(), countOf(errors)).square().mean());
    QCOMPARE_GT(deviation, 0.0005);
    QCOMPARE_LT(deviation, 0.001);
  }

  void noiseFollowsTheSeedWhateverWasSeenBefore() {
    const auto pointsOf = [](Sensing sensing, std::uint64_t seed) {
      Scene scene = cubeScene(sensing);
      scene.noiseSeed = seed;
      return observe(scene).cloud().points;
    };
    const std::vector<Point> fresh = pointsOf(Sensing::Cameras, 41);
    QVERIFY(pointsOf(Sensing::Cameras, 41) == fresh);
    const std::vector<Point> fromAbove = pointsOf(Sensing::TopDown, 41);
    QVERIFY(pointsOf(Sensing::Cameras, 41) == fresh);
    QVERIFY(pointsOf(Sensing::Cameras, 42) != fresh);
    QVERIFY(pointsOf(Sensing::TopDown, 41) == fromAbove);
  }

  void wholeSurfaceIsSampledEvenly() {
    const Observation seen = observe(cubeScene(Sensing::Whole));
    QCOMPARE_LE(std::abs(seen.cloud().size() - 15000), 1);
    QCOMPARE_LT(std::abs(pointsOnUnderside(seen) - 1600), 40);
    // Nothing cuts off an underside that rests on the table.
    QVERIFY(!seen.support());
  }

  void voxelsKeepCentroidsAndLeaveOutTheTable() {
    const Lattice lattice{{0, 0, 0.04}, {8, 10, 12}, 0.01};
    const Cloud cloud{{{0.011, 0.022, 0.033}, {0.013, 0.024, 0.035}, {0.01, 0.01, 0.001}, {9, 0, 0.03}},
                      {Color::UnitX(), Color::UnitY(), Color::Ones(), Color::Ones()}};
    const Voxels voxels = voxelise({cloud, lattice, SupportPlane(Point::UnitZ(), 0)}, lattice);
    QCOMPARE(voxels.size(), 1);
    QVERIFY(lattice.cellOf(voxels.cells[0]) == Cell(5, 7, 5));
    QCOMPARE_LT(largestGap(voxels.centroids[0], Point(0.012, 0.023, 0.034)), 1e-12);
    QVERIFY(voxels.colors[0] == Color(0.5F, 0.5F, 0));
  }

  void voxelisingCommutesWithTheCubeEvenOnCellFaces() {
    const Lattice lattice{{0.1, 0.2, 0.3}, {8, 10, 11}, 0.01};
    const Observation observation(
        {{lattice.centre, lattice.centre + Point(0.01, 0.013, 0.005)}, {Color::Ones(), Color::Zero()}}, lattice);
    const Voxels reference = voxelise(observation, lattice);
    for (const Rotation& rotation : cubeRotations()) {
      const Pose motion = poseOf({0.3, -0.2, 0.1}, rotation);
      const Observation moved = observation.moved(motion);
      std::set<int> expected;
      for (const Point& centre : lattice.centresOf(reference.cells)) {
        expected.insert(moved.lattice().indexOf(moved.lattice().nearestCell(motion * centre)));
      }
      const std::vector<int> cells = voxelise(moved, moved.lattice()).cells;
      QVERIFY(std::set(cells.begin(), cells.end()) == expected);
    }
  }

  void pieceStopsAtGapsAndAtItsReach() {
    const std::vector<Point> row{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}, {5, 0, 0}};
    QCOMPARE(connectedPiece(row, {0.2, 0, 0}, 1.5, 10), (std::vector{0, 1, 2}));
    QCOMPARE(connectedPiece(row, {0.2, 0, 0}, 1.5, 1.2), (std::vector{0, 1}));
    QCOMPARE(connectedPiece(row, {9, 0, 0}, 1.5, 10), (std::vector{3, 4}));
  }

  void noisyTableIsLevelAndAllOfItIsSupport() {
    Random random(14);
    Cloud cloud = observe(cubeScene(Sensing::Whole)).cloud();
    const int onCube = cloud.size();
    for (int point = 0; point < 60'000; ++point) {
      cloud.add({random.uniform(-0.3, 0.3), random.uniform(-0.3, 0.3), random.normal(0.005)}, Color::Ones());
    }
    const Workspace workspace = fitWorkspace(cloud.points);
    QCOMPARE_GT(workspace.support->normal().z(), std::cos(radians(0.2)));
    const Observation observation(cloud, workspace.lattice, workspace.support);
    const auto kept =
        std::ranges::count_if(cloud.points, [&](const Point& point) { return !observation.isSupport(point); });
    QCOMPARE_GE(kept, onCube);
    QCOMPARE_LT(kept, onCube + 60);
  }

  void objectsThatThePolicyCannotSeeAreNamed() {
    Scene scene = episodeScene(taskNamed("place-cups"), 1);
    QCOMPARE(strayObjectNote(scene), "");
    scene.objects[1].pose.translation().x() = 0.6;
    VERIFY_CONTAINS(QString::fromStdString(strayObjectNote(scene)), "“Mug tree” is outside");
    scene.objects[0].pose.translation().z() = -0.05;
    VERIFY_CONTAINS(QString::fromStdString(strayObjectNote(scene)), "“Teal mug” is under");
  }

  void tableIsFoundInACloudThatHasOne() {
    const Pose motion = poseOf({0.5, -1, 0.75}, turnX(0.5));
    const Observation seen = observe(episodeScene(taskNamed("place-cups"), 1)).moved(motion);
    const Workspace workspace = fitWorkspace(seen.cloud().points);
    QVERIFY(workspace.support);
    QCOMPARE_LT(largestGap(workspace.support->coeffs(), seen.support()->coeffs()), 2e-3);
    QVERIFY(workspace.lattice.bounds().contains(motion * Point(0.2, 0.3, 0.1)));
    QVERIFY(!fitWorkspace(observe(cubeScene(Sensing::Whole)).cloud().points).support);
  }
};

const bool kSceneTestRegistered = registerSuite<SceneTest>(__FILE__);

}  // namespace fourtran

#include "scene_test.moc"

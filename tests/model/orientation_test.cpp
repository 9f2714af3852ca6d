#include "app/policies.h"
#include "model/base/random.h"
#include "model/field/binned_field.h"
#include "model/group/geodesic_sphere.h"
#include "model/group/rotation_cells.h"
#include "model/inspect/directions.h"
#include "model/inspect/euler_heads.h"
#include "model/inspect/orientation_summary.h"
#include "model/policy/decision.h"
#include "model/tasks/catalogue.h"
#include "tests/support/orientations.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

/// One voxel's distribution over orientations: its measure, its modes and its marginals.
class OrientationTest : public QObject {
  Q_OBJECT

  static RotationFunction functionOf(const Eigen::VectorXf& coefficients) {
    return RotationFunction::at(voxelOf(coefficients), Level::Fine, Point::Zero());
  }

  /// Compares with the plain quadrature, and prints the gaps.
  static void verifySums(const char* name, const RotationFunction& function,
                         const Rotation& toGripper = Rotation::Identity()) {
    const OrientationSummary summary = OrientationSummary::of(function);
    std::vector<Rotation> centres;
    centres.reserve(summary.modes.size());
    for (const Mode& mode : summary.modes) centres.emplace_back(mode.gripper * toGripper.transpose());
    const PlainSums plain = plainSums(function.coefficients(), centres);
    double massGap = 0;
    for (std::size_t mode = 0; mode < centres.size(); ++mode) {
      if (plain.masses[mode] > 0.05)
        massGap = std::max(massGap, std::abs(summary.modes[mode].mass / plain.masses[mode] - 1));
    }
    const double totalGap = std::abs(function.converged().logTotal - plain.logTotal);
    qInfo("%s: total off by %.1e, masses by %.1e, entropy by %.1e nat", name, totalGap, massGap,
          summary.entropy - plain.entropy);
    QVERIFY(summary.converged && !centres.empty());
    QCOMPARE_LT(totalGap, 0.01);
    QCOMPARE_LT(massGap, 0.01);
    QCOMPARE_LT(std::abs(summary.entropy - plain.entropy), 0.02);
  }

 private Q_SLOTS:
  void cellsTileTheGroup() {
    const RotationCells cells(14);
    double total = 0;
    for (RotationCells::Id cell = 0; cell < cells.count(); ++cell) {
      const auto [rotation, weight] = cells.centreOf(cell);
      total += weight;
      QCOMPARE(cells.cellOf(rotation), cell);
      if (cell % 37 != 0) continue;
      for (const RotationCells::Id child : cells.childrenOf(cell))
        QCOMPARE(cells.cellOf(RotationCells(28).centreOf(child).rotation), cell);
      for (const RotationCells::Id beside : cells.around(cell)) {
        QCOMPARE_LT(radiansBetween(cells.centreOf(beside).rotation, rotation), 2.5 * cells.step());
      }
    }
    QCOMPARE_LT(std::abs(total - 1), 0.001);
  }

  void flatIsFlat() {
    const RotationFunction flat = functionOf(3 * Eigen::VectorXf::Unit(455, 0));
    const OrientationSummary summary = OrientationSummary::of(flat);
    QVERIFY(summary.modes.empty() && std::abs(summary.entropy) < 0.002 && flat.legibleTemperature() == 1);
    for (int axis = 0; axis < 3; ++axis) {
      const std::vector<DirectionMass> marginal = directionsOf(flat.sampled(1, 4, axis), axis);
      const DirectionDensity lobes = SphereBlur(GeodesicSphere::shared().vertices, radians(13)).of(marginal);
      QCOMPARE_LT((lobes.density - 1).abs().maxCoeff(), 1e-3F);
      QCOMPARE_LT(lobes.twist.abs().maxCoeff(), 1e-3F);
    }
  }

  void plantedShapesHaveTheirPlaceAndMass() {
    Random random(21);
    // Off every grid; straight down, which is an Euler pole; and on a corner and an edge of the cells' cubes.
    for (const auto& [centre, width] : {std::pair{random.rotation(), 1.0},
                                        {turnY(kPi), 1.0},
                                        {axisFrame(0), 1.0},
                                        {Rotation(Eigen::Quaterniond(1, 1, 1, 0.3).normalized()), 1.0},
                                        {random.rotation(), 4.0},
                                        {random.rotation(), 10.0}}) {
      const RotationFunction pair = functionOf(pairAt(centre, width));
      verifySums("two modes", pair);
      const std::vector<Mode> modes = OrientationSummary::of(pair).modes;
      QCOMPARE_LT(degrees(radiansBetween(modes.at(0).gripper, centre)), 0.1);
      QCOMPARE_LT(degrees(radiansBetween(modes.at(1).gripper, centre * turnX(kPi))), 0.1);
      QVERIFY((std::abs(modes[0].mass - 0.7) < 0.02 && !modes[0].ringAxis));
    }
    const Rotation centre = random.rotation();
    verifySums("one peak", functionOf(peakAt(centre, 1)));
    const std::vector<Mode> peak = OrientationSummary::of(functionOf(peakAt(centre, 1))).modes;
    QCOMPARE(peak.size(), 1U);
    QCOMPARE_LT(largestGap(peak[0].spread, Point::Constant(radians(1))), radians(0.03));
    // A normal distribution's top, against the group's volume.
    QCOMPARE_LT(std::abs(peak[0].density * std::pow(2 * kPi, 1.5) * peak[0].spread.prod() / (8 * kPi * kPi) - 1), 0.01);
    for (const double width : {1.0, 3.0}) {
      verifySums("ring", functionOf(ringAt(centre, width)));
      const std::vector<Mode> ring = OrientationSummary::of(functionOf(ringAt(centre, width))).modes;
      QCOMPARE(ring.size(), 1U);
      QCOMPARE_GT(std::abs(ring[0].ringAxis.value().dot(centre.col(2))), 0.9999);
      QCOMPARE_LT(std::abs(degrees(ring[0].spread[2]) / width - 1), 0.1);
    }
  }

  void trainedFieldsMatchThePlainQuadrature() {
    for (const Task& task : tasksWithOneAnswer()) {
      const Decision decision = decide(*loadPolicy(task.name).policy, observe(episodeScene(task, 7001)));
      for (const Choice* choice : {&decision.pick, &*decision.place}) {
        verifySums(task.name.c_str(), RotationFunction::at(*choice->field, Level::Fine, choice->position()),
                   choice->field->gripperOffset().linear());
      }
    }
  }

  void drawnSamplesHaveTheRightMassAtEveryWidth() {
    Random random(22);
    double worst = 0;
    for (int trial = 0; trial < 80; ++trial) {
      const Rotation centre =
          trial % 4 == 0 ? Rotation(turnY(kPi) * rotationFromVector(random.normalVector(0.05))) : random.rotation();
      const RotationFunction pair = functionOf(pairAt(centre, std::exp(random.uniform(0, 3))));
      const auto shareOf = [&](const RotationDistribution& distribution, int axis) {
        double share = 0;
        for (const DirectionMass& entry : directionsOf(distribution, axis))
          share += entry.mass * std::pow((1 - entry.direction.dot(centre.col(axis))) / 2, 4);
        return share;
      };
      const int axis = 1 + trial % 2;
      const RotationDistribution sampled = pair.sampled(1, 4, axis);
      const RotationDistribution converged = pair.converged();
      worst = std::max(worst, std::abs(sampled.logTotal - converged.logTotal));
      worst = std::max(worst, std::abs(shareOf(sampled, axis) / shareOf(converged, axis) - 1));
    }
    qInfo("worst gap %.1e", worst);
    QCOMPARE_LT(worst, 0.01);
  }

  void temperatureAndBandLimitDoWhatTheySay() {
    const Rotation centre = Random(23).rotation();
    const RotationFunction peak = functionOf(peakAt(centre, 2));
    QCOMPARE_LT(std::abs(degrees(modesOf(peak.converged(4)).at(0).spread[1]) - 4), 0.25);
    // It widens to 9°, unless the floor around it would rise first.
    QCOMPARE(functionOf(peakAt(centre, 5)).legibleTemperature(), 5.0);
    QVERIFY(peak.legibleTemperature() >= 7 && peak.converged(peak.legibleTemperature()).massAbove(10) > 0.5);
    const RotationFunction cut = RotationFunction::at(voxelOf(peakAt(centre, 2)), Level::Fine, Point::Zero(), 2);
    QCOMPARE_LT(std::abs(cut.scores({&centre, 1})[0] / peak.scores({&centre, 1})[0] - 35.0 / 455), 1e-5);
  }

  void eulerHeadsInventModesOnlyWhereAnglesAreCorrelated() {
    const Rotation one = rotationFromRollPitchYaw({0.4, 0.1, -0.5});
    const Rotation other = rotationFromRollPitchYaw({0.4 + kPi / 2, 0.1, -0.5 + kPi});
    QCOMPARE_LT(EulerHeads::of(functionOf(peakAt(one, 5)), 1).strayMass, 0.01);
    const EulerHeads heads = EulerHeads::of(functionOf(peakAt(one, 4) + peakAt(other, 4)), 1);
    // Two rolls and two yaws make four modes, of which two are false.
    const std::vector<Mode> modes = modesOf(heads.product);
    QCOMPARE(modes.size(), 4U);
    QCOMPARE_LT(std::abs(modes.back().mass - 0.25) + std::abs(heads.strayMass - 0.5), 0.02);
  }

  void binsAndTheCircleHaveModesToo() {
    Rows<float> logits = Rows<float>::Constant(1, 24, -INFINITY);
    logits(0, 5) = std::log(3.0F), logits(0, 17) = 0;
    const BinnedField bins(VoxelArray::of({}, logits), cubeRotations());
    const OrientationSummary summary = OrientationSummary::of(RotationFunction::at(bins, Level::Fine, Point::Zero()));
    QVERIFY(summary.modes.size() == 2 && summary.modes[0].gripper == cubeRotations()[5]);
    QCOMPARE_LT(std::abs(summary.modes[0].mass - 0.75) + std::abs(summary.modes[0].density - 18), 1e-4);
    QCOMPARE_LT(std::abs(summary.entropy + 0.75 * std::log(18) + 0.25 * std::log(6)), 1e-5);

    // exp(40 cos 2θ), whose integral is the Bessel function I₀(40).
    const StoredField circle(RotationGroup::so2(), {}, Rows<float>{{0, 0, 0, 0, 40 / std::numbers::sqrt2_v<float>}});
    const RotationDistribution turns = RotationFunction::at(circle, Level::Fine, Point::Zero()).converged();
    QCOMPARE_LT(std::abs(turns.logTotal - std::log(std::cyl_bessel_i(0, 40))), 1e-4);
    QCOMPARE(modesOf(turns).size(), 2U);
  }
};

const bool kOrientationTestRegistered = registerSuite<OrientationTest>(__FILE__);

}  // namespace fourtran

#include "orientation_test.moc"

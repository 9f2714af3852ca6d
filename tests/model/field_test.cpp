#include "model/base/random.h"
#include "model/field/binned_field.h"
#include "model/field/euler_field.h"
#include "model/field/pose_field.h"
#include "model/field/rotation_function.h"
#include "model/field/search.h"
#include "model/field/stored_field.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

class FieldTest : public QObject {
  Q_OBJECT

  static RotationDistribution distributionAt(const ActionField& field, const Point& position) {
    return RotationFunction::at(field, Level::Fine, position).converged();
  }

 private Q_SLOTS:
  void separatedSumsMatchTheDirectOnes() {
    for (const RotationGroup* group : {&RotationGroup::so3(), &RotationGroup::so2()}) {
      Random random(3);
      const Lattice lattice{Point::Zero(), {3, 5, 7}, 1};
      const Rows<float> coefficients = Rows<float>::NullaryExpr(lattice.cellCount(), group->coefficientCount(5),
                                                                [&] { return static_cast<float>(random.normal()); });
      const StoredField field(*group, lattice, coefficients);
      const std::vector<Point> centres = lattice.centresOf(field.support(Level::Fine));
      const auto summaries = field.summarise(Level::Fine, centres, 3);
      const Rows<double> direct =
          coefficients.cast<double>() * group->preciseBasis(field.grid(3).rotations(), 5).transpose();
      for (int cell = 0; cell < lattice.cellCount(); ++cell) {
        QCOMPARE_LT(std::abs(summaries[cell].logMarginal - std::log(direct.row(cell).array().exp().mean())), 1e-3);
        QCOMPARE_LT(direct.row(cell).maxCoeff() - direct(cell, summaries[cell].bestRotation), 1e-3);
      }
      QCOMPARE_LT(
          largestGap(field.scoresOnGrid(Level::Fine, centres[17], 3).cast<double>(), direct.row(17).transpose()), 1e-3);
    }
  }

  void hugeScoresSumToTheirBest() {
    Random random(5);
    const Lattice lattice{Point::Zero(), {4, 4, 4}, 1};
    for (const double scale : {1e4, 1e6, 1e8, 1e10, 1e13}) {
      const Rows<float> coefficients =
          Rows<float>::NullaryExpr(lattice.cellCount(), 35, [&] { return static_cast<float>(random.normal(scale)); });
      const StoredField field(RotationGroup::so3(), lattice, coefficients);
      const std::vector<Point> centres = lattice.centresOf(field.support(Level::Fine));
      const Rows<float> direct = field.scores(Level::Fine, centres, field.grid(4).rotations());
      for (const auto& [cell, summary] : std::views::enumerate(field.summarise(Level::Fine, centres, 4)))
        QCOMPARE_LT(std::abs(summary.logMarginal + std::log(4608) - direct.row(cell).maxCoeff()), 1e-4 * scale);
    }
  }

  void searchFindsPlantedPeaksBetweenCells() {
    Random random(4);
    for (int trial = 0; trial < 10; ++trial) {
      const bool planar = trial % 2 == 0;
      const auto plant = [&](double y, double height) {
        Point position = Point(0, y, 0) + random.normalVector(0.008);
        if (planar) position.z() = 0;
        return Action{position, planar ? turnZ(random.uniform(0, 2 * kPi)) : random.rotation(), height};
      };
      const std::vector planted{plant(0.06, 30), plant(-0.06, 29)};
      const PlantedField field(planar ? RotationGroup::so2() : RotationGroup::so3(), planted);
      const std::vector<Action> found = search(field, computeHeat(field));
      QCOMPARE_GE(found.size(), 2U);
      for (int rank = 0; rank < 2; ++rank) {
        VERIFY_POSE_NEAR(found[rank].pose(), planted[rank].pose(), 0.1, 0.1);
        QCOMPARE_LT(std::abs(found[rank].score - planted[rank].score), 0.01);
      }
      if (trial < 2) VERIFY_POSE_NEAR(searchExhaustively(field).front().pose(), planted[0].pose(), 0.1, 0.1);
    }
  }

  void searchTriesAnotherObjectThoughOneFillsTheLeaders() {
    const Action decoy{{0, 0, -0.085}, turnX(1), 20};
    const Action best{{0, 0, 0.1}, turnZ(2), 30};
    const PlantedField field(RotationGroup::so3(), {decoy, best});
    Heat heat{.lattice = field.lattice(Level::Coarse)};
    const Lattice aboutDecoy{decoy.position, Cell::Constant(4), 0.02};
    for (int cell = 0; cell < aboutDecoy.cellCount(); ++cell) {
      heat.leaders.push_back({aboutDecoy.centreOf(aboutDecoy.cellOf(cell)), decoy.rotation});
    }
    heat.leaders.push_back({best.position + Point(0.008, 0, 0), best.rotation});
    VERIFY_POSE_NEAR(search(field, heat).front().pose(), best.pose(), 0.5, 0.5);
  }

  void heatIsTheMarginalAndNotTheMaximum() {
    // Equal at their best rotations, but one cell is that good at every rotation.
    const Lattice lattice{Point::Zero(), {2, 1, 1}, 1};
    Rows<float> coefficients = Rows<float>::Zero(2, 3);
    coefficients(0, 0) = 2;
    coefficients(1, 2) = std::numbers::sqrt2_v<float>;
    const Heat heat = computeHeat(StoredField(RotationGroup::so2(), lattice, coefficients));
    // The mean of exp(2 cos θ) is the Bessel function I₀(2).
    const double expected = std::exp(2) / (std::exp(2) + std::cyl_bessel_i(0, 2));
    QCOMPARE_LT(std::abs(heat.probabilityAt({-0.5, 0, 0}) - expected), 1e-4);
    QCOMPARE_LT(std::abs(heat.probabilityAt({0.5, 0, 0}) - (1 - expected)), 1e-4);
  }

  void aPoorDraftIsTrustedLess() {
    const auto fieldOf = [](const Eigen::Vector4f& levels) {
      return StoredField(RotationGroup::so3(), {Point::Zero(), {4, 1, 1}, 1}, Rows<float>(levels));
    };
    const StoredField field = fieldOf({20, 20, 20, -9});
    // One falls short by more at each cell, and the other puts the top far too high.
    for (const StoredField& draft : {fieldOf({20, 13, 7, -10}), fieldOf({60, 20, 20, 0})}) {
      const Heat heat = computeHeat(field, Level::Coarse, 2, {}, &draft);
      QVERIFY(heat.drafted == std::vector({false, false, false, true}));
      QCOMPARE_LT(std::abs(heat.logProbability[2] + std::log(3)), 1e-3);
      QCOMPARE_LT(std::abs(logProbabilitiesOf(field, heat, std::array{3})[0] + 29 + std::log(3)), 1e-3);
    }
  }

  void binnedFieldIsSearchedOnItsOwnBins() {
    const Lattice lattice{Point::Zero(), {3, 4, 5}, 0.1};
    Rows<float> logits = Rows<float>::Zero(60, 24);
    logits(lattice.indexOf({1, 2, 3}), 5) = 8;
    const BinnedField field(VoxelArray::of(lattice, logits), cubeRotations());
    const Heat heat = computeHeat(field);
    const Action best = search(field, heat).front();
    QVERIFY(best.position == heat.lattice.centreOf({1, 2, 3}));
    QVERIFY(best.rotation == cubeRotations()[5]);
    QCOMPARE_LT(std::abs(heat.probabilityAt(best.position) - (std::exp(8) + 23) / (std::exp(8) + 24 * 60 - 1)), 1e-5);
    QCOMPARE_LT(std::abs(distributionAt(field, best.position).probabilities[5] - std::exp(8) / (std::exp(8) + 23)),
                1e-5);
  }

  void scanIsWithinAHundredthOfANatOfDoublePrecision() {
    Random random(5);
    const Lattice lattice{Point::Zero(), {8, 10, 12}, 1};
    for (const double scale : {0.1, 1.0}) {
      const Rows<float> coefficients =
          Rows<float>::NullaryExpr(lattice.cellCount(), 165, [&] { return static_cast<float>(random.normal(scale)); });
      const StoredField field(RotationGroup::so3(), lattice, coefficients);
      QCOMPARE(field.grid(4).size(), 4608);
      const auto summaries = field.summarise(Level::Fine, lattice.centresOf(field.support(Level::Fine)), 4);
      const Rows<double> direct =
          coefficients.cast<double>() * field.group().preciseBasis(field.grid(4).rotations(), 4).transpose();
      double worst = 0;
      for (int cell = 0; cell < lattice.cellCount(); ++cell) {
        const double error = std::abs(summaries[cell].logMarginal - std::log(direct.row(cell).array().exp().mean()));
        QCOMPARE_LT(error, 0.01);
        worst = std::max(worst, error);
      }
      qInfo("at scale %g, the worst voxel is off by %.1e nat", scale, worst);
    }
  }

  void storedFieldIsInterpolatedButActsAtCentres() {
    const Lattice lattice{Point::Zero(), {2, 3, 4}, 0.01};
    const Rotation peak = rotationFromVector({0.4, -1.1, 2});
    Rows<float> coefficients = Rows<float>::Zero(24, 35);
    coefficients.row(lattice.indexOf({1, 1, 2})) = RotationGroup::so3().basis({&peak, 1}, 2);
    const StoredField field(RotationGroup::so3(), lattice, coefficients);
    const Point between = lattice.centreOf({1, 1, 2}) + Point(-0.0025, 0, 0.005);
    QCOMPARE_LT(std::abs(field.scores(Level::Fine, {&between, 1}, {&peak, 1})(0, 0) - 35 * 0.75 * 0.5), 1e-4);
    VERIFY_POSE_NEAR(search(field, computeHeat(field)).front().pose(), poseOf(lattice.centreOf({1, 1, 2}), peak), 1e-9,
                     0.05);
  }

  void eulerHeadsMultiplyAndScoreTheirOwnBins() {
    Random random(6);
    const Lattice lattice{Point::Zero(), {2, 3, 4}, 0.1};
    const auto noise = [&] { return static_cast<float>(random.normal()); };
    const Rows<float> positions = Rows<float>::NullaryExpr(24, 1, noise);
    Rows<float> heads = Rows<float>::NullaryExpr(3, 12, noise);
    // A second angle of 150°, which is beyond the usual range of pitch.
    heads(0, 7) = heads(1, 11) = heads(2, 2) = 6;
    const EulerField field(VoxelArray::of(lattice, positions), heads);
    const Heat heat = computeHeat(field);
    const Action best = search(field, heat).front();
    QCOMPARE_LT(radiansBetween(best.rotation, turnZ(radians(-120)) * turnY(radians(150)) * turnX(radians(30))), 1e-6);
    QCOMPARE_LT(
        std::abs(heat.probabilityAt(best.position) - std::exp(positions.maxCoeff()) / positions.array().exp().sum()),
        1e-5);
    QCOMPARE_LT(
        std::abs(field.scores(Level::Fine, {&best.position, 1}, {&best.rotation, 1})(0, 0) - positions.maxCoeff() - 18),
        1e-4);
    const double product = std::exp(18) / heads.array().exp().rowwise().sum().prod();
    QCOMPARE_LT(std::abs(distributionAt(field, best.position).probabilities.maxCoeff() - product), 1e-3);
  }

  void barePosesKeepTheirExactPlaceAndHoldAllTheProbability() {
    const std::vector<Action> poses{{{0.0123, 0, 0.1}, turnX(1), 0}, {{2.5, -0.0456, 0.2}, turnY(2), std::log(3.0)}};
    const PoseField field(poses, Lattice::standard());
    const Heat heat = computeHeat(field);
    VERIFY_POSE_NEAR(search(field, heat).front().pose(), poses[1].pose(), 1e-9, 1e-6);
    QVERIFY(heat.lattice.bounds().contains(poses[1].position));
    QCOMPARE_LT(std::abs(heat.probabilityAt(poses[0].position) - 0.25), 1e-6);
    QCOMPARE(distributionAt(field, poses[0].position).probabilities[0], 1.0F);
    QVERIFY(RotationFunction::at(field, Level::Fine, Point(0, 0.3, 0.3)).state() == RotationFunction::State::RuledOut);
  }
};

const bool kFieldTestRegistered = registerSuite<FieldTest>(__FILE__);

}  // namespace fourtran

#include "field_test.moc"

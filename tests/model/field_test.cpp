#include "model/base/random.h"
#include "model/field/rotation_distribution.h"
#include "model/field/search.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

/// Logits on the cube's rotations, with no coefficients behind them: rotation 5 at cell (1, 2, 3) stands out.
class BinnedField final : public ActionField {
 public:
  const RotationGroup& group() const override { return RotationGroup::so3(); }
  Lattice lattice(Level /*level*/) const override { return {Point::Zero(), {3, 4, 5}, 0.1}; }
  bool continuous() const override { return false; }
  const RotationGrid& grid(int /*side*/) const override { return bins_; }

  Rows<float> scores(Level level, Points positions, Rotations rotations) const override {
    return Rows<float>::NullaryExpr(countOf(positions), countOf(rotations), [&](Eigen::Index row, Eigen::Index column) {
      return lattice(level).nearestCell(positions[row]) == Cell(1, 2, 3) && rotations[column] == bins_.rotations()[5]
                 ? 8.0F
                 : 0.0F;
    });
  }

 private:
  RotationGrid bins_{cubeRotations(), std::vector(24, 1.0 / 24), 1};
};

class FieldTest : public QObject {
  Q_OBJECT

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
      QCOMPARE_LT(largestGap(field.scoresOnGrid(Level::Fine, centres[17], 3, Rotation::Identity()).cast<double>(),
                             direct.row(17).transpose()),
                  1e-3);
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

  void binnedFieldIsSearchedOnItsOwnBins() {
    const BinnedField field;
    const Heat heat = computeHeat(field);
    const Action best = search(field, heat).front();
    QVERIFY(best.position == heat.lattice.centreOf({1, 2, 3}));
    QVERIFY(best.rotation == cubeRotations()[5]);
    QCOMPARE_LT(std::abs(heat.probabilityAt(best.position) - (std::exp(8) + 23) / (std::exp(8) + 24 * 60 - 1)), 1e-5);
    QCOMPARE_LT(std::abs(distributionAt(field, best.position).probabilities[5] - std::exp(8) / (std::exp(8) + 23)),
                1e-5);
  }

  void softeningRaisesTheTemperatureOfSharpPeaksOnly() {
    const auto temperatureAt = [](double height) {
      return softenedDistributionAt(PlantedField(RotationGroup::so3(), {{.score = height}}), Point::Zero(), 400)
          .temperature;
    };
    QCOMPARE(temperatureAt(2), 1.0);
    QCOMPARE_GE(temperatureAt(100), 10.0);
  }
};

const bool kFieldTestRegistered = registerSuite<FieldTest>(__FILE__);

}  // namespace fourtran

#include "field_test.moc"

#include <QPainter>

#include "model/field/binned_field.h"
#include "render/legend.h"
#include "render/rotation_map.h"
#include "tests/support/planted.h"
#include "tests/support/suite.h"

namespace fourtran {

class MapTest : public QObject {
  Q_OBJECT

  /// The map's coloured pixels, which on the grey theme are its dots.
  struct Ink {
    QPointF centre;
    Color color = Color::Zero();
    int pixels = 0;
  };

  static QRectF area() { return {0, 0, 800, RotationMap::heightFor(800)}; }

  static Ink inkOf(const ActionField& field, const QRect& within = {0, 0, 800, 420}) {
    QImage image(area().size().toSize(), QImage::Format_RGB32);
    image.fill(Qt::black);
    QPainter painter(&image);
    RotationMap::of(distributionAt(field, Point::Zero())).paint(painter, area(), Theme::dark());
    Ink ink;
    for (int y = within.top(); y <= within.bottom(); ++y) {
      for (int x = within.left(); x <= within.right(); ++x) {
        const Color color = toColor(image.pixelColor(x, y));
        if (color.maxCoeff() - color.minCoeff() < 0.25F) continue;
        ink = {ink.centre + QPointF(x + 0.5, y + 0.5), ink.color + color, ink.pixels + 1};
      }
    }
    return {ink.centre / std::max(1, ink.pixels), ink.color / std::max(1, ink.pixels), ink.pixels};
  }

 private Q_SLOTS:
  void projectionMatchesTheTextbook() {
    const QPointF middle = RotationMap::positionOf(-Point::UnitZ(), area());
    const double halfHeight = middle.y() - RotationMap::positionOf(Point::UnitY(), area()).y();
    // At latitude 30° Mollweide's auxiliary angle is 23.8268°, and at longitude 90° x is half of the widest.
    const QPointF at = (RotationMap::positionOf({std::cos(kPi / 6), 0.5, 0}, area()) - middle) / halfHeight;
    QCOMPARE_LT(std::abs(at.x() - std::cos(radians(23.8268))), 1e-4);
    QCOMPARE_LT(std::abs(at.y() + std::sin(radians(23.8268))), 1e-4);
  }

  void plantedPeakIsDrawnAtItsDirectionInItsHue() {
    for (const double twist : {0.0, 2.0, -1.5}) {
      const Rotation gripper = turnY(kPi) * rotationFromVector({0.3, -0.7, 0}) * turnZ(twist);
      QCOMPARE_LT(std::abs(twistOf(gripper) - twist), 1e-9);
      const Ink ink = inkOf(PlantedField(RotationGroup::so3(), {{Point::Zero(), gripper, 16}}));
      QCOMPARE_GT(ink.pixels, 300);
      QCOMPARE_LT(QLineF(ink.centre, RotationMap::positionOf(gripper.col(2), area())).length(), 4.0);
      QCOMPARE_LT(largestGap(ink.color, twistColor(twist)), 0.1);
    }
  }

  void areaFollowsProbability() {
    const PlantedField field(RotationGroup::so3(),
                             {{Point::Zero(), turnY(kPi / 2), 12}, {Point::Zero(), turnY(-kPi / 2), 11}});
    const RotationDistribution distribution = distributionAt(field, Point::Zero());
    double right = 0;
    for (int index = 0; index < distribution.grid->size(); ++index) {
      if (distribution.grid->rotations()[index](0, 2) > 0) right += distribution.probabilities[index];
    }
    QCOMPARE_GT(right, 0.65);
    QCOMPARE_LT(std::abs(static_cast<double>(inkOf(field, {400, 0, 400, 420}).pixels) / inkOf(field).pixels - right),
                0.05);
  }

  void binsThatShareADirectionShareADot() {
    // Each direction of the cube has four twists.
    Rows<float> logits = Rows<float>::Constant(1, 24, -INFINITY);
    const std::vector<Rotation> bins = cubeRotations();
    const Rotation down = turnY(kPi).array().round();
    logits(0, nearestBin(bins, down * turnZ(kPi / 2))) = std::log(3.0F);
    logits(0, nearestBin(bins, down * turnZ(kPi))) = 0;
    const BinnedField field(VoxelArray::of({}, logits), bins);
    const std::vector<MapDot> dots = dotsOf(distributionAt(field, Point::Zero()));
    QCOMPARE(dots.size(), 6U);
    const MapDot dot = std::ranges::max(dots, {}, &MapDot::mass);
    QCOMPARE_LT(std::abs(dot.twist - kPi / 2) + std::abs(dot.slices[0] - 0.75) + std::abs(dot.slices[2] - 0.25), 1e-5);
    QCOMPARE_LT(QLineF(inkOf(field).centre, RotationMap::positionOf(-Point::UnitZ(), area())).length(), 2.0);
  }

  void flatFieldHasNoDots() { QCOMPARE(inkOf(PlantedField(RotationGroup::so3(), {})).pixels, 0); }

  void smallProbabilitiesAreReadable() {
    QCOMPARE(probabilityText(0.314), "0.31");
    QCOMPARE(probabilityText(2.46e-12), "2.5×10⁻¹²");
  }
};

const bool kMapTestRegistered = registerSuite<MapTest>(__FILE__);

}  // namespace fourtran

#include "map_test.moc"

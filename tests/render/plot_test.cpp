#include <set>

#include "model/base/random.h"
#include "model/field/binned_field.h"
#include "render/plots/ball_plot.h"
#include "render/plots/pole_figures.h"
#include "render/plots/rotation_map.h"
#include "render/plots/spectrum_plots.h"
#include "tests/support/orientations.h"
#include "tests/support/suite.h"

namespace fourtran {

/// The pixels of the plots.
class PlotTest : public QObject {
  Q_OBJECT

  static constexpr double kWidth = 400;
  static constexpr double kZoom = 5;

  struct Ink {
    QPointF centre;
    Color color = Color::Zero();
    /// In pixels, with each at the edge counted by how much of it is covered.
    double area = 0;
  };

  static Portrait portraitOf(const Eigen::VectorXf& coefficients, int axis = 2) {
    return {RotationFunction::at(voxelOf(coefficients), Level::Fine, Point::Zero()), axis};
  }

  /// Only the data: everything else is drawn in no colour.
  static QImage imageOf(const Plot& plot, double peak = 0) {
    QImage image((kZoom * QSizeF(kWidth, plot.heightFor(kWidth))).toSize(), QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    PlotStyle style{.peak = peak};
    style.theme.line = style.theme.faintText = style.theme.well = QColor(0, 0, 0, 0);
    style.theme.text = QColor(255, 255, 255, 0);
    QPainter painter(&image);
    painter.scale(kZoom, kZoom);
    plot.paint(painter, kWidth, style);
    return image;
  }

  static Ink inkNear(const QImage& image, const QPointF& point, double reach) {
    const QRect within =
        QRectF(kZoom * (point - QPointF(reach, reach)), kZoom * QSizeF(2 * reach, 2 * reach)).toRect() & image.rect();
    Ink ink;
    for (int y = within.top(); y <= within.bottom(); ++y) {
      for (int x = within.left(); x <= within.right(); ++x) {
        const QColor color = image.pixelColor(x, y);
        ink = {ink.centre + color.alphaF() * QPointF(x + 0.5, y + 0.5), ink.color + color.alphaF() * toColor(color),
               ink.area + color.alphaF()};
      }
    }
    return {ink.centre / (kZoom * ink.area), ink.color / ink.area, ink.area};
  }

  /// The pixel's density as a share of the scale's top.
  static double levelAt(const QImage& image, const QPointF& point) {
    const Color color = toColor(image.pixelColor((kZoom * point).toPoint()));
    const auto gap = [&](int step) {
      return (std::min(1.0F, 6e-3F * static_cast<float>(step)) * heatColor(step / 1000.0) - color).norm();
    };
    return std::pow(std::ranges::min(std::views::iota(0, 1001), {}, gap) / 1000.0, 2);
  }

  static Rotation tilted(double twist) { return turnY(kPi) * rotationFromVector({0.3, -0.9, 0}) * turnZ(twist); }

 private Q_SLOTS:
  void projectionMatchesTheTextbook() {
    const QPointF middle = RotationMap::positionOf(-Point::UnitZ(), kWidth);
    const double halfHeight = middle.y() - RotationMap::positionOf(Point::UnitY(), kWidth).y();
    // At latitude 30° Mollweide's auxiliary angle is 23.8268°, and at longitude 90° x is half of the widest.
    const QPointF at = (RotationMap::positionOf({std::cos(kPi / 6), 0.5, 0}, kWidth) - middle) / halfHeight;
    QCOMPARE_LT(std::abs(at.x() - std::cos(radians(23.8268))), 1e-4);
    QCOMPARE_LT(std::abs(at.y() + std::sin(radians(23.8268))), 1e-4);
  }

  void peakIsOnTheMapAtItsDirectionInItsHue() {
    for (const auto& [twist, width, axis] :
         {std::tuple{0.0, 1.0, 2}, {2.0, 9.0, 2}, {-1.5, 4.0, 2}, {1.0, 9.0, 0}, {2.5, 1.0, 1}}) {
      const Rotation gripper = tilted(twist) * axisFrame(axis).transpose();
      QCOMPARE_LT(std::abs(twistOf(gripper, axis) - twist), 1e-9);
      const RotationMap map(portraitOf(peakAt(gripper, width), axis));
      const QPointF place = RotationMap::positionOf(gripper.col(axis), kWidth);
      const Ink ink = inkNear(imageOf(map), place, 40);
      QCOMPARE_LT(QLineF(ink.centre, place).length(), 1.5);
      QCOMPARE_LT(largestGap(ink.color, twistColor(twist)), 0.1);
      QCOMPARE_LT(degrees(radiansBetween(map.rotationAt(place, kWidth, {}).value(), gripper)), std::max(2.0, width));
    }
  }

  void areaOnTheMapIsMass() {
    for (const double width : {1.0, 2.0, 9.0}) {
      const Rotation centre = turnY(kPi / 2) * rotationFromVector({0.1, 0.07, 0.4});
      const Eigen::VectorXf pair = pairAt(centre, width);
      const QImage image = imageOf(RotationMap(portraitOf(pair)));
      const double heavy = inkNear(image, RotationMap::positionOf(centre.col(2), kWidth), 45).area;
      const double light = inkNear(image, RotationMap::positionOf(-centre.col(2), kWidth), 45).area;
      const std::vector<double> masses = plainSums(pair, {centre, centre * turnX(kPi)}).masses;
      qInfo("%.0f° wide: %.4f of the ink, and %.4f of the mass", width, light / (light + heavy), masses[1]);
      QCOMPARE_LT(std::abs(light / (light + heavy) / masses[1] - 1), 0.01);
    }
  }

  void ringIsAPieOfEveryHueAndABand() {
    const Eigen::VectorXf ring = ringAt(turnY(kPi), 1);
    const QImage pie = imageOf(RotationMap(portraitOf(ring)));
    const QPointF middle = RotationMap::positionOf(-Point::UnitZ(), kWidth);
    std::set<int> hues;
    for (int step = 0; step < 40; ++step) {
      const QColor color = pie.pixelColor(
          (kZoom * (middle + 3 * QPointF(std::cos(step * kPi / 20), std::sin(step * kPi / 20)))).toPoint());
      QCOMPARE(color.alpha(), 255);
      hues.insert(color.hue() / 90);
    }
    QCOMPARE(hues.size(), 4U);
    const QImage poles = imageOf(PoleFigures(portraitOf(ring)));
    const QImage ball = imageOf(BallPlot(portraitOf(ring)));
    for (int step = 0; step < 12; ++step) {
      const Rotation gripper = turnY(kPi) * turnZ(0.5 * step);
      // A great circle, blurred by 6°, against the pole that the z axis points to.
      const Point nearRim = (gripper.col(0) + Point(0, 0, 0.04)).normalized();
      QCOMPARE_LT(std::abs(levelAt(poles, PoleFigures::positionOf(nearRim, 0, kWidth)) -
                           0.93 * radians(6) / std::sqrt(2 * kPi)),
                  0.008);
      QCOMPARE_GT(levelAt(ball, BallPlot(portraitOf(ring)).placesOf(gripper, kWidth, {}).front()), 0.6);
    }
  }

  void polesAndBallShowBothModesInProportion() {
    const Rotation centre = tilted(0.8);
    const Rotation other = centre * turnX(kPi);
    const PoleFigures poles(portraitOf(pairAt(centre, 1)));
    const QImage image = imageOf(poles);
    const auto levelOf = [&](const Rotation& gripper, int axis) {
      return levelAt(image, poles.placesOf(gripper, kWidth, {})[axis]);
    };
    // The two share their x axis.
    QCOMPARE_GT(levelOf(centre, 0), 0.98);
    for (const int axis : {1, 2}) {
      QCOMPARE_LT(std::abs(levelOf(other, axis) / (levelOf(centre, axis) + levelOf(other, axis)) - 0.3), 0.005);
      QCOMPARE_LT(
          degrees(radiansBetween(poles.rotationAt(poles.placesOf(other, kWidth, {})[axis], kWidth, {}).value(), other)),
          2.0);
    }
    const BallPlot ball(portraitOf(pairAt(centre, 3)));
    const auto placeOf = [&](const Rotation& gripper) { return ball.placesOf(gripper, kWidth, {}).front(); };
    QCOMPARE_LT(QLineF(placeOf(turnY(kPi)), placeOf(turnZ(2) * turnY(kPi))).dx(), 1e-9);
    QCOMPARE_LT(std::abs(levelAt(imageOf(ball), placeOf(other)) / levelAt(imageOf(ball), placeOf(centre)) - 3.0 / 7),
                0.1);
    QCOMPARE_LT(degrees(radiansBetween(ball.rotationAt(placeOf(other), kWidth, {}).value(), other)), 4.0);
  }

  void flatIsOneColourEverywhere() {
    const Portrait flat = portraitOf(Eigen::VectorXf::Zero(455));
    QCOMPARE(inkNear(imageOf(RotationMap(flat)), {200, 100}, 90).area, 0.0);
    const QImage poles = imageOf(PoleFigures(flat));
    Random random(41);
    for (int trial = 0; trial < 60; ++trial) {
      const Point direction = trial == 0 ? Point::UnitZ() : Point(random.normalVector().normalized());
      if (std::abs(direction.z()) > 0.05)
        QCOMPARE_LT(std::abs(levelAt(poles, PoleFigures::positionOf(direction, trial % 3, kWidth)) - 0.5), 0.02);
    }
    QCOMPARE_LT(largestGap(inkNear(imageOf(BallPlot(flat)), {200, 150}, 100).color, heatColor(std::sqrt(0.5))), 0.01F);
    QCOMPARE(inkNear(imageOf(PowerPlot(flat)), {200, 80}, 200).area, 0.0);
  }

  void spectrumShowsTheCoefficients() {
    Eigen::VectorXf coefficients = Eigen::VectorXf::Zero(84);
    coefficients[wignerOffset(2) + 1 * 5 + 3] = -2;
    coefficients[wignerOffset(3)] = 1;
    const BlockPlot blocks(portraitOf(coefficients));
    const QRectF frame = blocks.framesFor(kWidth)[2];
    const QColor entry =
        imageOf(blocks).pixelColor((kZoom * (frame.topLeft() + frame.width() / 5 * QPointF(3.5, 1.5))).toPoint());
    QCOMPARE_LT(largestGap(toColor(entry), signedColor(-1, Theme::dark())), 0.01F);
    const PowerPlot power(portraitOf(coefficients));
    const QImage bars = imageOf(power);
    const auto barOf = [&](double left) {
      return inkNear(bars, {left, 42}, 42).area + inkNear(bars, {left, 126}, 42).area;
    };
    QCOMPARE_LT(std::abs(barOf(354) / barOf(266) - 0.25), 0.0025);
    // A scale that is shared with a higher plot.
    QCOMPARE_LT(std::abs(inkNear(imageOf(power, 8), {200, 80}, 200).area / inkNear(bars, {200, 80}, 200).area - 0.5),
                0.005);
  }

  void binsThatShareADirectionShareADot() {
    // Each direction of the cube has four twists.
    Rows<float> logits = Rows<float>::Constant(1, 24, -INFINITY);
    const std::vector<Rotation> bins = cubeRotations();
    const Rotation down = turnY(kPi).array().round();
    logits(0, nearestBin(bins, down * turnZ(kPi / 2))) = std::log(3.0F);
    logits(0, nearestBin(bins, down * turnZ(kPi))) = 0;
    const BinnedField field(VoxelArray::of({}, logits), bins);
    const Portrait portrait{RotationFunction::at(field, Level::Fine, Point::Zero())};
    const std::vector<DirectionMass> dots = directionsOf(portrait.function.converged(), 2);
    QCOMPARE(dots.size(), 6U);
    const DirectionMass dot = std::ranges::max(dots, {}, &DirectionMass::mass);
    QCOMPARE_LT(std::abs(dot.twist - kPi / 2) + std::abs(dot.slices[0] - 0.75) + std::abs(dot.slices[2] - 0.25), 1e-5);
    const QPointF middle = RotationMap::positionOf(-Point::UnitZ(), kWidth);
    QCOMPARE_LT(QLineF(inkNear(imageOf(RotationMap(portrait)), middle, 60).centre, middle).length(), 0.5);
  }

  void safeHuesStayApartWithoutRedOrGreenCones() {
    // Machado, Oliveira and Fernandes (2009), for protanopia and deuteranopia, on linear RGB.
    const Eigen::Matrix3f protan{
        {0.152286F, 1.052583F, -0.204868F}, {0.114503F, 0.786281F, 0.099216F}, {-0.003882F, -0.048116F, 1.051998F}};
    const Eigen::Matrix3f deutan{
        {0.367322F, 0.860646F, -0.227968F}, {0.280085F, 0.672501F, 0.047413F}, {-0.011820F, 0.042940F, 0.968881F}};
    const auto closest = [](const Eigen::Matrix3f& eye, Hues hues) {
      const auto seen = [&](int step) {
        return Color((eye * twistColor(step * kPi / 12, hues).array().pow(2.2F).matrix()).array().max(0).pow(1 / 2.2F));
      };
      float least = 1;
      for (int step = 0; step < 24; ++step) {
        for (int apart = 3; apart <= 12; ++apart) least = std::min(least, (seen(step) - seen(step + apart)).norm());
      }
      return least;
    };
    for (const Eigen::Matrix3f& eye : {protan, deutan})
      QVERIFY(closest(eye, Hues::ColorBlindSafe) > 0.15F && closest(eye, Hues::Wheel) < 0.1F);
  }

  void numbersAreReadable() {
    QCOMPARE(numberText(0.314), "0.31");
    QCOMPARE(numberText(2.46e-12), "2.5×10⁻¹²");
    QCOMPARE(numberText(-51234), "−5.1×10⁴");
    QCOMPARE(percentText(0.9997), "99.97%");
  }
};

const bool kPlotTestRegistered = registerSuite<PlotTest>(__FILE__);

}  // namespace fourtran

#include "plot_test.moc"

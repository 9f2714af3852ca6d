#include "render/plots/pole_figures.h"

#include <QPainterPath>

#include "model/base/parallel.h"

namespace fourtran {
namespace {

constexpr int kDiscPixels = 64;
constexpr double kPoleBlur = radians(6);

QRectF discFor(int axis, bool lower, double width) {
  const double pitch = (width - 34) / 3;
  return {38 + axis * pitch, 30 + (lower ? pitch : 0), pitch - 6, pitch - 6};
}

/// Lambert's projection, row by row. Beyond the disc it runs on into the other hemisphere.
Eigen::Matrix3Xf pixelDirections() {
  Eigen::Matrix3Xf directions(3, 2 * kDiscPixels * kDiscPixels);
  for (int pixel = 0; pixel < directions.cols(); ++pixel) {
    const Eigen::Array2i at(pixel % kDiscPixels, kDiscPixels - 1 - pixel / kDiscPixels % kDiscPixels);
    const Eigen::Vector2f flat = (at.cast<float>() + 0.5F) * (2.0F / kDiscPixels) - 1;
    const float height = 1 - flat.squaredNorm();
    directions.col(pixel) << flat * std::sqrt(1 + height), pixel < kDiscPixels * kDiscPixels ? height : -height;
  }
  return directions;
}

}  // namespace

PoleFigures::PoleFigures(const Portrait& portrait)
    : OrientationPlot(portrait,
                      QString("Where each of the gripper's axes points, seen from above, with x to the right. ") +
                          (portrait.function.bins() ? "Area: probability." : "Equal areas, blurred by 6°."),
                      false),
      temperature_(portrait.temperature) {
  static const SphereBlur blur(pixelDirections(), kPoleBlur);
  parallelChunks(3, 1, [&](int axis, int) {
    marginals_[axis] = directionsOf(portrait.function.sampled(temperature_, 8, axis), axis);
    if (!portrait.function.bins()) densities_[axis] = blur.of(marginals_[axis]).density;
  });
  for (int axis = 0; axis < 3; ++axis) {
    const float heaviest = std::ranges::max(marginals_[axis], {}, &DirectionMass::mass).mass;
    peak_ = std::max<double>(peak_, portrait.function.bins() ? heaviest : std::max(2.0F, densities_[axis].maxCoeff()));
  }
}

QPointF PoleFigures::positionOf(const Eigen::Vector3d& direction, int axis, double width) {
  const QRectF disc = discFor(axis, direction.z() < -1e-9, width);
  return disc.center() +
         disc.width() / 2 / std::sqrt(1 + std::abs(direction.z())) * QPointF(direction.x(), -direction.y());
}

std::vector<QPointF> PoleFigures::placesOf(const Rotation& gripper, double width, const PlotStyle& /*style*/) const {
  return {positionOf(gripper.col(0), 0, width), positionOf(gripper.col(1), 1, width),
          positionOf(gripper.col(2), 2, width)};
}

std::optional<Rotation> PoleFigures::rotationAt(const QPointF& point, double width, const PlotStyle& /*style*/) const {
  std::optional<Rotation> nearest;
  double reach = width / 50;
  for (int axis = 0; axis < 3; ++axis) {
    for (const DirectionMass& entry : marginals_[axis]) {
      const double distance = QLineF(positionOf(entry.direction, axis, width), point).length();
      if (distance < reach) reach = distance, nearest = entry.gripper;
    }
  }
  return nearest;
}

PlotTable PoleFigures::numbers() const {
  PlotTable table{{"gripper_axis", "x", "y", "z", "probability", "temperature"}};
  for (int axis = 0; axis < 3; ++axis) {
    for (const DirectionMass& entry : marginals_[axis]) {
      table.names << QString("xyz"[axis]);
      table.rows.push_back({entry.direction.x(), entry.direction.y(), entry.direction.z(), entry.mass, temperature_});
    }
  }
  return table;
}

double PoleFigures::bodyHeight(double width) const {
  return discFor(0, true, width).bottom() + kKeyHeight - 8;
}

void PoleFigures::paintBins(QPainter& painter, double width, const PlotStyle& style) const {
  painter.setPen(Qt::NoPen);
  painter.setBrush(densityColor(0.8, style));
  for (int axis = 0; axis < 3; ++axis) {
    for (const DirectionMass& entry : marginals_[axis]) {
      const double radius = width / 80 * std::sqrt(entry.mass / std::max(style.peak, peak_));
      if (radius > 0.25) painter.drawEllipse(positionOf(entry.direction, axis, width), radius, radius);
    }
  }
}

void PoleFigures::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const double top = std::max(style.peak, peak_);
  const bool ofBins = densities_[0].size() == 0;
  std::array<QRgb, 256> palette{};
  for (int level = 0; level < 256; ++level) palette[level] = densityColor(level / 255.0, style).rgb();
  for (int figure = 0; figure < 6; ++figure) {
    const int axis = figure % 3;
    const QRectF disc = discFor(axis, figure >= 3, width);
    if (!ofBins) {
      QImage image(kDiscPixels, kDiscPixels, QImage::Format_RGB32);
      const auto densities =
          densities_[axis].segment(figure < 3 ? 0 : densities_[axis].size() / 2, densities_[axis].size() / 2);
      std::ranges::transform(densities, reinterpret_cast<QRgb*>(image.bits()),
                             [&](float density) { return palette[qRound(255 * std::sqrt(density / top))]; });
      QPainterPath circle;
      circle.addEllipse(disc);
      painter.save();
      painter.setClipPath(circle);
      painter.drawImage(disc, image);
      painter.restore();
    }
    painter.setPen(QPen(style.theme.line, 1.2));
    painter.setBrush(ofBins ? QBrush(style.theme.well) : QBrush());
    painter.drawEllipse(disc);
    if (figure < 3) paintLabel(painter, {disc.center().x(), 9}, axisText(axis), style.theme.faintText);
    if (axis == 0) paintLabel(painter, {17, disc.center().y()}, figure < 3 ? "up" : "down", style.theme.faintText);
  }
  const double keyTop = discFor(0, true, width).bottom();
  ofBins ? paintBins(painter, width, style) : paintDensityKey(painter, width, keyTop, top, style);
  paintMarks(painter, width, keyTop, style);
}

}  // namespace fourtran

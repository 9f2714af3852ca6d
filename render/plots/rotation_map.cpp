#include "render/plots/rotation_map.h"

#include "model/base/statistics.h"

namespace fourtran {
namespace {

QRectF ellipseFor(double width) {
  return {20, 16, width - 40, (width - 40) / 2};
}

QPointF mollweide(double longitude, double latitude, const QRectF& ellipse) {
  // Newton's method on 2θ + sin 2θ = π sin(latitude), which is flat at the poles.
  double doubled = 2 * latitude;
  for (int iteration = 0; iteration < 30 && std::abs(latitude) < kPi / 2 - 1e-6; ++iteration) {
    const double step = (doubled + std::sin(doubled) - kPi * std::sin(latitude)) / (1 + std::cos(doubled));
    doubled = std::clamp(doubled - step, -kPi + 1e-4, kPi - 1e-4);
    if (std::abs(step) < 1e-5) break;
  }
  return ellipse.center() + QPointF(ellipse.width() / 2 * longitude / kPi * std::cos(doubled / 2),
                                    -ellipse.height() / 2 * std::sin(doubled / 2));
}

void paintGraticule(QPainter& painter, const QRectF& ellipse, const Theme& theme) {
  painter.setPen(QPen(theme.line, 1));
  painter.setBrush(theme.well);
  painter.drawEllipse(ellipse);
  painter.setBrush(Qt::NoBrush);
  for (int meridian = 1; meridian < 4; ++meridian) {
    const double inset = ellipse.width() * meridian / 8;
    painter.drawEllipse(ellipse.adjusted(inset, 0, -inset, 0));
  }
  painter.drawLine(mollweide(0, -kPi / 2, ellipse), mollweide(0, kPi / 2, ellipse));
  for (const double latitude : {-kPi / 4, 0.0, kPi / 4}) {
    painter.drawLine(mollweide(-kPi, latitude, ellipse), mollweide(kPi, latitude, ellipse));
  }
}

void paintDirections(QPainter& painter, const QRectF& ellipse, const Theme& theme) {
  const auto label = [&](double longitude, double latitude, const QPointF& offset, const QString& text) {
    paintLabel(painter, mollweide(radians(longitude), radians(latitude), ellipse) + offset, text, theme.faintText);
  };
  label(0, 90, {0, -9}, "+y");
  label(0, -90, {0, 9}, "−y");
  label(90, 0, {10, 9}, "+x");
  label(-90, 0, {-10, 9}, "−x");
  label(180, 0, {11, 0}, "up");
  label(-180, 0, {-11, 0}, "up");
}

QColor hueOfSlice(const DirectionMass& dot, int slice, const PlotStyle& style) {
  const Color hue = twistColor(dot.twist + 2 * kPi * slice / DirectionMass::kSlices, style.hues);
  return toQColor(style.stale ? washedOut(hue) : hue);
}

/// Calls `draw(slice, start, span)`, in Qt's sixteenths of a degree, for each slice after the first that would show.
template <class Draw>
void forOtherSlices(const DirectionMass& dot, double radius, Draw draw) {
  constexpr double kSmallestSlice = 0.5;
  constexpr int kFullTurn = 360 * 16;
  double start = dot.slices[0] / dot.mass / 2;
  for (int slice = 1; slice < DirectionMass::kSlices; ++slice) {
    const double share = dot.slices[slice] / dot.mass;
    if (share * radius * radius >= kSmallestSlice) draw(slice, qRound(kFullTurn * start), qRound(kFullTurn * share));
    start += share;
  }
}

QRectF discAt(const QPointF& centre, double radius) {
  return {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

void paintDot(QPainter& painter, const QPointF& centre, double radius, const DirectionMass& dot,
              const PlotStyle& style) {
  // The first slice is what the others leave of the disc.
  painter.setBrush(hueOfSlice(dot, 0, style));
  painter.drawEllipse(discAt(centre, radius));
  forOtherSlices(dot, radius, [&](int slice, int start, int span) {
    painter.setBrush(hueOfSlice(dot, slice, style));
    painter.drawPie(discAt(centre, radius), start, span);
  });
}

void paintOutline(QPainter& painter, const QPointF& centre, double radius, const DirectionMass& dot,
                  const PlotStyle& style) {
  painter.setPen(QPen(hueOfSlice(dot, 0, style), 1));
  painter.drawEllipse(discAt(centre, radius));
  forOtherSlices(dot, radius, [&](int slice, int start, int span) {
    painter.setPen(QPen(hueOfSlice(dot, slice, style), 1));
    painter.drawArc(discAt(centre, radius), start, span);
  });
}

void paintHueKey(QPainter& painter, const QPointF& centre, const PlotStyle& style) {
  paintHueRing(painter, centre, 15, style.hues);
  for (const auto& [offset, text] :
       {std::pair{QPointF(28, 0), "0°"}, {{0, -26}, "90°"}, {{-33, 0}, "180°"}, {{0, 27}, "−90°"}}) {
    paintLabel(painter, centre + offset, text, style.theme.faintText, 10);
  }
}

float heaviestOf(const std::vector<DirectionMass>& dots) {
  return std::ranges::max_element(dots, {}, &DirectionMass::mass)->mass;
}

/// Of the heaviest dot, in radians: as large as keeps the dots that matter from hiding each other, within bounds.
double largestRadius(const std::vector<DirectionMass>& dots) {
  const std::vector<DirectionMass> heavy =
      gather(dots, largest(dots | std::views::transform(&DirectionMass::mass), 60));
  double radius = radians(7.2);
  for (int one = 0; one < countOf(heavy); ++one) {
    for (int other = 0; other < one && heavy[one].mass > 1e-3 * heavy.front().mass; ++other) {
      const double radii =
          std::sqrt(heavy[one].mass / heavy.front().mass) + std::sqrt(heavy[other].mass / heavy.front().mass);
      radius = std::min(radius, (heavy[one].direction - heavy[other].direction).norm() / radii);
    }
  }
  return std::max(radius, radians(3.7));
}

}  // namespace

RotationMap::RotationMap(const Portrait& portrait)
    : OrientationPlot(
          portrait,
          QString("Position: where the gripper's %1 axis points; the middle is down. Hue: twist about it. Area: "
                  "probability.")
              .arg(axisText(portrait.axis)),
          true),
      axis_(portrait.axis),
      temperature_(portrait.temperature),
      ofBins_(portrait.function.bins() != nullptr) {
  const RotationDistribution distribution = portrait.function.sampled(temperature_, 8, axis_);
  uniform_ = !ofBins_ && isUniform(distribution);
  dots_ = directionsOf(distribution, axis_);
  peak_ = heaviestOf(dots_) / std::pow(largestRadius(dots_), 2);
  if (portrait.eulerHeads && !uniform_) eulerDots_ = directionsOf(portrait.eulerHeads->product, axis_);
}

QPointF RotationMap::positionOf(const Eigen::Vector3d& direction, double width) {
  return mollweide(std::atan2(direction.x(), -direction.z()), std::asin(std::clamp(direction.y(), -1.0, 1.0)),
                   ellipseFor(width));
}

QRectF RotationMap::paintGround(QPainter& painter, double width, const Theme& theme) {
  paintGraticule(painter, ellipseFor(width), theme);
  paintDirections(painter, ellipseFor(width), theme);
  return ellipseFor(width);
}

std::vector<QPointF> RotationMap::placesOf(const Rotation& gripper, double width, const PlotStyle& /*style*/) const {
  return {positionOf(gripper.col(axis_), width)};
}

std::optional<Rotation> RotationMap::rotationAt(const QPointF& point, double width, const PlotStyle& /*style*/) const {
  const auto distanceTo = [&](const DirectionMass& dot) {
    return QLineF(positionOf(dot.direction, width), point).length();
  };
  const auto nearest = std::ranges::min_element(dots_, {}, distanceTo);
  return distanceTo(*nearest) < width / 32 ? std::optional(nearest->gripper) : std::nullopt;
}

PlotTable RotationMap::numbers() const {
  PlotTable table{{"x", "y", "z", "probability", "twist_degrees", "temperature", "euler_heads"}};
  for (const auto* dots : {&dots_, &eulerDots_}) {
    for (const DirectionMass& dot : *dots) {
      for (int slice = 0; slice < DirectionMass::kSlices; ++slice) {
        if (dot.slices[slice] == 0) continue;
        const double twist = std::remainder(dot.twist + 2 * kPi * slice / DirectionMass::kSlices, 2 * kPi);
        table.rows.push_back({dot.direction.x(), dot.direction.y(), dot.direction.z(), dot.slices[slice],
                              degrees(twist), temperature_, dots == &dots_ ? 0.0 : 1.0});
      }
    }
  }
  return table;
}

double RotationMap::bodyHeight(double width) const {
  return ellipseFor(width).bottom() + kKeyHeight;
}

void RotationMap::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const QRectF ellipse = ellipseFor(width);
  paintGraticule(painter, ellipse, style.theme);
  const double perRadian = ellipse.width() / (2 * kPi);
  painter.setPen(Qt::NoPen);
  for (const DirectionMass& dot : dots_) {
    const double radius = perRadian * std::sqrt(dot.mass / std::max(style.peak, peak_));
    if (uniform_ || (radius < 0.8 && ofBins_ && dots_.size() <= 1000)) {
      // An empty bin is still one of the policy's choices.
      painter.setBrush(style.theme.faintText);
      painter.drawEllipse(
          discAt(positionOf(dot.direction, width), uniform_ ? std::min(radius, radians(1.2) * perRadian) : 0.8));
    } else if (radius >= 0.12) {
      paintDot(painter, positionOf(dot.direction, width), radius, dot, style);
    }
  }
  painter.setBrush(Qt::NoBrush);
  const double heaviestOutline = eulerDots_.empty() ? 1 : heaviestOf(eulerDots_);
  // More would hide what they are compared with.
  for (const DirectionMass& dot :
       gather(eulerDots_, largest(eulerDots_ | std::views::transform(&DirectionMass::mass), 90))) {
    const double radius = 0.017 * ellipse.width() * std::sqrt(dot.mass / heaviestOutline);
    if (radius >= 1.3) paintOutline(painter, positionOf(dot.direction, width), radius, dot, style);
  }
  paintDirections(painter, ellipse, style.theme);
  if (uniform_) paintLabel(painter, {width / 2, ellipse.bottom() + 32}, "Uniform", style.theme.text, 12);
  paintMarks(painter, width, ellipse.bottom(), style);
  paintHueKey(painter, {width - 38, ellipse.bottom() + 22}, style);
}

}  // namespace fourtran

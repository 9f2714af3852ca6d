#include "render/plots/polar_plot.h"

#include "render/paint.h"

namespace fourtran {
namespace {

/// The disc that the sectors fill, in a plot as tall as a rotation map.
struct Dial {
  explicit Dial(double width) : centre(width / 2, width / 4 + 29), radius(width / 4 + 9) {}

  double height() const { return 2 * centre.y(); }
  QPointF at(double yaw, double length) const { return centre + length * QPointF(std::cos(yaw), -std::sin(yaw)); }

  void paintGround(QPainter& painter, const Theme& theme) const {
    painter.setPen(QPen(theme.line, 1));
    painter.setBrush(theme.well);
    for (const double share : {1.0, 0.5}) painter.drawEllipse(centre, share * radius, share * radius);
    for (int spoke = 0; spoke < 6; ++spoke) painter.drawLine(at(spoke * kPi / 6, radius), at(spoke * kPi / 6, -radius));
    for (const auto& [yaw, text] : {std::pair{0, "0°, +x"}, {90, "90°, +y"}, {180, "180°"}, {-90, "−90°"}}) {
      paintLabel(painter, at(radians(yaw), radius + (yaw % 180 == 0 ? 30 : 12)), text, theme.faintText);
    }
  }

  /// `peak` is the density at the rim.
  void paintPetals(QPainter& painter, std::span<const Petal> petals, double peak,
                   const std::function<QColor(const Petal&)>& colorOf) const {
    const double half = kPi / countOf(petals);
    const int parts = 1 + static_cast<int>(half / radians(1));
    for (const Petal& petal : petals) {
      const auto lengthOf = [&](double mass) { return radius * std::sqrt(std::abs(mass) * countOf(petals) / peak); };
      if (lengthOf(petal.mass) < 0.5) continue;
      const auto [first, last] = edgesOf(petals, petal);
      QPolygonF sector{centre};
      for (int part = 0; part <= parts; ++part) {
        const double along = 1.0 * part / parts;
        sector << at(yawOf(petal.gripper) + half * (2 * along - 1), lengthOf(std::lerp(first, last, along)));
      }
      // Outlined in its own colour, so that no seam shows between neighbours.
      painter.setPen(QPen(colorOf(petal), 0.7));
      painter.setBrush(colorOf(petal));
      painter.drawPolygon(sector);
    }
  }

  QPointF centre;
  double radius;
};

double peakOf(std::span<const Petal> petals) {
  return std::ranges::max(petals, {}, &Petal::mass).mass * countOf(petals);
}

const Petal& nearestPetal(std::span<const Petal> petals, double yaw) {
  return *std::ranges::max_element(petals, {},
                                   [&](const Petal& petal) { return std::cos(yawOf(petal.gripper) - yaw); });
}

QColor inked(const Color& color, const PlotStyle& style) {
  return toQColor(style.stale ? washedOut(color) : color);
}

}  // namespace

PolarPlot::PolarPlot(const Portrait& portrait)
    : OrientationPlot(
          portrait,
          "Direction and hue: the gripper's yaw, which is where its x axis points, seen from above. Area: probability.",
          false),
      temperature_(portrait.temperature),
      petals_(petalsOf(portrait.function.converged(temperature_))),
      peak_(peakOf(petals_)) {}

double PolarPlot::bodyHeight(double width) const {
  return Dial(width).height();
}

std::vector<QPointF> PolarPlot::placesOf(const Rotation& gripper, double width, const PlotStyle& /*style*/) const {
  return {Dial(width).at(yawOf(gripper), Dial(width).radius)};
}

std::optional<Rotation> PolarPlot::rotationAt(const QPointF& point, double width, const PlotStyle& /*style*/) const {
  const QLineF arm(Dial(width).centre, point);
  if (arm.length() > Dial(width).radius + 12) return {};
  return nearestPetal(petals_, radians(arm.angle())).gripper;
}

PlotTable PolarPlot::numbers() const {
  PlotTable table{{"yaw_degrees", "probability", "temperature"}};
  for (const Petal& petal : petals_) table.rows.push_back({degrees(yawOf(petal.gripper)), petal.mass, temperature_});
  return table;
}

void PolarPlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const Dial dial(width);
  const double peak = std::max(style.peak, peak_);
  dial.paintGround(painter, style.theme);
  dial.paintPetals(painter, petals_, peak,
                   [&](const Petal& petal) { return inked(twistColor(yawOf(petal.gripper), style.hues), style); });
  paintMarks(painter, width, dial.height() - 42, style);
  for (const auto& [up, text] : {std::pair{36, "rim: " + numberText(peak)}, {20, QString("× uniform")}}) {
    paintText(painter, QRectF(0, dial.height() - up, width - 4, 16), Qt::AlignRight, text, style.theme.faintText, 11);
  }
}

PolarDifference::PolarDifference(const RotationFunction& actual, const RotationFunction& predicted, double temperature)
    : Plot({"Difference", "The first plot less the second, on their scale. Orange is more, and blue is less."}),
      changes_(petalsOf(actual.converged(temperature))) {
  const std::vector<Petal> second = petalsOf(predicted.converged(temperature));
  peak_ = std::max(peakOf(changes_), peakOf(second));
  for (Petal& change : changes_) {
    change.mass -= nearestPetal(second, yawOf(change.gripper)).mass;
    moved_ += std::abs(change.mass) / 2;
  }
}

double PolarDifference::bodyHeight(double width) const {
  return Dial(width).height();
}

PlotTable PolarDifference::numbers() const {
  PlotTable table{{"yaw_degrees", "gained"}};
  for (const Petal& change : changes_) table.rows.push_back({degrees(yawOf(change.gripper)), change.mass});
  return table;
}

void PolarDifference::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const Dial dial(width);
  dial.paintGround(painter, style.theme);
  dial.paintPetals(painter, changes_, peak_, [&](const Petal& change) {
    return inked(signedColor(change.mass > 0 ? 1 : -1, style.theme), style);
  });
  for (const auto& [up, sign, text] : {std::tuple{36, 1, "more"}, {20, -1, "less"}}) {
    paintText(painter, QRectF(4, dial.height() - up, 60, 16), Qt::AlignLeft, text,
              inked(signedColor(sign, style.theme), style), 11);
  }
  paintText(painter, QRectF(0, dial.height() - 20, width - 4, 16), Qt::AlignRight,
            percentText(moved_ < 5e-5 ? 0 : moved_) + " moved", style.theme.text, 11);
}

}  // namespace fourtran

#include "render/rotation_map.h"

#include <QPainter>

#include "render/legend.h"

namespace fourtran {
namespace {

constexpr double kSmallestDotPixels = 0.45;

/// Text and key grow with the map, but never below what can be read.
double unitOf(double width) {
  return std::max(1.0, width / 560);
}

QRectF ellipseIn(const QRectF& area) {
  const double unit = unitOf(area.width());
  const double width = area.width() - 44 * unit;
  return {area.left() + 22 * unit, area.top() + 18 * unit, width, width / 2};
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

void paintGraticule(QPainter& painter, const QRectF& area, const Theme& theme) {
  const QRectF ellipse = ellipseIn(area);
  const double unit = unitOf(area.width());
  painter.setPen(QPen(theme.line, unit));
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

void paintDirections(QPainter& painter, const QRectF& area, const Theme& theme) {
  const double unit = unitOf(area.width());
  const auto label = [&](double longitude, double latitude, const QPointF& offset, const QString& text) {
    const QPointF at = mollweide(radians(longitude), radians(latitude), ellipseIn(area)) + unit * offset;
    paintText(painter, QRectF(at, QSizeF(0, 0)), Qt::AlignHCenter, text, theme.faintText, 11 * unit);
  };
  label(0, 90, {0, -9}, "+y");
  label(0, -90, {0, 9}, "−y");
  label(90, 0, {10, 9}, "+x");
  label(-90, 0, {-10, 9}, "−x");
  label(180, 0, {12, 0}, "up");
  label(-180, 0, {-12, 0}, "up");
}

void paintDot(QPainter& painter, const QRectF& disc, const MapDot& dot, bool stale) {
  // A sliver smaller than this many pixels would not show.
  constexpr double kSmallestSlice = 2;
  constexpr int kQtFullTurn = 360 * 16;
  const auto useHueOf = [&](int slice) {
    const Color hue = twistColor(dot.twist + 2 * kPi * slice / MapDot::kSlices);
    painter.setBrush(toQColor(stale ? washedOut(hue) : hue));
  };
  // The first slice is what the others leave of the disc.
  useHueOf(0);
  painter.drawEllipse(disc);
  double start = dot.slices[0] / dot.mass / 2;
  for (int slice = 1; slice < MapDot::kSlices; ++slice) {
    const double share = dot.slices[slice] / dot.mass;
    if (share * disc.width() * disc.height() >= kSmallestSlice) {
      useHueOf(slice);
      painter.drawPie(disc, qRound(kQtFullTurn * start), qRound(kQtFullTurn * share));
    }
    start += share;
  }
}

void paintKey(QPainter& painter, const QRectF& area, const Theme& theme, const RotationMap& map) {
  const double unit = unitOf(area.width());
  const double top = ellipseIn(area).bottom() + 24 * unit;
  const QPointF wheel(area.right() - 50 * unit, top + 32 * unit);
  QConicalGradient hues(wheel, 0);
  for (int stop = 0; stop <= 24; ++stop) hues.setColorAt(stop / 24.0, toQColor(twistColor(2 * kPi * stop / 24)));
  painter.setPen(QPen(hues, 7 * unit));
  painter.setBrush(Qt::NoBrush);
  painter.drawEllipse(wheel, 17 * unit, 17 * unit);
  for (const auto& [offset, text] :
       {std::pair{QPointF(30, 0), "0°"}, {{0, -28}, "90°"}, {{-35, 0}, "180°"}, {{0, 29}, "−90°"}}) {
    paintText(painter, QRectF(wheel + unit * offset, QSizeF(0, 0)), Qt::AlignHCenter, text, theme.faintText, 10 * unit);
  }
  QStringList lines{"Position: approach axis (z); middle is down", "Hue: twist about that axis"};
  lines << "Area: p(R | voxel)" + (!map.bins.isEmpty()   ? ", on its own " + map.bins
                                   : map.temperature > 1 ? QString(", at temperature %1").arg(map.temperature)
                                                         : "");
  if (map.chosen) lines << "Ring: the prediction";
  for (int line = 0; line < lines.size(); ++line) {
    const QRectF box(area.left() + 4 * unit, top + 16 * unit * line, area.width(), 16 * unit);
    paintText(painter, box, Qt::AlignLeft, lines[line], theme.faintText, 11 * unit);
  }
}

}  // namespace

RotationMap RotationMap::of(const RotationDistribution& distribution) {
  const Eigen::ArrayXf& masses = distribution.probabilities;
  const bool uniform = distribution.grid->twists() > 1 && masses.minCoeff() > 0.99F * masses.maxCoeff();
  if (masses.maxCoeff() == 0) return {.remark = "The policy gives this voxel no probability"};
  if (uniform) return {.remark = "Uniform: every rotation is equally likely here"};
  return {dotsOf(distribution), distribution.temperature};
}

RotationMap RotationMap::of(const Picture& picture, const Choice& choice, bool soften) {
  constexpr double kFewestDots = 80;
  const ActionField& field = *choice.field;
  const Lattice lattice = field.lattice(Level::Fine);
  const Cell voxel = picture.voxelOf(choice);
  const Point centre = lattice.centreOf(voxel);
  RotationMap map = of(soften ? softenedDistributionAt(field, centre, kFewestDots) : distributionAt(field, centre));
  if (!field.continuous()) map.bins = QString("%L1 bins").arg(field.grid(1).size());
  if (voxel == lattice.nearestCell(choice.best().position)) map.chosen = choice.gripper().linear();
  return map;
}

double RotationMap::heightFor(double width) {
  return ellipseIn({0, 0, width, 0}).bottom() + 94 * unitOf(width);
}

QPointF RotationMap::positionOf(const Eigen::Vector3d& direction, const QRectF& area) {
  return mollweide(std::atan2(direction.x(), -direction.z()), std::asin(std::clamp(direction.y(), -1.0, 1.0)),
                   ellipseIn(area));
}

void RotationMap::paint(QPainter& painter, const QRectF& area, const Theme& theme, bool stale) const {
  painter.setRenderHint(QPainter::Antialiasing);
  paintGraticule(painter, area, theme);
  const double width = ellipseIn(area).width();
  paintText(painter, ellipseIn(area).translated(0, -width / 12), Qt::AlignHCenter, remark, theme.text,
            12 * unitOf(area.width()));
  float heaviest = 0;
  for (const MapDot& dot : dots) heaviest = std::max(heaviest, dot.mass);
  // The likeliest dot just touches its neighbours, which are farther off where the bins are few.
  const double largest = width * std::clamp(0.25 / std::sqrt(countOf(dots) + 1), 0.0135, 0.02);
  painter.setPen(Qt::NoPen);
  for (const MapDot& dot : dots) {
    const double radius = largest * std::sqrt(dot.mass / heaviest);
    if (radius >= kSmallestDotPixels) {
      paintDot(painter, {positionOf(dot.direction, area) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)},
               dot, stale);
    } else if (!bins.isEmpty() && dots.size() <= 1000) {
      // An empty bin is still one of the policy's choices.
      painter.setBrush(theme.faintText);
      painter.drawEllipse(positionOf(dot.direction, area), 0.8, 0.8);
    }
  }
  if (chosen) {
    painter.setPen(QPen(theme.text, 1.6 * unitOf(area.width())));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(positionOf(chosen->col(2), area), 0.024 * width, 0.024 * width);
  }
  paintDirections(painter, area, theme);
  paintKey(painter, area, theme, *this);
}

}  // namespace fourtran

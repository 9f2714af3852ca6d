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

/// The twists of one direction, gathered into slices.
void paintDot(QPainter& painter, const QRectF& disc, const RotationDistribution& distribution, int tilt, bool stale) {
  constexpr int kSlices = 8;
  // A sliver smaller than this many pixels would not show.
  constexpr double kSmallestSlice = 2;
  const int twists = distribution.grid->twists();
  const auto masses = distribution.probabilities.segment(static_cast<Eigen::Index>(tilt) * twists, twists);
  int likeliest = 0;
  masses.maxCoeff(&likeliest);
  const auto useHueOf = [&](int twist) {
    const Color hue = twistColor(
        RotationMap::twistOf(distribution.grid->rotations()[tilt * twists + twist % twists] * distribution.toGripper));
    painter.setBrush(toQColor(stale ? washedOut(hue) : hue));
  };
  useHueOf(likeliest);
  painter.drawEllipse(disc);

  // The first slice is centred on the likeliest twist, and is what the others leave of the disc.
  std::array<double, kSlices> shares{};
  const double total = masses.sum();
  for (int step = 0; step < twists; ++step) {
    shares[(step * kSlices + twists / 2) / twists % kSlices] += masses[(likeliest + step) % twists] / total;
  }
  constexpr int kQtFullTurn = 360 * 16;
  double start = shares[0] / 2;
  for (int slice = 1; slice < kSlices; start += shares[slice++]) {
    if (shares[slice] * disc.width() * disc.height() < kSmallestSlice) continue;
    useHueOf(likeliest + slice * twists / kSlices);
    painter.drawPie(disc, qRound(kQtFullTurn * start), qRound(kQtFullTurn * shares[slice]));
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
  const double temperature = map.distribution.temperature;
  lines << (temperature > 1 ? QString("Area: p(R | voxel), at temperature %1").arg(temperature) : "Area: p(R | voxel)");
  if (map.chosen) lines << "Ring: the prediction";
  for (int line = 0; line < lines.size(); ++line) {
    const QRectF box(area.left() + 4 * unit, top + 16 * unit * line, area.width(), 16 * unit);
    paintText(painter, box, Qt::AlignLeft, lines[line], theme.faintText, 11 * unit);
  }
}

}  // namespace

RotationMap RotationMap::of(const Picture& picture, const Choice& choice, bool soften) {
  constexpr double kFewestDots = 80;
  const ActionField& field = *choice.field;
  const Lattice lattice = field.lattice(Level::Fine);
  const Cell voxel = picture.voxelOf(choice);
  const Point centre = lattice.centreOf(voxel);
  RotationMap map{soften ? softenedDistributionAt(field, centre, kFewestDots) : distributionAt(field, centre)};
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

double RotationMap::twistOf(const Rotation& gripper) {
  const Rotation fromDown = turnY(kPi).transpose() * gripper;
  return std::atan2(fromDown(1, 0) - fromDown(0, 1), fromDown(0, 0) + fromDown(1, 1));
}

void RotationMap::paint(QPainter& painter, const QRectF& area, const Theme& theme, bool stale) const {
  painter.setRenderHint(QPainter::Antialiasing);
  paintGraticule(painter, area, theme);
  const Eigen::ArrayXf& probabilities = distribution.probabilities;
  const double width = ellipseIn(area).width();
  if (probabilities.minCoeff() > 0.99F * probabilities.maxCoeff()) {
    paintText(painter, ellipseIn(area).translated(0, -width / 12), Qt::AlignHCenter,
              "Uniform: every rotation is equally likely here", theme.text, 12 * unitOf(area.width()));
  } else {
    const std::vector<Rotation>& tilts = distribution.grid->tilts();
    const Eigen::ArrayXf masses = probabilities.reshaped(distribution.grid->twists(), countOf(tilts)).colwise().sum();
    // The likeliest dot just touches its neighbours.
    const double scale = 0.0135 * width / std::sqrt(masses.maxCoeff());
    painter.setPen(Qt::NoPen);
    for (int tilt = 0; tilt < countOf(tilts); ++tilt) {
      const double radius = scale * std::sqrt(masses[tilt]);
      if (!(radius >= kSmallestDotPixels)) continue;
      const QPointF corner = positionOf(tilts[tilt] * distribution.toGripper.col(2), area) - QPointF(radius, radius);
      paintDot(painter, {corner, QSizeF(2 * radius, 2 * radius)}, distribution, tilt, stale);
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

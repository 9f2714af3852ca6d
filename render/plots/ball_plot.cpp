#include "render/plots/ball_plot.h"

namespace fourtran {
namespace {

Eigen::Vector3d turnTo(const Rotation& gripper) {
  const Eigen::AngleAxisd turn(Rotation(gripper * turnY(kPi)));
  return turn.angle() * turn.axis();
}

double ballRadius(double width) {
  return 0.34 * width;
}

QPointF placeInBall(const Eigen::Vector3d& turn, double width, const PlotStyle& style) {
  const Eigen::Vector3d seen = style.camera * turn * (ballRadius(width) / kPi);
  return {width / 2 + seen.x(), ballRadius(width) + 18 - seen.y()};
}

void paintCage(QPainter& painter, double width, const PlotStyle& style) {
  const Theme& theme = style.theme;
  const auto placeOf = [&](const Eigen::Vector3d& turn) { return placeInBall(turn, width, style); };
  painter.setPen(QPen(theme.line, 1));
  painter.setBrush(theme.well);
  painter.drawEllipse(placeOf(Point::Zero()), ballRadius(width), ballRadius(width));
  painter.setBrush(Qt::NoBrush);
  for (int axis = 0; axis < 3; ++axis) {
    QPolygonF circle;
    for (int step = 0; step < 72; ++step)
      circle << placeOf(axisFrame(axis) * turnZ(step * kPi / 36) * Point(kPi, 0, 0));
    painter.setPen(QPen(theme.line, 0.7));
    painter.drawPolygon(circle);
    const Point end = kPi * Point::Unit(axis);
    painter.drawLine(placeOf(-end), placeOf(Point::Zero()));
    painter.setPen(QPen(theme.faintText, 0.8));
    painter.drawLine(placeOf(Point::Zero()), placeOf(end));
    paintLabel(painter, placeOf(1.14 * end), QString("180° %1").arg("xyz"[axis]), theme.faintText, 10);
  }
}

}  // namespace

std::vector<BallPlot::Bead> BallPlot::beadsOf(const RotationDistribution& distribution, double mass, int most) {
  std::vector<Bead> beads;
  // Among equals there is no densest part to choose.
  for (const int sample : distribution.densest(isUniform(distribution) ? 2 : mass, most)) {
    // Thinner ones would only be a haze over the cage.
    if (!beads.empty() && distribution.density(sample) < 0.02 * beads.front().density) break;
    beads.push_back(
        {turnTo(distribution.gripper(sample)), distribution.density(sample), distribution.probabilities[sample]});
  }
  std::ranges::reverse(beads);
  return beads;
}

BallPlot::BallPlot(const Portrait& portrait)
    : OrientationPlot(portrait, "Position: the turn from the downward gripper diag(−1, 1, −1), as axis × angle.", true),
      temperature_(portrait.temperature),
      beads_(beadsOf(portrait.function.sampled(temperature_, 4), 0.99, 6000)) {
  double mass = 0;
  for (const Bead& bead : beads_) mass += bead.probability;
  addToCaption(QString("The %L1 densest samples are drawn, which hold %2.").arg(beads_.size()).arg(percentText(mass)));
  if (portrait.eulerHeads) eulerBeads_ = beadsOf(portrait.eulerHeads->product, 0.8, 1500);
}

std::vector<QPointF> BallPlot::placesOf(const Rotation& gripper, double width, const PlotStyle& style) const {
  return {placeInBall(turnTo(gripper), width, style)};
}

std::optional<Rotation> BallPlot::rotationAt(const QPointF& point, double width, const PlotStyle& style) const {
  // The densest bead under the mouse is the one that is drawn on top.
  for (const double reach : {3.0, 10.0}) {
    for (const Bead& bead : std::views::reverse(beads_)) {
      if (QLineF(placeInBall(bead.turn, width, style), point).length() <= reach)
        return rotationFromVector(bead.turn) * turnY(kPi);
    }
  }
  return {};
}

PlotTable BallPlot::numbers() const {
  PlotTable table{{"x_degrees", "y_degrees", "z_degrees", "probability", "density", "temperature", "euler_heads"}};
  for (const auto* beads : {&beads_, &eulerBeads_}) {
    for (const Bead& bead : std::views::reverse(*beads)) {
      table.rows.push_back({degrees(bead.turn.x()), degrees(bead.turn.y()), degrees(bead.turn.z()), bead.probability,
                            beads == &beads_ ? bead.density : NAN, temperature_, beads == &beads_ ? 0.0 : 1.0});
    }
  }
  return table;
}

double BallPlot::bodyHeight(double width) const {
  return 2 * ballRadius(width) + 8 + kKeyHeight;
}

void BallPlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  paintCage(painter, width, style);
  painter.setPen(QPen(style.theme.faintText, 0.5));
  painter.setBrush(Qt::NoBrush);
  for (const Bead& bead : eulerBeads_) painter.drawEllipse(placeInBall(bead.turn, width, style), 2.2, 2.2);
  const double top = std::max(style.peak, peak());
  painter.setPen(Qt::NoPen);
  for (const Bead& bead : beads_) {
    const double radius = (beads_.size() > 2000 ? 0.7 : 1.4) + 1.8 * bead.density / top;
    painter.setBrush(densityColor(std::sqrt(bead.density / top), style));
    painter.drawEllipse(placeInBall(bead.turn, width, style), radius, radius);
  }
  const double keyTop = bodyHeight(width) - kKeyHeight + 6;
  paintMarks(painter, width, keyTop, style);
  paintDensityKey(painter, width, keyTop + 4, top, style);
}

}  // namespace fourtran

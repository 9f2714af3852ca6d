#include "render/plots/difference_map.h"

#include <QPainter>
#include "model/inspect/directions.h"
#include "render/paint.h"
#include "render/plots/rotation_map.h"

namespace fourtran {
namespace {

constexpr int kTwists = 24;

/// Probability by the nearest of `directions` and by twist.
Eigen::ArrayXXd gathered(const RotationDistribution& distribution, const Eigen::Matrix3Xf& directions, int axis) {
  Eigen::ArrayXXd cells = Eigen::ArrayXXd::Zero(directions.cols(), kTwists);
  for (const int sample : distribution.densest(0.9999, 40'000)) {
    const Rotation gripper = distribution.gripper(sample);
    int nearest = 0;
    (gripper.col(axis).transpose().cast<float>() * directions).maxCoeff(&nearest);
    // Off the grid's own twists, so that rounding does not decide.
    const auto twist = static_cast<int>(std::floor(kTwists * (twistOf(gripper, axis) / (2 * kPi) + 2) + 0.137));
    cells(nearest, twist % kTwists) += distribution.probabilities[sample];
  }
  return cells;
}

}  // namespace

DifferenceMap::DifferenceMap(const RotationFunction& actual, const RotationFunction& predicted, double temperature,
                             int axis)
    : Plot({"Difference",
            "The first map less the second. Area: probability, on the scale of their largest dot, in cells of 7° by "
            "15° of twist."}) {
  static const RotationGrid grid = RotationGrid::equalVolume(8);
  Eigen::Matrix3Xf directions(3, grid.tilts().size());
  for (int tilt = 0; tilt < directions.cols(); ++tilt) directions.col(tilt) = grid.tilts()[tilt].col(2).cast<float>();
  const Eigen::ArrayXXd first = gathered(actual.sampled(temperature, 8, axis), directions, axis);
  const Eigen::ArrayXXd second = gathered(predicted.sampled(temperature, 8, axis), directions, axis);
  heaviest_ = first.rowwise().sum().max(second.rowwise().sum()).maxCoeff();
  const Eigen::ArrayXXd difference = first - second;
  moved_ = difference.abs().sum() / 2;
  for (int tilt = 0; tilt < directions.cols(); ++tilt) {
    const Change change{directions.col(tilt).cast<double>(), difference.row(tilt).max(0).sum(),
                        -difference.row(tilt).min(0).sum()};
    if (change.gained + change.lost > 0) changes_.push_back(change);
  }
}

PlotTable DifferenceMap::numbers() const {
  PlotTable table{{"x", "y", "z", "gained", "lost"}};
  for (const auto& [direction, gained, lost] : changes_)
    table.rows.push_back({direction.x(), direction.y(), direction.z(), gained, lost});
  return table;
}

void DifferenceMap::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const QRectF ellipse = RotationMap::paintGround(painter, width, style.theme);
  const auto paintHalf = [&](const QPointF& centre, double radius, int sign) {
    const Color color = signedColor(sign, style.theme);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toQColor(style.stale ? washedOut(color) : color));
    painter.drawPie(QRectF(centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)), -sign * 90 * 16,
                    180 * 16);
  };
  // A half disc needs √2 times the radius.
  const double largest = std::numbers::sqrt2 * radians(3.7) * ellipse.width() / (2 * kPi);
  for (const auto& [direction, gained, lost] : changes_) {
    for (const auto& [mass, sign] : {std::pair{gained, 1}, {lost, -1}}) {
      if (const double radius = largest * std::sqrt(mass / heaviest_); radius > 0.12)
        paintHalf(RotationMap::positionOf(direction, width), radius, sign);
    }
  }
  QPointF row(8, ellipse.bottom() + 14);
  for (const auto& [sign, name] : {std::pair{1, "more"}, {-1, "less"}}) {
    paintHalf(row - QPointF(2.5 * sign, 0), 5, sign);
    paintText(painter, QRectF(row + QPointF(10, -8), QSizeF(80, 16)), Qt::AlignLeft, name, style.theme.faintText, 11);
    row.ry() += 16;
  }
  paintText(painter, QRectF(0, ellipse.bottom() + 22, width - 4, 16), Qt::AlignRight,
            percentText(moved_ < 5e-5 ? 0 : moved_) + (width < 300 ? " has moved" : " of the probability has moved"),
            style.theme.text, 11);
}

}  // namespace fourtran

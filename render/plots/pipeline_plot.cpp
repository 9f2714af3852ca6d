#include "render/plots/pipeline_plot.h"

#include <QPainterPath>
#include <map>

#include "model/base/error.h"
#include "model/base/statistics.h"
#include "render/readouts.h"
#include "render/stage_voxels.h"

namespace fourtran {
namespace {

constexpr double kRowPitch = 68;
/// A longer branch would leave no room for names.
constexpr int kLongestBranch = 6;

QImage thumbnailOf(const Voxels& voxels) {
  QImage image(150, 100, QImage::Format_ARGB32_Premultiplied);
  image.fill(Qt::transparent);
  const Rotation camera = turnX(radians(-58)) * turnZ(radians(-60));
  std::vector<Point> seen;
  std::vector<double> depths;
  Eigen::AlignedBox3d extent;
  for (const Point& centroid : voxels.centroids) {
    extent.extend(seen.emplace_back(camera * centroid));
    depths.push_back(-seen.back().z());
  }
  if (seen.empty()) return image;
  const double spacing = voxels.lattice.spacing;
  const double scale =
      (Eigen::Array2d(image.width(), image.height()) / (extent.sizes().head<2>().array() + 2 * spacing)).minCoeff();
  const double radius = std::max(1.0, 0.62 * scale * spacing);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const int voxel : largest(depths, countOf(depths))) {
    const Point at = scale * (seen[voxel] - extent.center());
    painter.fillRect(
        QRectF(image.width() / 2.0 + at.x() - radius, image.height() / 2.0 - at.y() - radius, 2 * radius, 2 * radius),
        toQColor(voxels.colors[voxel]));
  }
  return image;
}

PipelinePlot::Node fieldNode(const Decision& decision, const Choice& choice, Phase phase) {
  const bool timesStages = decision.percept->inputMilliseconds().has_value();
  return {kFieldStages.at(static_cast<int>(phase)),
          QString(choice.field->continuous() ? "The coefficients" : "The probability") + " of the likeliest cells, " +
              levelText(*choice.field, Level::Coarse) +
              (timesStages ? ". Its time includes the search." : ". Its time includes the whole model."),
          choice.searchMilliseconds + (timesStages ? 0 : choice.fieldMilliseconds)};
}

QString labelOf(const PipelinePlot::Node& node) {
  return node.name.empty() ? "observation" : QString::fromStdString(node.name);
}

void paintArrow(QPainter& painter, const QRectF& from, const QRectF& to, double gap, const QColor& color) {
  const QPointF start(from.right(), from.center().y());
  const QPointF tip(to.left(), to.center().y());
  QPainterPath path(start);
  path.lineTo(tip.x() - gap, start.y());
  path.cubicTo({tip.x() - 0.35 * gap, start.y()}, {tip.x() - 0.85 * gap, tip.y()}, tip - QPointF(4, 0));
  painter.strokePath(path, QPen(color, 1.1));
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(QPolygonF{tip, tip + QPointF(-5, -3), tip + QPointF(-5, 3)});
}

}  // namespace

PipelinePlot::PipelinePlot(const Decision& decision, const std::stop_token& stop)
    : Plot({QString("Each stage as it ran for this answer, which took %1 ms in all.")
                .arg(decision.milliseconds, 0, 'f', 0)}),
      nodes_{{"", "The voxels that the policy made of the points.", decision.percept->inputMilliseconds()}} {
  // The last node of each branch.
  std::map<int, int> ends{{0, 0}};
  if (decision.place) ends[1] = 0;
  for (const StageOutline& outline : decision.percept->stages()) {
    if (outline.branch > 0 && !decision.place) continue;
    int& end = ends[outline.branch];
    if (nodes_[end].column == kLongestBranch) continue;
    nodes_.push_back({outline.name, QString::fromStdString(outline.note), outline.milliseconds, nodes_[end].column + 1,
                      1.0 * outline.branch});
    arrows_.emplace_back(std::exchange(end, countOf(nodes_) - 1), countOf(nodes_) - 1);
    columns_ = std::max(columns_, nodes_.back().column + 2);
  }
  rows_ = ends.rbegin()->first + 1;
  nodes_.front().row = (rows_ - 1) / 2.0;
  const int pickField = countOf(nodes_);
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const Choice* choice = decision.choice(phase);
    if (choice == nullptr) continue;
    Node& field = nodes_.emplace_back(fieldNode(decision, *choice, phase));
    field.column = columns_ - 1;
    field.row = phase == Phase::Pick ? 0 : rows_ / 2.0;
  }
  for (const auto& [branch, end] : ends) arrows_.emplace_back(end, pickField + std::min(branch, 1));
  for (Node& node : nodes_) {
    throwIfStopped(stop);
    if (const auto stage = StageVoxels::of(decision, node.name)) node.thumbnail = thumbnailOf(stage->voxels);
  }
}

QRectF PipelinePlot::boxOf(const Node& node, double width) const {
  const double boxWidth = std::min(132.0, 0.85 * width / columns_);
  return {1 + node.column * (width - 2 - boxWidth) / (columns_ - 1), 1 + node.row * kRowPitch, boxWidth, kRowPitch - 7};
}

PlotTable PipelinePlot::numbers() const {
  PlotTable table{{"stage", "milliseconds"}};
  for (const Node& node : nodes_) {
    table.names << labelOf(node);
    table.rows.push_back({node.milliseconds.value_or(NAN)});
  }
  return table;
}

double PipelinePlot::bodyHeight(double /*width*/) const {
  return rows_ * kRowPitch;
}

void PipelinePlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const Theme& theme = style.theme;
  const double gap = boxOf({.column = 1}, width).left() - boxOf({}, width).right();
  for (const auto& [from, to] : arrows_) {
    // A branch with no stage leaves the observation at once, to keep clear of the others' boxes.
    QRectF start = boxOf(nodes_[from], width);
    if (from == 0 && nodes_[to].column > 1) start.moveTop(start.top() + (nodes_[to].row < nodes_[0].row ? -20 : 20));
    paintArrow(painter, start, boxOf(nodes_[to], width), gap, theme.faintText);
  }
  for (const Node& node : nodes_) {
    const QRectF box = boxOf(node, width);
    painter.setPen(style.stage == node.name ? QPen(theme.accent, 2) : QPen(theme.line, 1));
    painter.setBrush(theme.well);
    painter.drawRoundedRect(box, 5, 5);
    const double room = std::min(62.0, box.width() - 44);
    painter.setOpacity(style.stale ? 0.5 : 1);
    if (room > 20 && !node.thumbnail.isNull())
      painter.drawImage(QRectF(box.right() - room - 3, box.bottom() - 3 - room / 1.5, room, room / 1.5),
                        node.thumbnail);
    painter.setOpacity(1);
    const QRectF line(box.left() + 6, box.top() + 2, box.width() - 10, 16);
    paintText(painter, line, Qt::AlignLeft,
              QFontMetricsF(painter.font()).elidedText(labelOf(node), Qt::ElideMiddle, line.width()), theme.text, 11);
    if (node.milliseconds) {
      paintText(painter, line.translated(0, box.height() - 20), Qt::AlignLeft,
                QString::number(*node.milliseconds, 'f', *node.milliseconds < 9.95 ? 1 : 0) + " ms", theme.faintText,
                11);
    }
  }
}

}  // namespace fourtran

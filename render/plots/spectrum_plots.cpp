#include "render/plots/spectrum_plots.h"

namespace fourtran {
namespace {

/// Square on SO(3), and one row on the circle.
std::vector<Rows<float>> blocksOf(const RotationFunction& function) {
  std::vector<Rows<float>> blocks;
  for (int l = 0, first = 0; l <= function.degree(); first = function.group().coefficientCount(l++)) {
    const int count = function.group().coefficientCount(l) - first;
    const int rows = count == 2 ? 1 : 2 * l + 1;
    blocks.emplace_back(Rows<float>::Map(function.coefficients().data() + first, rows, count / rows));
  }
  return blocks;
}

/// Degree 0 only says how likely the voxel is, and would dwarf the rest.
template <class Values>
auto shapingPart(const Values& values) {
  return values | std::views::drop(values.size() > 1 ? 1 : 0);
}

}  // namespace

PowerPlot::PowerPlot(const Portrait& portrait)
    : Plot({portrait.title,
            "Power of the score f by degree, in nat², at temperature 1. Degree 0 scales the voxel's joint "
            "probability; the others add up to the variance of f over rotations."}) {
  for (const Rows<float>& block : blocksOf(portrait.function)) powers_.push_back(block.cast<double>().squaredNorm());
}

double PowerPlot::peak() const {
  return std::ranges::max(shapingPart(powers_));
}

PlotTable PowerPlot::numbers() const {
  PlotTable table{{"degree", "power"}};
  for (int degree = 0; degree < countOf(powers_); ++degree) table.rows.push_back({1.0 * degree, powers_[degree]});
  return table;
}

void PowerPlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const QRectF axes(46, 20, width - 48, 126);
  const double top = std::max({style.peak, peak(), 1e-30});
  const double pitch = axes.width() / countOf(powers_);
  for (int degree = 0; degree < countOf(powers_); ++degree) {
    const double height = axes.height() * std::min(1.0, powers_[degree] / top);
    const QRectF bar(axes.left() + (degree + 0.15) * pitch, axes.bottom() - height, 0.7 * pitch, height);
    const QColor fill = degree == 0 ? style.theme.line : style.theme.accent;
    painter.fillRect(bar, style.stale ? toQColor(washedOut(toColor(fill))) : fill);
    if (pitch > 32) {
      paintLabel(painter, {bar.center().x(), bar.top() - 8},
                 (powers_[degree] > top ? "↑" : "") + numberText(powers_[degree]), style.theme.text, 10);
    }
    paintLabel(painter, {bar.center().x(), axes.bottom() + 10}, QString::number(degree), style.theme.faintText);
  }
  const QRectF margin(0, 0, axes.left() - 4, 0);
  paintText(painter, margin.translated(0, axes.top()), Qt::AlignRight, peak() > 0 ? numberText(top) : "0",
            style.theme.faintText, 10);
  paintText(painter, margin.translated(0, axes.center().y()), Qt::AlignRight, "nat²", style.theme.faintText, 11);
  paintText(painter, margin.translated(0, axes.bottom() + 10), Qt::AlignRight, "degree", style.theme.faintText, 11);
  painter.setPen(QPen(style.theme.faintText, 0.8));
  painter.drawPolyline(QPolygonF{axes.topLeft(), axes.bottomLeft(), axes.bottomRight()});
}

BlockPlot::BlockPlot(const Portrait& portrait)
    : Plot({portrait.title, QString("The score's coefficients, in nats, at temperature 1, in the convention "
                                    "“fourtran”. %1. Degree 0 does not set the colour scale.")
                                .arg(portrait.function.group().isPlanar() ? "Each pair is the sine's and the cosine's"
                                                                          : "Turning the scene mixes a block's rows")}),
      blocks_(blocksOf(portrait.function)) {}

double BlockPlot::peak() const {
  double peak = 0;
  for (const Rows<float>& block : shapingPart(blocks_)) peak = std::max<double>(peak, block.cwiseAbs().maxCoeff());
  return peak;
}

PlotTable BlockPlot::numbers() const {
  PlotTable table{{"degree", "row", "column", "coefficient"}};
  for (int degree = 0; degree < countOf(blocks_); ++degree) {
    for (int row = 0; row < blocks_[degree].rows(); ++row) {
      for (int column = 0; column < blocks_[degree].cols(); ++column) {
        table.rows.push_back({1.0 * degree, 1.0 * row, 1.0 * column, blocks_[degree](row, column)});
      }
    }
  }
  return table;
}

std::vector<QRectF> BlockPlot::framesFor(double width) const {
  // The three widest blocks just fit in a row.
  const double entry = width / std::max(30.0, 3.0 * static_cast<double>(blocks_.back().cols()));
  std::vector<QRectF> frames;
  QPointF corner(0, 18);
  for (const Rows<float>& block : blocks_) {
    const QSizeF size = entry * QSizeF(static_cast<double>(block.cols()), static_cast<double>(block.rows()));
    if (corner.x() + size.width() > width + 0.01) corner = {0, frames.back().bottom() + 22};
    frames.emplace_back(corner, size);
    corner.rx() += std::max(size.width(), 20.0) + entry;
  }
  return frames;
}

void BlockPlot::paintBody(QPainter& painter, double width, const PlotStyle& style) const {
  const double top = std::max({style.peak, peak(), 1e-30});
  const auto colorOf = [&](double level) {
    const Color color = signedColor(level, style.theme);
    return style.stale ? washedOut(color) : color;
  };
  const std::vector<QRectF> frames = framesFor(width);
  for (int degree = 0; degree < countOf(blocks_); ++degree) {
    const Rows<float>& block = blocks_[degree];
    const QRectF& frame = frames[degree];
    const double side = frame.width() / static_cast<double>(block.cols());
    for (int row = 0; row < block.rows(); ++row) {
      for (int column = 0; column < block.cols(); ++column) {
        painter.fillRect(QRectF(frame.topLeft() + side * QPointF(column, row), QSizeF(side - 0.5, side - 0.5)),
                         toQColor(colorOf(block(row, column) / top)));
      }
    }
    paintText(painter, QRectF(frame.left(), frame.top() - 16, 40, 14), Qt::AlignLeft, QString("ℓ=%1").arg(degree),
              style.theme.faintText, 10);
  }
  paintColorBar(
      painter, {width - 150, frames.back().bottom() + 10, 150, 8}, [&](double level) { return colorOf(2 * level - 1); },
      [&](double level) { return numberText(peak() > 0 ? (2 * level - 1) * top : 0); }, style.theme.faintText);
}

}  // namespace fourtran

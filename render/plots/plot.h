#pragma once

#include <QStringList>

#include "model/group/pose.h"
#include "model/inspect/modes.h"
#include "render/paint.h"

namespace fourtran {

/// What changes in a plot's look without its numbers being worked out again.
struct PlotStyle {
  Theme theme = Theme::dark();
  Hues hues = Hues::Wheel;
  bool stale = false;
  /// The top of the scale of colour or size, if it is above the plot's own. Plots side by side share it.
  double peak = 0;
  /// From the axis-angle ball's frame to the page's, whose x is right and y is up.
  Rotation camera = turnX(radians(-68)) * turnZ(radians(-120));
  /// The orientation under the mouse, in this plot or another.
  std::optional<Rotation> pointed;
  /// Those of 3% or more are numbered on the plot, if there are several.
  std::vector<Mode> modes;
  /// Of the pipeline.
  std::optional<std::string> stage;
  /// Of a series: the one that the scene is posed as, or that is under the mouse.
  std::optional<int> trial;
  /// A panel that is short of room shows the caption as a tool tip instead.
  bool captioned = true;
};

/// The numbers that a plot shows.
struct PlotTable {
  QStringList columns;
  std::vector<std::vector<double>> rows;
  /// If there are any, one for each row, under the first of the columns.
  QStringList names;
};

/// A 2D picture with a caption, on any painter, from the origin down. It is immutable.
class Plot {
 public:
  virtual ~Plot() = default;

  double heightFor(double width) const;
  /// Without the caption.
  virtual double bodyHeight(double width) const = 0;
  void paint(QPainter& painter, double width, const PlotStyle& style) const;
  const QStringList& caption() const { return caption_; }

  /// The width that it is laid out at for a page, in pixels of 85 / 380 mm.
  virtual double pageWidth() const { return 380; }
  virtual double peak() const { return 0; }
  /// The gripper's orientation that is drawn at `point`, if any is.
  virtual std::optional<Rotation> rotationAt(const QPointF& /*point*/, double /*width*/,
                                             const PlotStyle& /*style*/) const {
    return {};
  }
  virtual PlotTable numbers() const = 0;

 protected:
  /// The caption's first paragraph is its title.
  explicit Plot(QStringList caption) : caption_(std::move(caption)) {}
  void addToCaption(const QString& paragraph) { caption_ << paragraph; }

  virtual void paintBody(QPainter& painter, double width, const PlotStyle& style) const = 0;

 private:
  QStringList caption_;
};

using PlotRow = std::vector<std::shared_ptr<const Plot>>;

/// Stands in the place of a plot that does not apply, and says why.
class Remark final : public Plot {
 public:
  Remark(const QString& title, QString reason) : Plot({title}), reason_(std::move(reason)) {}

  const QString& reason() const { return reason_; }
  PlotTable numbers() const override { return {}; }

 private:
  double bodyHeight(double /*width*/) const override { return 110; }
  void paintBody(QPainter& painter, double width, const PlotStyle& style) const override;

  QString reason_;
};

}  // namespace fourtran

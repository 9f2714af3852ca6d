#pragma once

#include <QWidget>

#include "render/plots/voxel_plots.h"
#include "widgets/intents.h"

namespace fourtran {

/// The plots of one voxel or two. Pointing at an orientation in one marks it in all of them and in the 3D view, a click
/// chooses it, and a drag turns the ball.
class PlotView : public QWidget {
 public:
  explicit PlotView(Intents& intents);

  /// `plots` may be null, and `absence` then says why.
  void display(const Picture& picture, std::shared_ptr<const VoxelPlots> plots, const QString& absence);
  /// Those of each spot.
  void setModes(std::vector<std::vector<Mode>> modes);

  /// One for each spot, in this theme.
  std::vector<PlotStyle> stylesFor(const Theme& theme) const;
  /// Where a plot is drawn. Two spots are side by side where there is room, and else one above the other.
  QRectF frameOf(int row, int spot) const;

  int heightForWidth(int width) const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Placed {
    int row;
    int spot;
    QRectF frame;
  };

  struct Pointed {
    int spot;
    Pose gripper;
  };

  std::vector<Placed> layOut(double width) const;
  std::optional<Pointed> pointedAt(const QPointF& point) const;
  void moveTo(const QMouseEvent& event);

  Intents& intents_;
  std::shared_ptr<const VoxelPlots> plots_;
  QString absence_;
  std::vector<std::vector<Mode>> modes_;
  PlotStyle style_;
  Phase phase_ = Phase::Pick;
  Level level_ = Level::Fine;
  QPointF lastDragged_;
  bool dragged_ = false;
};

}  // namespace fourtran

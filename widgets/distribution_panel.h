#pragma once

#include "widgets/demonstration_box.h"
#include "widgets/mode_table.h"
#include "widgets/plot_controls.h"
#include "widgets/plot_view.h"
#include "widgets/pose_table.h"

class QSpinBox;
class QTabBar;

namespace fourtran {

/// All about the selected voxel: its plots, its modes, and how it treats a demonstration.
class DistributionPanel : public QWidget {
 public:
  DistributionPanel(Intents& intents, QMenu& compareMenu);
  void display(const Picture& picture);

  /// Whether all that it shows is of the last picture.
  bool isCurrent() const { return plots_.isCurrent() && modes_->isCurrent() && demonstration_->isCurrent(); }
  PlotView& plotView() const { return *view_; }
  /// Null while there are none.
  const VoxelPlots* plots() const { return plots_.value().get(); }

 private:
  QLayout* voxelRow(Intents& intents);
  void showVoxel();
  void showPlots();
  void exportShown(int row);
  std::vector<PlotKind> shownKinds() const;
  std::optional<Point> typedVoxel() const;

  Picture picture_;
  QLabel* title_;
  QToolButton* export_;
  std::array<QSpinBox*, 3> indices_{};
  QCheckBox* follow_;
  QLabel* place_;
  QTabBar* tabs_;
  PlotView* view_;
  PlotControls* controls_;
  ModeTable* modes_;
  DemonstrationBox* demonstration_;
  PoseTable* poses_;
  Derived<std::tuple<std::vector<Spot>, RotationView, bool, int>, VoxelPlots> plots_;
};

}  // namespace fourtran

#pragma once

#include <QLabel>

#include "render/plots/voxel_plots.h"
#include "widgets/derived.h"

namespace fourtran {

/// What an audience sees beside the scene: the voxel's rotation map, and whether the action follows the objects.
class PresentPanel : public QWidget {
 public:
  PresentPanel();
  void display(const Picture& picture);
  bool isCurrent() const { return plots_.isCurrent(); }

 private:
  void paintMap(QPainter& painter, const QRectF& area) const;

  Picture picture_;
  QWidget* map_;
  QLabel* verdict_;
  QLabel* gap_;
  QLabel* key_;
  Derived<std::pair<Spot, RotationView>, VoxelPlots> plots_;
};

}  // namespace fourtran

#pragma once

#include <QWidget>

#include "render/rotation_map.h"
#include "widgets/intents.h"

class QCheckBox;
class QLabel;
class QSpinBox;

namespace fourtran {

/// The distribution over SO(3) at one voxel, and the predicted poses as numbers.
class DistributionPanel : public QWidget {
 public:
  explicit DistributionPanel(Intents& intents);
  void display(const Picture& picture);

 private:
  void showVoxel();
  void showPoses();
  void paintMap(QPainter& painter, const QRectF& area);
  Cell typedVoxel() const;

  Picture picture_;
  /// Computed when it is first painted, so a hidden panel costs nothing.
  std::optional<RotationMap> map_;
  QLabel* title_;
  QWidget* canvas_;
  std::array<QSpinBox*, 3> indices_{};
  QCheckBox* follow_;
  QCheckBox* soften_;
  QLabel* place_;
  /// [row][phase]: x, y, z, roll, pitch, yaw.
  std::array<std::array<QLabel*, 2>, 6> poses_{};
};

}  // namespace fourtran

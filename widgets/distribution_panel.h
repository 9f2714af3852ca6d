#pragma once

#include <QWidget>

#include "model/base/latest_worker.h"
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

  /// Whether the map is that of the last picture.
  bool isCurrent() const { return received_ == requested_; }

 private:
  void showVoxel();
  void showPoses();
  void requestMap();
  void paintMap(QPainter& painter, const QRectF& area);
  Cell typedVoxel() const;

  Picture picture_;
  /// The last one that came. It is out of date while the next is being worked out.
  std::optional<RotationMap> map_;
  std::string problem_;
  int requested_ = 0;
  int received_ = 0;
  QLabel* title_;
  QWidget* canvas_;
  std::array<QSpinBox*, 3> indices_{};
  QCheckBox* follow_;
  QCheckBox* soften_;
  QLabel* place_;
  /// [row][phase]: x, y, z, roll, pitch, yaw.
  std::array<std::array<QLabel*, 2>, 6> poses_{};
  /// A voxel's numbers may have to come from another machine.
  LatestWorker worker_;
};

}  // namespace fourtran

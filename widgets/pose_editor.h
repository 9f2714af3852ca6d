#pragma once

#include <QWidget>
#include <array>

#include "widgets/intents.h"

class QDoubleSpinBox;

namespace fourtran {

/// Types the selected object's pose: its centre in millimetres, and roll, pitch and yaw in degrees.
class PoseEditor : public QWidget {
 public:
  explicit PoseEditor(Intents& intents);
  void display(const Picture& picture);

 private:
  void typed(int index);

  Intents& intents_;
  /// x, y, z, roll, pitch, yaw.
  std::array<QDoubleSpinBox*, 6> boxes_{};
  /// Unrounded, so that typing in one box leaves the other five exact.
  Eigen::Vector<double, 6> values_ = Eigen::Vector<double, 6>::Zero();
  std::optional<int> object_;
  Point ownCentre_ = Point::Zero();
};

}  // namespace fourtran

#pragma once

#include <QLabel>

#include "render/picture.h"

namespace fourtran {

/// The pick and the place as numbers.
class PoseTable : public QWidget {
 public:
  PoseTable();
  void display(const Picture& picture);

 private:
  /// [phase][column]: x, y, z, roll, pitch, yaw.
  std::array<std::array<QLabel*, 6>, 2> values_{};
};

}  // namespace fourtran

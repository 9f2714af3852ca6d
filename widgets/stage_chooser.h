#pragma once

#include "widgets/controls.h"
#include "widgets/intents.h"

namespace fourtran {

/// Which stage the voxel layer draws, and which of its channels. It hides while that layer is off.
class StageChooser : public QWidget {
 public:
  explicit StageChooser(Intents& intents);
  void display(const Picture& picture);

 private:
  Layers layers_;
  std::vector<std::string> names_;
  QComboBox* stage_;
  QSlider* channel_;
  QLabel* channelValue_;
};

}  // namespace fourtran

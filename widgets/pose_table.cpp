#include "widgets/pose_table.h"

#include <QGridLayout>

#include "widgets/style.h"

namespace fourtran {

PoseTable::PoseTable() {
  auto* table = new QGridLayout(this);
  table->setContentsMargins({});
  table->setVerticalSpacing(3);
  table->addWidget(headingLabel("Gripper"), 0, 0);
  const std::array names{"x mm", "y mm", "z mm", "roll °", "pitch °", "yaw °"};
  for (int phase = 0; phase < 2; ++phase) table->addWidget(faintLabel(phase == 0 ? "Pick" : "Place"), phase + 1, 0);
  for (int column = 0; column < countOf(names); ++column) {
    table->addWidget(faintLabel(names[column]), 0, column + 1, Qt::AlignRight | Qt::AlignBottom);
    table->setColumnStretch(column + 1, 1);
    for (int phase = 0; phase < 2; ++phase)
      table->addWidget(values_[phase][column] = plainLabel(), phase + 1, column + 1, Qt::AlignRight);
  }
}

void PoseTable::display(const Picture& picture) {
  setEnabled(!picture.stale);
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const Choice* choice = picture.answer ? picture.answer->decision.choice(phase) : nullptr;
    const Pose pose = choice ? choice->gripper() : Pose::Identity();
    const Eigen::Vector3d angles = rollPitchYaw(pose.linear());
    for (int column = 0; column < 6; ++column) {
      const double value = column < 3 ? 1000 * pose.translation()[column] : degrees(angles[column - 3]);
      values_[static_cast<int>(phase)][column]->setText(choice
                                                            ? QString::number(std::abs(value) < 0.05           ? 0
                                                                              : column >= 3 && value < -179.95 ? 180
                                                                                                               : value,
                                                                              'f', 1)
                                                            : "–");
    }
  }
}

}  // namespace fourtran

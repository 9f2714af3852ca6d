#include "widgets/pose_editor.h"

#include <QDoubleSpinBox>
#include <QGridLayout>

#include "widgets/number_box.h"
#include "widgets/style.h"

namespace fourtran {

PoseEditor::PoseEditor(Intents& intents) : intents_(intents) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  const std::array names{"x", "y", "z", "roll", "pitch", "yaw"};
  for (int index = 0; index < countOf(names); ++index) {
    const bool isAngle = index >= 3;
    auto* box = boxes_[index] = new NumberBox<QDoubleSpinBox>;
    box->setObjectName(names[index]);
    box->setAccessibleName(names[index]);
    box->setDecimals(1);
    box->setRange(isAngle ? -360 : -99999, isAngle ? 360 : 99999);
    box->setSingleStep(5);
    box->setSuffix(isAngle ? "°" : " mm");
    box->setMinimumWidth(isAngle ? 64 : 84);
    box->setToolTip(isAngle ? "Turns about the world's x, then y, then z axis" : "The object's centre, in the world");
    grid->addWidget(faintLabel(names[index]), index % 3, index / 3 * 2);
    grid->addWidget(box, index % 3, index / 3 * 2 + 1);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, index] { typed(index); });
  }
}

void PoseEditor::typed(int index) {
  if (!object_) return;
  values_[index] = index < 3 ? boxes_[index]->value() / 1000 : radians(boxes_[index]->value());
  Q_EMIT intents_.moveObject(
      *object_, poseOf(values_.head<3>(), rotationFromRollPitchYaw(values_.tail<3>())) * poseOf(-ownCentre_),
      Edit::Begin);
}

void PoseEditor::display(const Picture& picture) {
  object_ = picture.selectedObject;
  setEnabled(object_.has_value());
  if (object_) {
    const SceneObject& object = picture.scene.objects[*object_];
    ownCentre_ = object.geometry->bounds().center();
    values_.head<3>() = object.centre();
    // Angles that still describe the pose stay as they were typed, though others would describe it too.
    if (radiansBetween(rotationFromRollPitchYaw(values_.tail<3>()), object.pose.linear()) > 1e-9) {
      values_.tail<3>() = rollPitchYaw(object.pose.linear());
    }
  } else {
    values_.setZero();
  }
  for (int index = 0; index < countOf(boxes_); ++index) {
    const double shown = std::round(10 * (index < 3 ? 1000 * values_[index] : degrees(values_[index]))) / 10 + 0.0;
    const QSignalBlocker quiet(boxes_[index]);
    // Setting the same value again would wipe what is being typed.
    if (std::abs(boxes_[index]->value() - shown) > 0.01) boxes_[index]->setValue(shown);
  }
}

}  // namespace fourtran

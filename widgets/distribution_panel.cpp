#include "widgets/distribution_panel.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

#include "widgets/background.h"
#include "widgets/canvas.h"
#include "widgets/number_box.h"
#include "widgets/style.h"

namespace fourtran {

DistributionPanel::DistributionPanel(Intents& intents)
    : title_(headingLabel({})),
      canvas_(new Canvas(std::bind_front(&DistributionPanel::paintMap, this), RotationMap::heightFor)),
      follow_(new QCheckBox("Follow the best")),
      soften_(new QCheckBox("Soften sharp peaks")),
      place_(faintLabel()) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  column->addWidget(title_);

  auto* row = new QHBoxLayout;
  column->addLayout(row);
  for (int axis = 0; axis < 3; ++axis) {
    auto* box = indices_[axis] = new NumberBox<QSpinBox>;
    box->setObjectName(QString("voxel%1").arg(axis));
    box->setToolTip("The voxel's index in the field's array. The arrow keys step it.");
    box->setFixedWidth(46);
    row->addWidget(faintLabel(QString("ijk"[axis])));
    row->addWidget(box);
    connect(box, &QSpinBox::valueChanged, this, [this, &intents] { Q_EMIT intents.pinVoxel(typedVoxel()); });
  }
  row->addStretch();
  row->addWidget(follow_);
  follow_->setToolTip(
      "Show the voxel of the predicted action. Click in the 3D view to choose another, and press Esc to come back.");
  connect(follow_, &QCheckBox::clicked, this, [this, &intents](bool follow) {
    Q_EMIT intents.pinVoxel(follow ? std::nullopt : std::optional(typedVoxel()));
  });
  column->addWidget(place_);

  canvas_->setObjectName("map");
  canvas_->setMinimumWidth(330);
  column->addWidget(canvas_);
  column->addWidget(soften_);
  soften_->setChecked(true);
  soften_->setToolTip("Draws p ∝ exp(f / temperature), so that a peak narrower than the 7.5° grid shows its shape.");
  connect(soften_, &QCheckBox::toggled, this, &DistributionPanel::requestMap);

  auto* table = new QGridLayout;
  table->setVerticalSpacing(3);
  column->addLayout(table);
  table->addWidget(headingLabel("Gripper"), 0, 0);
  table->addWidget(headingLabel("Pick"), 0, 1, Qt::AlignRight);
  table->addWidget(headingLabel("Place"), 0, 2, Qt::AlignRight);
  const std::array names{"x (mm)", "y (mm)", "z (mm)", "roll (°)", "pitch (°)", "yaw (°)"};
  for (int line = 0; line < countOf(names); ++line) {
    table->addWidget(faintLabel(names[line]), line + 1, 0);
    for (int phase = 0; phase < 2; ++phase) {
      table->addWidget(poses_[line][phase] = plainLabel(), line + 1, phase + 1, Qt::AlignRight);
    }
  }
  for (int index = 0; index < 3; ++index) table->setColumnStretch(index, 1);
  column->addStretch();
}

Cell DistributionPanel::typedVoxel() const {
  const Cell index(indices_[0]->value(), indices_[1]->value(), indices_[2]->value());
  return picture_.choice() ? picture_.choice()->field->layout().cellAt(index) : index;
}

void DistributionPanel::requestMap() {
  const int request = ++requested_;
  if (picture_.choice() == nullptr) {
    worker_.cancel();
    map_.reset();
    received_ = request;
    return;
  }
  const auto work = [picture = picture_, soften = soften_->isChecked()](const std::stop_token&) {
    return std::optional(RotationMap::of(picture, *picture.choice(), soften));
  };
  inBackground(worker_, this, work, [this, request](const auto& map, const std::string& problem) {
    map_ = map;
    problem_ = problem;
    received_ = request;
    canvas_->update();
  });
}

void DistributionPanel::display(const Picture& picture) {
  const auto mapInputs = [](const Picture& of) { return std::tie(of.answer, of.phase, of.pinnedVoxel); };
  const bool otherMap = mapInputs(picture) != mapInputs(picture_);
  if (otherMap || picture.stale != picture_.stale || picture.theme != picture_.theme) canvas_->update();
  picture_ = picture;
  if (otherMap) requestMap();
  soften_->setEnabled(picture.choice() == nullptr || picture.choice()->field->continuous());
  title_->setText(picture.phase == Phase::Pick ? "Pick orientations at one voxel" : "Place orientations at one voxel");
  follow_->setChecked(!picture.pinnedVoxel);
  showVoxel();
  showPoses();
}

void DistributionPanel::showVoxel() {
  const Choice* choice = picture_.choice();
  follow_->setEnabled(choice != nullptr);
  for (QSpinBox* box : indices_) box->setEnabled(choice != nullptr);
  if (choice == nullptr) {
    place_->clear();
    return;
  }
  const ArrayLayout layout = choice->field->layout();
  const Cell voxel = picture_.voxelOf(*choice);
  const Cell index = layout.indexOf(voxel);
  for (int axis = 0; axis < 3; ++axis) {
    const QSignalBlocker quiet(indices_[axis]);
    if (indices_[axis]->maximum() != layout.shape()[axis] - 1) indices_[axis]->setMaximum(layout.shape()[axis] - 1);
    if (indices_[axis]->value() != index[axis]) indices_[axis]->setValue(index[axis]);
  }
  const Point centre = 1000 * layout.lattice.centreOf(voxel);
  const bool atFingertips = choice->field->gripperOffset().translation().isZero(1e-6);
  place_->setText(QString::asprintf("%s at (%.0f, %.0f, %.0f) mm",
                                    atFingertips                    ? "Fingertips"
                                    : picture_.phase == Phase::Pick ? "Voxel"
                                                                    : "Held object's centre",
                                    centre.x(), centre.y(), centre.z()));
}

void DistributionPanel::showPoses() {
  for (const Phase phase : {Phase::Pick, Phase::Place}) {
    const Choice* choice = picture_.answer ? picture_.answer->decision.choice(phase) : nullptr;
    const Pose pose = choice ? choice->gripper() : Pose::Identity();
    const Eigen::Vector3d angles = rollPitchYaw(pose.linear());
    for (int line = 0; line < countOf(poses_); ++line) {
      const double value = line < 3 ? 1000 * pose.translation()[line] : degrees(angles[line - 3]);
      QLabel& label = *poses_[line][static_cast<int>(phase)];
      label.setText(choice ? QString::number(value, 'f', 1) : "–");
      label.setEnabled(!picture_.stale);
    }
  }
}

void DistributionPanel::paintMap(QPainter& painter, const QRectF& area) {
  if (map_) {
    map_->paint(painter, area, picture_.theme, picture_.stale || !isCurrent());
  } else if (isCurrent()) {
    painter.setPen(picture_.theme.faintText);
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap,
                     picture_.choice() ? "No map: " + QString::fromStdString(problem_) : "No field to show");
  }
}

}  // namespace fourtran

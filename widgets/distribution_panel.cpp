#include "widgets/distribution_panel.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QSpinBox>

#include "render/legend.h"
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
    box->setToolTip(QString("The voxel's index along %1. The arrow keys step it.").arg("xyz"[axis]));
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
  connect(soften_, &QCheckBox::toggled, this, [this] {
    map_.reset();
    canvas_->update();
  });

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
  return {indices_[0]->value(), indices_[1]->value(), indices_[2]->value()};
}

void DistributionPanel::display(const Picture& picture) {
  const auto mapInputs = [](const Picture& of) { return std::tie(of.answer, of.phase, of.pinnedVoxel); };
  if (mapInputs(picture) != mapInputs(picture_)) map_.reset();
  if (!map_ || picture.stale != picture_.stale || picture.theme != picture_.theme) canvas_->update();
  picture_ = picture;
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
  const Lattice lattice = choice->field->lattice(Level::Fine);
  const Cell voxel = picture_.voxelOf(*choice);
  for (int axis = 0; axis < 3; ++axis) {
    const QSignalBlocker quiet(indices_[axis]);
    if (indices_[axis]->maximum() != lattice.size[axis] - 1) indices_[axis]->setMaximum(lattice.size[axis] - 1);
    if (indices_[axis]->value() != voxel[axis]) indices_[axis]->setValue(voxel[axis]);
  }
  const Point centre = 1000 * lattice.centreOf(voxel);
  place_->setText(QString::asprintf("%s at (%.0f, %.0f, %.0f) mm",
                                    picture_.phase == Phase::Pick ? "Fingertips" : "Held object's centre", centre.x(),
                                    centre.y(), centre.z()));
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
  const Choice* choice = picture_.choice();
  if (choice == nullptr) {
    paintText(painter, area, Qt::AlignHCenter, "No field to show", picture_.theme.faintText, 12);
    return;
  }
  if (!map_) map_ = RotationMap::of(picture_, *choice, soften_->isChecked());
  map_->paint(painter, area, picture_.theme, picture_.stale);
}

}  // namespace fourtran

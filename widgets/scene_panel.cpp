#include "widgets/scene_panel.h"

#include <QAction>
#include <QCheckBox>
#include <QListWidget>
#include <QPainter>
#include <QRadioButton>
#include <QVBoxLayout>

#include "widgets/pose_editor.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

QIcon swatchOf(const Geometry& geometry) {
  Color sum = Color::Zero();
  for (const Color& color : geometry.surface().colors) sum += color;
  QPixmap swatch(32, 32);
  swatch.fill(Qt::transparent);
  QPainter painter(&swatch);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(toQColor(sum / std::max(1, geometry.surface().size())));
  painter.drawEllipse(4, 4, 24, 24);
  QIcon icon(swatch);
  icon.addPixmap(swatch, QIcon::Selected);
  return icon;
}

}  // namespace

ScenePanel::ScenePanel(Intents& intents, const QList<QAction*>& layerToggles)
    : objects_(new QListWidget),
      size_(faintLabel()),
      pose_(new PoseEditor(intents)),
      cameras_(new QRadioButton("Four depth cameras")),
      whole_(new QRadioButton("Whole surfaces")) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  column->addWidget(headingLabel("Objects"));
  column->addWidget(objects_);
  objects_->setFixedHeight(128);
  objects_->setIconSize({16, 16});
  objects_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(objects_, &QListWidget::currentRowChanged, this,
          [&intents](int row) { Q_EMIT intents.selectObject(row < 0 ? std::nullopt : std::optional(row)); });

  column->addWidget(headingLabel("Centre and orientation"));
  column->addWidget(pose_);
  column->addWidget(size_);

  column->addWidget(headingLabel("The policy sees"));
  column->addWidget(cameras_);
  column->addWidget(whole_);
  cameras_->setToolTip("Noisy, and objects hide each other. This is what evaluation scores.");
  whole_->setToolTip("Every surface, without noise, so turning an object changes nothing but its pose.");
  connect(cameras_, &QRadioButton::clicked, this, [&intents] { Q_EMIT intents.setSensing(Sensing::Cameras); });
  connect(whole_, &QRadioButton::clicked, this, [&intents] { Q_EMIT intents.setSensing(Sensing::Whole); });

  column->addWidget(headingLabel("Layers"));
  for (const QAction* toggle : layerToggles) {
    auto* box = new QCheckBox(toggle->iconText());
    box->setChecked(toggle->isChecked());
    box->setToolTip(toggle->toolTip());
    connect(box, &QCheckBox::clicked, toggle, &QAction::trigger);
    connect(toggle, &QAction::toggled, box, &QCheckBox::setChecked);
    column->addWidget(box);
  }
  column->addStretch();
}

void ScenePanel::listObjects(const Scene& scene) {
  if (std::ranges::equal(listed_, scene.objects, {}, {}, &SceneObject::geometry)) return;
  listed_.clear();
  objects_->clear();
  for (const SceneObject& object : scene.objects) {
    listed_.push_back(object.geometry);
    objects_->addItem(new QListWidgetItem(swatchOf(*object.geometry), QString::fromStdString(object.name)));
  }
}

void ScenePanel::display(const Picture& picture) {
  const QSignalBlocker quiet(objects_);
  listObjects(picture.scene);
  objects_->setCurrentRow(picture.selectedObject.value_or(-1));
  pose_->display(picture);
  if (picture.selectedObject) {
    const Eigen::Vector3d size = 1000 * picture.scene.objects[*picture.selectedObject].geometry->bounds().sizes();
    size_->setText(QString::asprintf("Size %.0f × %.0f × %.0f mm", size.x(), size.y(), size.z()));
  } else {
    size_->setText("Click an object to select it");
  }
  // Clouds reach the policy as they are.
  const bool hasMesh = !std::ranges::all_of(picture.scene.objects, &SceneObject::isCloud);
  for (QRadioButton* choice : {cameras_, whole_}) choice->setEnabled(hasMesh);
  (picture.scene.sensing == Sensing::Cameras ? cameras_ : whole_)->setChecked(true);
}

}  // namespace fourtran

#include "widgets/scene_panel.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QListWidget>
#include <QPainter>
#include <QRadioButton>
#include <QVBoxLayout>

#include "model/io/units.h"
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
      import_(new QWidget),
      unit_(new QComboBox),
      up_(new QComboBox),
      support_(faintLabel()),
      cameras_(new QRadioButton("Four depth cameras")),
      topDown_(new QRadioButton("A top-down height map")),
      whole_(new QRadioButton("Whole surfaces")),
      stage_(new StageChooser(intents)),
      field_(new FieldControls(intents)) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  column->setSpacing(5);
  column->addWidget(headingLabel("Objects"));
  column->addWidget(objects_);
  objects_->setFixedHeight(48);
  objects_->setIconSize({16, 16});
  objects_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(objects_, &QListWidget::currentRowChanged, this,
          [&intents](int row) { Q_EMIT intents.selectObject(row < 0 ? std::nullopt : std::optional(row)); });

  column->addWidget(headingLabel("Centre and orientation"));
  column->addWidget(pose_);
  column->addWidget(size_);
  column->addWidget(import_);
  column->addWidget(support_);
  auto* row = new QHBoxLayout(import_);
  row->setContentsMargins({});
  for (const LengthUnit& unit : kLengthUnits) unit_->addItem(QString::fromUtf8(unit.symbol));
  up_->addItems({"x", "y", "z", "-x", "-y", "-z"});
  unit_->setToolTip("The unit of the file's numbers. Changing it reads the file again, and places the object afresh.");
  up_->setToolTip("The file's axis that points up");
  for (const auto& [name, box] : {std::pair{"Unit", unit_}, {"Up", up_}}) {
    box->setObjectName(name);
    box->setAccessibleName(name);
    row->addWidget(faintLabel(name));
    row->addWidget(box, 1);
    connect(box, &QComboBox::activated, this, [this, &intents] {
      Q_EMIT intents.reimport(described_, unit_->currentIndex() < 0 ? QString() : unit_->currentText(),
                              up_->currentText());
    });
  }

  column->addWidget(headingLabel("The policy sees"));
  column->addWidget(cameras_);
  column->addWidget(topDown_);
  column->addWidget(whole_);
  topDown_->setToolTip("What a planar policy sees. Objects then keep to the plane, and Teach trains a planar policy.");
  connect(topDown_, &QRadioButton::clicked, this, [&intents] { Q_EMIT intents.setSensing(Sensing::TopDown); });
  cameras_->setToolTip("Noisy, and objects hide each other. This is what evaluation scores.");
  whole_->setToolTip("Every surface, without noise, so turning an object changes nothing but its pose.");
  connect(cameras_, &QRadioButton::clicked, this, [&intents] { Q_EMIT intents.setSensing(Sensing::Cameras); });
  connect(whole_, &QRadioButton::clicked, this, [&intents] { Q_EMIT intents.setSensing(Sensing::Whole); });

  column->addWidget(headingLabel("Layers"));
  for (QAction* toggle : layerToggles) column->addWidget(actionCheckBox(toggle));
  column->insertWidget(column->count() - countOf(layerToggles) + 1, stage_);
  column->addWidget(headingLabel("Field"));
  column->addWidget(field_);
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
  objects_->setFixedHeight(std::clamp(objects_->count(), 2, 7) * std::max(20, objects_->sizeHintForRow(0)) + 8);
}

void ScenePanel::showImport(const Picture& picture) {
  const std::vector<SceneObject>& objects = picture.scene.objects;
  described_ = picture.selectedObject.value_or(objects.size() == 1 ? 0 : -1);
  const GeometryFile* file = described_ < 0 ? nullptr : std::get_if<GeometryFile>(&objects[described_].source);
  // Beside a saved field, an observation must stay as it was recorded.
  import_->setVisible(file != nullptr && file->cuts.empty() && !(picture.saved && objects[described_].isCloud()));
  support_->setVisible(described_ >= 0 && objects[described_].isCloud());
  if (described_ < 0) {
    size_->setText(objects.empty() ? "The scene is empty" : "Click an object to select it");
    return;
  }
  const SceneObject& object = objects[described_];
  const Eigen::Vector3d size = 1000 * object.geometry->bounds().sizes();
  size_->setText(QString::asprintf("Size %.0f × %.0f × %.0f mm", size.x(), size.y(), size.z()));
  support_->setText(QString("%L1 points; %2")
                        .arg(object.geometry->vertexCount())
                        .arg(picture.scene.support ? "table found" : "no table found"));
  if (file == nullptr) return;
  const auto* unit = std::ranges::find(kLengthUnits, file->scale, &LengthUnit::metres);
  unit_->setCurrentIndex(unit == kLengthUnits.end() ? -1 : static_cast<int>(unit - kLengthUnits.begin()));
  int axis = 0;
  object.pose.linear().row(2).cwiseAbs().maxCoeff(&axis);
  up_->setCurrentIndex(axis + (object.pose.linear()(2, axis) < 0 ? 3 : 0));
}

void ScenePanel::display(const Picture& picture) {
  const QSignalBlocker quiet(objects_);
  listObjects(picture.scene);
  objects_->setCurrentRow(picture.selectedObject.value_or(-1));
  pose_->display(picture);
  showImport(picture);
  stage_->display(picture);
  field_->display(picture);
  // Clouds reach the policy as they are, but the choice also says whether to work in the plane.
  const bool hasMesh = !std::ranges::all_of(picture.scene.objects, &SceneObject::isCloud);
  for (QRadioButton* choice : {topDown_, whole_}) choice->setEnabled(!picture.saved || hasMesh);
  cameras_->setEnabled(hasMesh && !picture.seenFromAbove);
  const Sensing sensing = picture.scene.sensing;
  (sensing == Sensing::Whole                              ? whole_
   : sensing == Sensing::TopDown || picture.seenFromAbove ? topDown_
                                                          : cameras_)
      ->setChecked(true);
}

}  // namespace fourtran

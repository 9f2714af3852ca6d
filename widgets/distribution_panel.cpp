#include "widgets/distribution_panel.h"

#include <QMenu>
#include <QSpinBox>
#include <QTabBar>

#include "render/readouts.h"
#include "widgets/number_box.h"
#include "widgets/plot_export.h"
#include "widgets/style.h"

namespace fourtran {

DistributionPanel::DistributionPanel(Intents& intents, QMenu& compareMenu)
    : title_(headingLabel({})),
      export_(
          flatButton("Export plot", "Export ▾", "Write a plot as PDF, SVG or PNG, with its numbers", new QMenu(this))),
      follow_(new QCheckBox("Follow the action")),
      place_(noteLabel()),
      tabs_(new QTabBar),
      view_(new PlotView(intents)),
      controls_(new PlotControls(intents)),
      modes_(new ModeTable(intents, std::bind_front(&PlotView::setModes, view_))),
      demonstration_(new DemonstrationBox(intents)),
      poses_(new PoseTable),
      plots_(this, [this] { showPlots(); }) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(12, 4, 12, 12);
  auto* heading = new QHBoxLayout;
  heading->addWidget(title_, 1);
  heading->addWidget(
      flatButton("Compare", "Compare ▾", "Put another voxel or another checkpoint beside this", &compareMenu), 0,
      Qt::AlignBottom);
  heading->addWidget(export_, 0, Qt::AlignBottom);
  column->addLayout(heading);
  column->addLayout(voxelRow(intents));
  for (QWidget* part : std::initializer_list<QWidget*>{place_, tabs_, view_, controls_, modes_, demonstration_, poses_})
    column->addWidget(part);
  column->addStretch();

  tabs_->setObjectName("plot kinds");
  tabs_->setDrawBase(false);
  tabs_->setFocusPolicy(Qt::TabFocus);
  for (const char* name : {"Map", "Ball", "Poles", "Power", "Blocks", "All"}) tabs_->addTab(name);
  connect(tabs_, &QTabBar::currentChanged, this, &DistributionPanel::showPlots);
  connect(export_->menu(), &QMenu::aboutToShow, this, [this] {
    export_->menu()->clear();
    const std::vector<PlotKind> kinds = shownKinds();
    for (int row = 0; row < countOf(kinds); ++row) {
      export_->menu()->addAction(tabs_->tabText(static_cast<int>(kinds[row])) + "…", this,
                                 [this, row] { exportShown(row); });
    }
  });
}

QLayout* DistributionPanel::voxelRow(Intents& intents) {
  auto* row = new QHBoxLayout;
  for (int axis = 0; axis < 3; ++axis) {
    auto* box = indices_[axis] = new NumberBox<QSpinBox>;
    box->setObjectName(QString("voxel%1").arg(axis));
    box->setToolTip("The voxel's index in the field's array. The arrow keys step it.");
    box->setFixedWidth(46);
    row->addWidget(faintLabel(QString("ijk"[axis])));
    row->addWidget(box);
    connect(box, &QSpinBox::valueChanged, this, [this, &intents] { Q_EMIT intents.selectVoxel(typedVoxel()); });
  }
  row->addStretch();
  row->addWidget(follow_);
  follow_->setFocusPolicy(Qt::TabFocus);
  follow_->setToolTip("Show the action's voxel. Click in the 3D view to choose another, and press Esc to come back.");
  connect(follow_, &QCheckBox::clicked, this,
          [this, &intents](bool follow) { Q_EMIT intents.selectVoxel(follow ? std::nullopt : typedVoxel()); });
  return row;
}

std::optional<Point> DistributionPanel::typedVoxel() const {
  if (picture_.choice() == nullptr) return {};
  return picture_.choice()->field->layout().centreAt(
      {indices_[0]->value(), indices_[1]->value(), indices_[2]->value()});
}

std::vector<PlotKind> DistributionPanel::shownKinds() const {
  if (tabs_->currentIndex() < countOf(kPlotNames)) return {static_cast<PlotKind>(tabs_->currentIndex())};
  if (picture_.hasPlanarField()) return {PlotKind::Map, PlotKind::Power, PlotKind::Blocks};
  return {PlotKind::Map, PlotKind::Ball, PlotKind::Poles, PlotKind::Power, PlotKind::Blocks};
}

void DistributionPanel::exportShown(int row) {
  // A copy, since the dialog lets new plots arrive.
  const std::shared_ptr<const VoxelPlots> plots = plots_.value();
  if (!plots || !plots_.isCurrent()) return;
  exportPlots(this, kPlotNames.at(static_cast<int>(shownKinds().at(row))), plots->rows.at(row),
              view_->stylesFor(picture_.theme));
}

void DistributionPanel::showPlots() {
  const Lens& lens = picture_.lens;
  if (const std::vector<Spot> spots = picture_.spots(); spots.empty()) {
    plots_.clear();
  } else {
    plots_.want(
        {spots, lens.rotations, lens.eulerHeads, tabs_->currentIndex()},
        [spots, lens, kinds = shownKinds()](const std::stop_token&) { return VoxelPlots::of(spots, lens, kinds); });
  }
  view_->display(picture_, plots_.value(),
                 !plots_.isCurrent()        ? QString()
                 : plots_.problem().empty() ? "No field to show"
                                            : "No plot: " + QString::fromStdString(plots_.problem()));
  controls_->display(picture_, plots_.value() ? plots_.value()->temperature : 1);
  export_->setEnabled(plots_.value() != nullptr);
}

void DistributionPanel::display(const Picture& picture) {
  picture_ = picture;
  const bool planar = picture.hasPlanarField();
  title_->setText(
      QString("%1 at one %2").arg(picture.phase == Phase::Pick ? "Pick" : "Place", planar ? "pixel" : "voxel"));
  tabs_->setTabText(0, planar ? "Polar" : "Map");
  for (const PlotKind kind : {PlotKind::Ball, PlotKind::Poles}) {
    if (planar && tabs_->currentIndex() == static_cast<int>(kind)) tabs_->setCurrentIndex(0);
    tabs_->setTabEnabled(static_cast<int>(kind), !planar);
    tabs_->setTabToolTip(static_cast<int>(kind), planar ? "A planar field has only a yaw" : "");
  }
  follow_->setChecked(!picture.selectedVoxel);
  showVoxel();
  showPlots();
  modes_->display(picture);
  demonstration_->display(picture);
  poses_->display(picture);
}

void DistributionPanel::showVoxel() {
  const Choice* choice = picture_.choice();
  follow_->setEnabled(choice != nullptr);
  for (QSpinBox* box : indices_) box->setEnabled(choice != nullptr);
  if (choice == nullptr) {
    place_->clear();
    return;
  }
  const Spot spot = picture_.spots().front();
  const Cell shape = choice->field->layout().shape();
  indices_[2]->setEnabled(!picture_.hasPlanarField());
  for (int axis = 0; axis < 3; ++axis) {
    const QSignalBlocker quiet(indices_[axis]);
    if (indices_[axis]->maximum() != shape[axis] - 1) indices_[axis]->setMaximum(shape[axis] - 1);
    if (indices_[axis]->value() != spot.index()[axis]) indices_[axis]->setValue(spot.index()[axis]);
  }
  const Point centre = 1000 * spot.centre(Level::Fine);
  const bool atFingertips = choice->field->gripperOffset().translation().isZero(1e-6);
  const char* what = atFingertips ? "Fingertips" : picture_.phase == Phase::Pick ? "Voxel" : "Held object's centre";
  const QString height = picture_.hasPlanarField() ? "" : QString::asprintf(", %.0f", centre.z());
  place_->setText(QString::asprintf("%s at (%.0f, %.0f", what, centre.x(), centre.y()) + height + ") mm\n" +
                  cellText(*choice, spot.point));
}

}  // namespace fourtran

#include "widgets/field_controls.h"

#include "render/paint.h"
#include "render/readouts.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

constexpr std::array kMasses{0.5, 0.8, 0.9, 0.95, 0.99, 0.999, 0.9999};
constexpr std::array kGlyphCounts{1, 2, 3, 5, 10, 15, 20, 30, 50, 100, 200, 400, GlyphOptions::kMost};

template <class Stops, class Value>
int stopOf(const Stops& stops, Value value) {
  return static_cast<int>(std::ranges::lower_bound(stops, value) - stops.begin());
}

}  // namespace

FieldControls::FieldControls(Intents& intents)
    : intents_(intents),
      measure_(choiceBox("Heat", {"Sum over rotations", "Maximum over rotations", "Entropy of rotations"},
                         "What the heat's colour shows")),
      mass_(sliderFor("Mass", 0, countOf(kMasses) - 1,
                      "The likeliest cells are drawn until they hold this much of the probability")),
      massValue_(plainLabel()),
      sliceAxis_(choiceBox("Slice", {"None", "Across x", "Across y", "Across z"},
                           "Draw one whole plane of cells, in place of the cubes")),
      sliceAt_(sliderFor("Slice at", 0, 0, "Where the slice lies")),
      sliceValue_(plainLabel()),
      glyphStyle_(choiceBox("Glyphs", {"Lobed spheres", "Frames at modes"}, "How each cell's distribution is drawn")),
      glyphCount_(
          sliderFor("Glyph count", 0, countOf(kGlyphCounts) - 1, "How many of the likeliest cells get a glyph")),
      glyphValue_(plainLabel()),
      actionCount_(sliderFor("Actions", 1, kMostAlternatives, "How many distinct actions are drawn")),
      actionValue_(plainLabel()),
      action_(noteLabel()) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(4);
  grid->setColumnMinimumWidth(2, 56);
  addHeatRows(*grid);
  addControlRow(*grid, "Glyphs", glyphStyle_);
  addControlRow(*grid, {}, glyphCount_, glyphValue_);
  connect(glyphStyle_, &QComboBox::activated, this,
          [this](int index) { change([&](Lens& lens) { lens.glyphs.style = static_cast<GlyphStyle>(index); }); });
  connect(glyphCount_, &QSlider::valueChanged, this,
          [this](int stop) { change([&](Lens& lens) { lens.glyphs.count = kGlyphCounts.at(stop); }); });
  addActionRows(*grid);
}

void FieldControls::addHeatRows(QGridLayout& grid) {
  addControlRow(grid, "Heat", measure_);
  addControlRow(grid, "Mass", mass_, massValue_);
  addControlRow(grid, "Slice", sliceAxis_);
  addControlRow(grid, {}, sliceAt_, sliceValue_);
  connect(measure_, &QComboBox::activated, this,
          [this](int index) { change([&](Lens& lens) { lens.heat.measure = static_cast<HeatMeasure>(index); }); });
  connect(mass_, &QSlider::valueChanged, this,
          [this](int stop) { change([&](Lens& lens) { lens.heat.mass = kMasses.at(stop); }); });
  connect(sliceAxis_, &QComboBox::activated, this, [this](int index) {
    const std::vector<Spot> spots = picture_.spots();
    change([&](Lens& lens) {
      lens.heat.slice.reset();
      if (index > 0) lens.heat.slice = Slice{index - 1, spots.empty() ? 0 : spots.front().point[index - 1]};
    });
  });
  connect(sliceAt_, &QSlider::valueChanged, this, [this](int plane) {
    change([&](Lens& lens) {
      if (std::optional<Slice>& slice = lens.heat.slice; slice && picture_.choice() != nullptr) {
        slice->at = picture_.choice()->heat.lattice.centreOf(Cell::Constant(plane))[slice->axis];
      }
    });
  });
}

void FieldControls::addActionRows(QGridLayout& grid) {
  addControlRow(grid, "Actions", actionCount_, actionValue_);
  connect(actionCount_, &QSlider::valueChanged, this,
          [this](int count) { change([&](Lens& lens) { lens.actions = count; }); });
  auto* row = new QHBoxLayout;
  row->setSpacing(3);
  grid.addLayout(row, grid.rowCount(), 0, 1, 3);
  steppers_ = {
      flatButton("Previous action", "‹", "Take the action before this one (comma)"),
      flatButton("Next action", "›", "Take the next best action (full stop). Place runs again from another pick.")};
  for (const int step : {-1, 1}) {
    QToolButton* button = steppers_.at(step > 0 ? 1 : 0);
    button->setShortcut(QKeySequence(step > 0 ? Qt::Key_Period : Qt::Key_Comma));
    row->addWidget(button);
    connect(button, &QToolButton::clicked, this, [this, step] {
      const std::vector<Alternative> actions = *picture_.findings.actions;
      Q_EMIT intents_.selectVoxel({});
      Q_EMIT intents_.choose(picture_.phase,
                             actions.at((std::max(0, takenAction()) + step + actions.size()) % actions.size()).gripper);
    });
  }
  row->addSpacing(4);
  row->addWidget(action_, 1);
}

void FieldControls::change(const std::function<void(Lens&)>& edit) {
  Lens lens = picture_.lens;
  edit(lens);
  Q_EMIT intents_.setLens(lens);
}

int FieldControls::takenAction() const {
  const std::vector<Alternative>& actions = *picture_.findings.actions;
  const auto taken = std::ranges::find_if(
      actions, [&](const Alternative& action) { return action.gripper.isApprox(picture_.choice()->gripper()); });
  return taken == actions.end() ? -1 : static_cast<int>(taken - actions.begin());
}

void FieldControls::showSlice() {
  const std::optional<Slice>& slice = picture_.lens.heat.slice;
  sliceAxis_->setCurrentIndex(slice ? slice->axis + 1 : 0);
  const bool shown = slice && picture_.choice() != nullptr;
  sliceAt_->setVisible(shown);
  sliceValue_->setVisible(shown);
  if (!shown) return;
  const Lattice& lattice = picture_.choice()->heat.lattice;
  const Cell cell = lattice.nearestCell(Point::Constant(slice->at));
  const QSignalBlocker quiet(sliceAt_);
  sliceAt_->setMaximum(lattice.size[slice->axis] - 1);
  showValue(*sliceAt_, cell[slice->axis]);
  sliceValue_->setText(QString::asprintf("%.0f mm", 1000 * lattice.centreOf(cell)[slice->axis]));
}

void FieldControls::showActions() {
  const Choice* choice = picture_.choice();
  const int count = choice != nullptr && picture_.findings.actions ? countOf(*picture_.findings.actions) : 0;
  for (QToolButton* button : steppers_) button->setEnabled(count > 1);
  if (count == 0) {
    action_->clear();
    return;
  }
  const int taken = takenAction();
  if (taken < 0) {
    action_->setText(choice->chosen ? "Your own; Esc goes back" : "");
  } else if (taken == 0) {
    action_->setText(picture_.lens.actions == 1 ? "The best"
                     : count == 1               ? "The only distinct one"
                                                : QString("1 of %1, the best").arg(count));
  } else {
    action_->setText(QString("%1 of %2: %3 × the best's joint density, %4")
                         .arg(taken + 1)
                         .arg(count)
                         .arg(numberText(std::exp(picture_.findings.actions->at(taken).nats)),
                              levelText(*choice->field, Level::Fine)));
  }
}

void FieldControls::display(const Picture& picture) {
  picture_ = picture;
  const Lens& lens = picture.lens;
  measure_->setCurrentIndex(static_cast<int>(lens.heat.measure));
  showValue(*mass_, stopOf(kMasses, lens.heat.mass));
  massValue_->setText(QString("%1%").arg(100 * lens.heat.mass));
  glyphStyle_->setItemText(0, picture.hasPlanarField() ? "Polar roses" : "Lobed spheres");
  showSlice();
  glyphStyle_->setCurrentIndex(static_cast<int>(lens.glyphs.style));
  showValue(*glyphCount_, stopOf(kGlyphCounts, lens.glyphs.count));
  glyphValue_->setText(QString("top %1").arg(lens.glyphs.count));
  showValue(*actionCount_, lens.actions);
  actionValue_->setText(QString("top %1").arg(lens.actions));
  showActions();
}

}  // namespace fourtran

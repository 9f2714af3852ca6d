#include "widgets/plot_controls.h"

#include "model/field/fourier_field.h"
#include "render/plots/portrait.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

constexpr std::array kTemperatures{0.1,  0.2,  0.3,  0.5,  0.7,  1.0,  1.5,   2.0,   3.0,   5.0,  7.0,
                                   10.0, 15.0, 20.0, 30.0, 50.0, 70.0, 100.0, 150.0, 200.0, 300.0};

}  // namespace

PlotControls::PlotControls(Intents& intents)
    : axis_(choiceBox("Axis", {"x", "y (closing)", "z (approach)"},
                      "The gripper's axis whose direction the map and the glyphs show")),
      level_(choiceBox(
          "Level", {"Coarse level", "Fine level"},
          "Of the plots and the glyphs. The answer comes from the fine level, and the heat from the coarse.")),
      temperature_(
          sliderFor("Temperature", 0, countOf(kTemperatures) - 1, "Plots and glyphs show p ∝ exp(f / temperature)")),
      automatic_(new QCheckBox),
      bandLimit_(
          sliderFor("Band limit", 0, 0, "Leaves out the higher degrees, in the plots, the modes and the glyphs")),
      bandValue_(plainLabel()),
      safeHues_(new QCheckBox("Colour-blind-safe hues")),
      eulerHeads_(new QCheckBox("Overlay Euler heads")) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(4);
  grid->setColumnMinimumWidth(2, 104);
  addControlRow(*grid, "Axis", axis_, level_);
  level_->setMinimumWidth(104);
  addControlRow(*grid, "Temperature", temperature_, automatic_);
  addControlRow(*grid, "Band limit", bandLimit_, bandValue_);
  auto* row = new QHBoxLayout;
  grid->addLayout(row, grid->rowCount(), 0, 1, 3);
  automatic_->setObjectName("Automatic");
  automatic_->setToolTip(
      "Choose the lowest temperature, from 1 up, at which the peaks are wide enough to show their shape");
  safeHues_->setObjectName("Safe hues");
  eulerHeads_->setObjectName("Euler heads");
  eulerHeads_->setToolTip(
      "What three independent heads over roll, pitch and yaw would make of it, on the map and in the ball");
  row->addWidget(safeHues_);
  row->addWidget(eulerHeads_);

  const auto send = [this, &intents] { Q_EMIT intents.setLens(edited()); };
  for (const QComboBox* box : {axis_, level_}) connect(box, &QComboBox::activated, this, send);
  for (QCheckBox* box : {automatic_, safeHues_, eulerHeads_}) {
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, send);
  }
  connect(temperature_, &QSlider::valueChanged, this, [this, send] {
    automatic_->setChecked(false);
    send();
  });
  connect(bandLimit_, &QSlider::valueChanged, this, [this, send](int degree) {
    lens_.rotations.bandLimit = degree == bandLimit_->maximum() ? kMaxPlanarDegree : degree;
    send();
  });
}

Lens PlotControls::edited() const {
  Lens lens = lens_;
  lens.rotations.axis = axis_->currentIndex();
  lens.rotations.temperature =
      automatic_->isChecked() ? std::nullopt : std::optional(kTemperatures.at(temperature_->value()));
  lens.rotations.level = static_cast<Level>(level_->currentIndex());
  lens.hues = safeHues_->isChecked() ? Hues::ColorBlindSafe : Hues::Wheel;
  lens.eulerHeads = eulerHeads_->isChecked();
  return lens;
}

void PlotControls::display(const Picture& picture, double temperature) {
  lens_ = picture.lens;
  const ActionField* field = picture.choice() != nullptr ? picture.choice()->field.get() : nullptr;
  const auto* fourier = dynamic_cast<const FourierField*>(field);
  axis_->setCurrentIndex(lens_.rotations.axis);
  level_->setCurrentIndex(static_cast<int>(lens_.rotations.level));
  level_->setEnabled(field != nullptr && field->lattice(Level::Coarse) != field->lattice(Level::Fine));
  temperature = lens_.rotations.temperature.value_or(temperature);
  showValue(*temperature_,
            static_cast<int>(std::ranges::lower_bound(kTemperatures, temperature) - kTemperatures.begin()));
  automatic_->setChecked(!lens_.rotations.temperature);
  automatic_->setText(QString("Auto  T = %1").arg(temperature));
  safeHues_->setChecked(lens_.hues == Hues::ColorBlindSafe);
  eulerHeads_->setChecked(lens_.eulerHeads);
  bandLimit_->setEnabled(fourier != nullptr);
  eulerHeads_->setEnabled(fourier != nullptr && !picture.hasPlanarField());
  axis_->setEnabled(!picture.hasPlanarField());
  axis_->setItemText(lens_.rotations.axis,
                     picture.hasPlanarField() ? "none: it is planar" : axisText(lens_.rotations.axis));
  if (fourier == nullptr) {
    bandValue_->setText(field != nullptr ? "none: it has bins" : "");
    return;
  }
  const QSignalBlocker quiet(bandLimit_);
  bandLimit_->setMaximum(fourier->degree(lens_.rotations.level));
  showValue(*bandLimit_, lens_.rotations.bandLimit);
  bandValue_->setText(QString("degree %1 of %2").arg(bandLimit_->value()).arg(bandLimit_->maximum()));
}

}  // namespace fourtran

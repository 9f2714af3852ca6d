#include "widgets/stage_chooser.h"

#include <QAbstractItemView>

#include "render/stage_voxels.h"
#include "widgets/style.h"

namespace fourtran {

StageChooser::StageChooser(Intents& intents)
    : stage_(choiceBox("stage", {}, "The policy's input, one of its named stages, or a field's coefficients")),
      channel_(sliderFor("channel", -1, -1, "One channel with its sign, or at the far left all of them together")),
      channelValue_(plainLabel()) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(18, 0, 0, 0);
  grid->setVerticalSpacing(4);
  grid->setColumnMinimumWidth(2, 24);
  addControlRow(*grid, "Stage", stage_);
  addControlRow(*grid, "Channel", channel_, channelValue_);
  connect(stage_, &QComboBox::activated, this, [this, &intents](int index) {
    layers_.stage = names_.at(index);
    layers_.channel.reset();
    Q_EMIT intents.setLayers(Layers(layers_));
  });
  connect(channel_, &QSlider::valueChanged, this, [this, &intents](int channel) {
    layers_.channel = channel < 0 ? std::nullopt : std::optional(channel);
    Q_EMIT intents.setLayers(Layers(layers_));
  });
}

void StageChooser::display(const Picture& picture) {
  layers_ = picture.layers;
  setVisible(layers_.voxels);
  if (!layers_.voxels || !picture.answer) return;
  if (const std::vector<std::string> names = stageNamesOf(picture.answer->decision);
      std::exchange(names_, names) != names) {
    stage_->clear();
    for (const std::string& name : names) stage_->addItem(name.empty() ? "Input" : QString::fromStdString(name));
  }
  if (!stage_->view()->isVisible()) {
    stage_->setCurrentIndex(static_cast<int>(std::ranges::find(names_, layers_.stage) - names_.begin()) %
                            countOf(names_));
  }
  const QSignalBlocker quiet(channel_);
  channel_->setMaximum(picture.voxels ? picture.voxels->channels - 1 : -1);
  showValue(*channel_, layers_.channel.value_or(-1));
  channelValue_->setText(channel_->value() < 0 ? "all" : QString::number(channel_->value()));
}

}  // namespace fourtran

#include "widgets/show/present_panel.h"

#include "render/hand_trial.h"
#include "render/plots/plot_stack.h"
#include "render/symmetry_text.h"
#include "widgets/canvas.h"
#include "widgets/controls.h"
#include "widgets/style.h"

namespace fourtran {

PresentPanel::PresentPanel()
    : map_(new Canvas(std::bind_front(&PresentPanel::paintMap, this))),
      verdict_(plainLabel()),
      gap_(plainLabel()),
      key_(noteLabel()),
      plots_(this, [this] { map_->update(); }) {
  verdict_->setObjectName("following");
  gap_->setObjectName("gap");
  auto* column = new QVBoxLayout(this);
  column->addWidget(map_, 1);
  for (QLabel* label : {key_, verdict_, gap_}) {
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    column->addWidget(label);
  }
  verdict_->setAlignment(Qt::AlignHCenter | Qt::AlignBottom);
  column->addSpacing(12);
}

void PresentPanel::paintMap(QPainter& painter, const QRectF& area) const {
  const std::shared_ptr<const VoxelPlots>& plots = plots_.value();
  if (!plots) return;
  paintStack(painter, area,
             {{QString("Orientations of the %1, at this voxel").arg(nameOf(plots->spots[0].phase)), plots->rows[0][0]}},
             {.theme = picture_.theme, .hues = picture_.lens.hues, .stale = picture_.stale});
}

void PresentPanel::display(const Picture& picture) {
  picture_ = picture;
  if (const std::vector<Spot> spots = picture.spots(); spots.empty()) {
    plots_.clear();
  } else {
    plots_.want({spots[0], picture.lens.rotations}, [spot = spots[0], lens = picture.lens](const std::stop_token&) {
      return VoxelPlots::of({spot}, lens, std::array{PlotKind::Map});
    });
  }
  map_->update();
  key_->setText(picture.choice() == nullptr ? ""
                : picture.hasPlanarField()  ? "Direction is the gripper's yaw, and area is its probability."
                                            : "Position is where the gripper points, and hue is its twist.");
  const std::shared_ptr<const HandTrial>& trial = picture.lab.trial;
  const auto [verdict, gap, holds] =
      trial ? Following::of(trial->outcome, trial->reference->tolerances(), picture.phase) : Following();
  verdict_->setText(verdict);
  gap_->setText(gap);
  markLabel(*verdict_, holds);
}

}  // namespace fourtran

#include "widgets/mode_table.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QMenu>

#include "render/plots/voxel_plots.h"
#include "render/readouts.h"
#include "widgets/style.h"

namespace fourtran {
namespace {

constexpr int kMostListed = 48;

QString spreadText(const Mode& mode) {
  const auto angle = [&](int turn) {
    return QString::number(degrees(mode.spread[turn]), 'f', mode.spread[turn] < radians(9.95) ? 1 : 0);
  };
  // In the plane there is one turn to spread along.
  if (mode.spread[1] < 1e-5 && mode.spread[0] > 1e-4) return angle(0) + "°";
  return mode.ringAxis ? QString("ring, %1 × %2°").arg(angle(1), angle(2))
                       : QString("%1 × %2 × %3°").arg(angle(0), angle(1), angle(2));
}

QTreeWidgetItem* itemOf(const QString& number, const Mode& mode) {
  Eigen::Vector3i angles = (rollPitchYaw(mode.gripper) * degrees(1)).array().round().cast<int>();
  angles = (angles.array() == -180).select(180, angles);
  auto* item = new QTreeWidgetItem({number, percentText(mode.mass), spreadText(mode), numberText(mode.density),
                                    QString("%1, %2, %3").arg(angles[0]).arg(angles[1]).arg(angles[2])});
  if (const auto& axis = mode.ringAxis) {
    item->setToolTip(
        2, QString::asprintf("All the way round the world axis (%.2f, %.2f, %.2f)", axis->x(), axis->y(), axis->z()));
  }
  return item;
}

}  // namespace

ModeTable::ModeTable(Intents& intents, std::function<void(std::vector<std::vector<Mode>>)> found)
    : intents_(intents),
      found_(std::move(found)),
      copy_(
          flatButton("Copy mode", "Copy pose ▾", "The gripper's pose at the marked mode, in metres", new QMenu(this))),
      table_(new QTreeWidget),
      note_(noteLabel()),
      summaries_(this, [this] { fill(); }) {
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(4);
  grid->addWidget(headingLabel("Modes"), 0, 0);
  grid->addWidget(copy_, 0, 1, Qt::AlignRight | Qt::AlignBottom);
  grid->addWidget(table_, 1, 0, 1, 2);
  grid->addWidget(note_, 2, 0, 1, 2);
  note_->setProperty("part", "entropy");
  table_->setObjectName("modes");
  table_->setHeaderLabels({"", "Mass", "Spread (σ)", "× uniform", "Roll, pitch, yaw"});
  table_->headerItem()->setToolTip(3, "The density at the mode's top, in multiples of uniform");
  table_->setRootIsDecorated(false);
  table_->setMouseTracking(true);
  table_->setFocusPolicy(Qt::TabFocus);
  table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  table_->header()->setMinimumSectionSize(20);
  table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table_->viewport()->installEventFilter(this);
  connect(table_, &QTreeWidget::itemEntered, this,
          [this](QTreeWidgetItem* item) { Q_EMIT intents_.preview(rowOf(item).gripper); });
  connect(table_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
    if (const Row row = rowOf(item); row.ofSelected) Q_EMIT intents_.choose(phase_, row.gripper);
  });
  const auto addCopy = [this](const char* text, const std::function<QString(const Pose&)>& format) {
    copy_->menu()->addAction(text, this, [this, format] {
      if (table_->currentItem() != nullptr)
        QApplication::clipboard()->setText(format(rowOf(table_->currentItem()).gripper));
    });
  };
  addCopy("As a 4 × 4 &matrix", matrixText);
  addCopy("As a position and a quaternion &x, y, z, w", [](const Pose& pose) { return quaternionText(pose, false); });
  addCopy("As a position and a quaternion &w, x, y, z", [](const Pose& pose) { return quaternionText(pose, true); });
}

bool ModeTable::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Leave) Q_EMIT intents_.preview({});
  return false;
}

ModeTable::Summary ModeTable::summarise(const Spot& spot, const Lens& lens) {
  const RotationFunction function = functionAt(spot, lens);
  if (function.state() != RotationFunction::State::Finite) return {spot, lens.rotations.level};
  const OrientationSummary summary = OrientationSummary::of(function);
  double listed = 0;
  for (const Mode& mode : summary.modes | std::views::take(kMostListed)) listed += mode.mass;
  QString note = QString("Entropy %1; 0 is uniform. ").arg(valueText(HeatMeasure::Entropy, summary.entropy, 3));
  if (!summary.modes.empty() && listed < 0.998)
    note += QString("%1 is in smaller modes. ").arg(percentText(1 - listed));
  note +=
      QString("All conditional on the %1's centre, at temperature 1, %2%3.")
          .arg(function.group().isPlanar() ? "pixel" : "voxel", levelText(*spot.choice().field, lens.rotations.level),
               function.bins() != nullptr ? ", over its bins" : QString(", to degree %1").arg(function.degree()));
  return {spot, lens.rotations.level, summary,
          summary.converged ? note : note + " Too sharp to resolve everywhere, so these are estimates."};
}

void ModeTable::display(const Picture& picture) {
  phase_ = picture.phase;
  setEnabled(!picture.stale);
  const std::vector<Spot> spots = picture.spots();
  if (spots.empty()) {
    summaries_.clear();
    fill();
    return;
  }
  // During a drag the cores are for the next answer.
  if (picture.stale && summaries_.value()) return;
  summaries_.want({spots, picture.lens.rotations.level, picture.lens.rotations.bandLimit},
                  [spots, lens = picture.lens](const std::stop_token&) {
                    std::vector<Summary> summaries;
                    summaries.reserve(spots.size());
                    for (const Spot& spot : spots) summaries.push_back(summarise(spot, lens));
                    return summaries;
                  });
}

int ModeTable::markAction(const Summary& summary) {
  const Choice& choice = summary.spot.choice();
  const Lattice lattice = choice.field->lattice(summary.level);
  if (lattice.nearestCell(summary.spot.point) != lattice.nearestCell(choice.position())) return 0;
  const auto turnTo = [&](const Row& row) {
    return row.ofSelected ? radiansBetween(row.gripper.linear(), choice.gripper().linear()) : kPi;
  };
  const auto nearest = std::ranges::min_element(rows_, {}, turnTo);
  if (nearest == rows_.end() || turnTo(*nearest) > radians(30)) return 0;
  const auto row = static_cast<int>(nearest - rows_.begin());
  table_->topLevelItem(row)->setText(0, table_->topLevelItem(row)->text(0) + " ○");
  table_->topLevelItem(row)->setToolTip(0, "The action belongs to this mode");
  return row;
}

void ModeTable::fill() {
  table_->clear();
  rows_.clear();
  std::vector<std::vector<Mode>> modes;
  QStringList notes;
  const std::vector<Summary> summaries = summaries_.value() ? *summaries_.value() : std::vector<Summary>();
  for (const Summary& summary : summaries) {
    const QString letter = summaries.size() > 1 ? QString("AB"[modes.size()]) : QString();
    modes.push_back(summary.orientations.value_or(OrientationSummary()).modes);
    if (!summary.note.isEmpty()) notes << (letter.isEmpty() ? "" : letter + ": ") + summary.note;
    for (int index = 0; index < std::min(countOf(modes.back()), kMostListed); ++index) {
      const Mode& mode = modes.back()[index];
      rows_.push_back({summary.spot.gripperFor(mode.gripper, summary.level), modes.size() == 1});
      table_->addTopLevelItem(itemOf(letter + QString::number(index + 1), mode));
    }
  }
  table_->setCurrentItem(table_->topLevelItem(summaries.empty() ? 0 : markAction(summaries.front())));
  table_->setFixedHeight(table_->header()->sizeHint().height() + 4 +
                         std::clamp(countOf(rows_), 2, 6) * (fontMetrics().height() + 4));
  copy_->setEnabled(!rows_.empty());
  note_->setText(notes.join('\n') + QString::fromStdString(summaries_.problem()));
  found_(std::move(modes));
}

}  // namespace fourtran

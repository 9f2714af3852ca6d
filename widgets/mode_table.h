#pragma once

#include <QTreeWidget>

#include "model/inspect/orientation_summary.h"
#include "widgets/controls.h"
#include "widgets/derived.h"
#include "widgets/intents.h"

namespace fourtran {

/// The modes and entropy of the selected voxel, and of any that it is compared with.
class ModeTable : public QWidget {
 public:
  /// `found` is given the modes of each spot, whenever they change.
  ModeTable(Intents& intents, std::function<void(std::vector<std::vector<Mode>>)> found);
  void display(const Picture& picture);
  bool isCurrent() const { return summaries_.isCurrent(); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Summary {
    Spot spot;
    Level level;
    /// None unless the voxel is finite.
    std::optional<OrientationSummary> orientations;
    QString note;
  };

  struct Row {
    Pose gripper;
    bool ofSelected;
  };

  static Summary summarise(const Spot& spot, const Lens& lens);
  void fill();
  /// Gives the row of the mode that holds the action, or else the first.
  int markAction(const Summary& summary);
  const Row& rowOf(QTreeWidgetItem* item) const { return rows_.at(table_->indexOfTopLevelItem(item)); }

  Intents& intents_;
  std::function<void(std::vector<std::vector<Mode>>)> found_;
  Phase phase_ = Phase::Pick;
  std::vector<Row> rows_;
  QToolButton* copy_;
  QTreeWidget* table_;
  QLabel* note_;
  Derived<std::tuple<std::vector<Spot>, Level, int>, std::vector<Summary>> summaries_;
};

}  // namespace fourtran

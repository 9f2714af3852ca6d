#pragma once

#include <QLabel>
#include "render/hand_trial.h"
#include "widgets/derived.h"
#include "widgets/lab_state.h"

namespace fourtran {

/// The law with the current rotations filled in, how far the policy is from it, and the three rotation maps.
class HandPage : public QWidget {
 public:
  HandPage();
  void display(const Picture& picture, const LabState& state);

  bool isCurrent() const { return maps_.isCurrent(); }
  /// Null while there are none.
  const PlotRow* maps() const { return maps_.value().get(); }

 private:
  struct Line {
    QLabel* law;
    QLabel* gap;
    QLabel* field;
  };

  void showLaws(const HandTrial& trial);
  void paintMaps(QPainter& painter, const QRectF& area) const;

  Picture picture_;
  /// By phase.
  std::array<Line, 2> lines_{};
  QLabel* note_;
  QWidget* canvas_;
  Derived<std::tuple<std::shared_ptr<const HandTrial>, Phase, RotationView, std::optional<Point>>, PlotRow> maps_;
};

}  // namespace fourtran

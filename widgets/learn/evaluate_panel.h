#pragma once

#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QProgressBar>
#include <QSpinBox>

#include "widgets/learn/learn_menu.h"

namespace fourtran {

/// Seeded episodes: the rate with its interval, the pose errors, and a gallery of the failures.
class EvaluatePanel : public QWidget {
 public:
  static constexpr int kThumbnailSide = 112;

  EvaluatePanel(Intents& intents, const LearnMenu& menu);
  void display(const Theme& theme, const EvaluateState& state);

 private:
  QWidget* makeSummary(const LearnMenu& menu) const;
  void paintInterval(QPainter& painter, const QRectF& area) const;
  void listFailures(const std::vector<std::shared_ptr<const Failure>>& failures);

  Theme theme_;
  EvaluateState state_;
  QSpinBox* episodes_;
  QSpinBox* seed_;
  QComboBox* attitude_;
  QLabel* rate_;
  QWidget* interval_;
  QLabel* errors_;
  QLabel* subject_;
  QProgressBar* progress_;
  QListWidget* gallery_;
};

}  // namespace fourtran

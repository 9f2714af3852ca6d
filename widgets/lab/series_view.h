#pragma once

#include <QComboBox>
#include <QLabel>
#include "render/plots/series_plot.h"
#include "widgets/intents.h"

namespace fourtran {

/// A series' plot, with a choice of measure. Pointing at a trial gives its numbers, and a click puts the scene in its
/// pose.
class SeriesView : public QWidget {
 public:
  /// `before` goes at the left of its own controls.
  SeriesView(Intents& intents, const QString& name, const QList<QWidget*>& before);
  /// `series` may be null, and `absence` then says why.
  void display(const Picture& picture, std::shared_ptr<const Series> series, const QString& absence);

  const SeriesPlot* plot() const { return plot_.get(); }
  QWidget& canvas() const { return *canvas_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void show(std::shared_ptr<const Series> series);
  void paintPlot(QPainter& painter, const QRectF& area) const;

  Intents& intents_;
  QComboBox* measure_;
  QWidget* export_;
  QWidget* canvas_;
  std::shared_ptr<const SeriesPlot> plot_;
  QString absence_;
  Theme theme_;
  std::optional<int> posed_;
  std::optional<int> pointed_;
};

}  // namespace fourtran

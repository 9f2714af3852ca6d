#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace fourtran {

/// A widget that a function paints. The painters live in render/, where files use them too.
class Canvas : public QWidget {
 public:
  using Paint = std::function<void(QPainter&, const QRectF&)>;

  explicit Canvas(Paint paint) : paint_(std::move(paint)) {}

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    paint_(painter, rect());
  }

 private:
  Paint paint_;
};

}  // namespace fourtran

#pragma once

#include <QPainter>
#include <QWidget>
#include <functional>

namespace fourtran {

/// A widget that a function paints. The painters live in render/, where files use them too.
class Canvas : public QWidget {
 public:
  using Paint = std::function<void(QPainter&, const QRectF&)>;

  explicit Canvas(Paint paint, std::function<double(double)> heightFor)
      : paint_(std::move(paint)), heightFor_(std::move(heightFor)) {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
  }

  int heightForWidth(int width) const override { return qRound(heightFor_(width)); }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    paint_(painter, rect());
  }

 private:
  Paint paint_;
  std::function<double(double)> heightFor_;
};

}  // namespace fourtran

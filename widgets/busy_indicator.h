#pragma once

#include <QWidget>
#include <functional>

class QLabel;

namespace fourtran {

/// Says that work is under way, with a Cancel button.
class BusyIndicator : public QWidget {
 public:
  BusyIndicator();

  /// Empty text hides it.
  void display(const QString& text, std::function<void()> cancel = {});

 private:
  QLabel* text_;
  std::function<void()> cancel_;
};

}  // namespace fourtran

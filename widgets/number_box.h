#pragma once

#include <QKeyEvent>

namespace fourtran {

/// A QSpinBox or QDoubleSpinBox that applies its value on Enter and then hands the keyboard back to the window.
/// Undo and Redo always go to the scene, not to the box's text.
template <class SpinBox>
class NumberBox final : public SpinBox {
 public:
  NumberBox() {
    this->setKeyboardTracking(false);
    this->setAlignment(Qt::AlignRight);
  }

 protected:
  bool event(QEvent* event) override {
    if (event->type() == QEvent::ShortcutOverride) {
      const auto& key = static_cast<QKeyEvent&>(*event);
      if (key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo)) return false;
    }
    return SpinBox::event(event);
  }

  void keyPressEvent(QKeyEvent* event) override {
    SpinBox::keyPressEvent(event);
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) this->clearFocus();
  }
};

}  // namespace fourtran

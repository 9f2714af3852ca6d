#pragma once

#include <QMainWindow>

#include "widgets/menus.h"

class QLabel;

namespace fourtran {

class DistributionPanel;
class ScenePanel;
class Viewport;

/// Lays out the views and panels, and passes each picture on to them.
class MainWindow : public QMainWindow {
 public:
  /// Call before making the QApplication.
  static void prepareOpenGl();

  /// `mayClose` is asked before the window closes.
  MainWindow(Intents& intents, const QStringList& tasks, std::function<bool()> mayClose);

  void display(const Picture& picture, const DocumentState& document);
  /// Shows that work is under way, with a button that calls `cancel`. Empty text ends it.
  void showBusy(const QString& text, std::function<void()> cancel = {});

  Viewport& viewport() const { return *viewport_; }
  Menus& menus() const { return *menus_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void addDock(const QString& title, Qt::DockWidgetArea side, QWidget* panel, int width);
  void addStatusBar();

  Intents& intents_;
  std::function<bool()> mayClose_;
  std::function<void()> cancel_;
  Picture picture_;
  Viewport* viewport_;
  Menus* menus_;
  ScenePanel* scenePanel_;
  DistributionPanel* distributionPanel_;
  QLabel* banner_;
  QWidget* legend_;
  QLabel* status_;
  QLabel* busyText_;
  QWidget* busy_;
};

}  // namespace fourtran

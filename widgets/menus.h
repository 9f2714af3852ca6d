#pragma once

#include <QMainWindow>

#include "widgets/document_state.h"
#include "widgets/intents.h"
#include "widgets/lab/lab_menu.h"
#include "widgets/learn/learn_menu.h"
#include "widgets/show/present_menu.h"
#include "widgets/show/share_menu.h"

class QToolButton;

namespace fourtran {

/// The window's menu bar and tool bar, which share their actions.
class Menus : public QObject {
 public:
  struct CameraMoves {
    std::function<void()> frameScene;
    std::function<void()> closeIn;
    /// As by a drag of so many pixels, and a zoom.
    std::function<void(QPointF, double)> orbit;
  };

  Menus(QMainWindow& window, Intents& intents, const QStringList& tasks, const CameraMoves& camera);

  void display(const Picture& picture, const DocumentState& document);
  void setRecentFiles(const QStringList& paths);

  const QList<QAction*>& layerToggles() const { return layerToggles_; }
  /// Where the window lists its docks.
  QMenu& viewMenu() const { return *view_; }
  QMenu& compareMenu() const { return *compare_; }
  const LabMenu& labMenu() const { return *lab_; }
  LearnMenu& learnMenu() const { return *learn_; }
  const PresentMenu& presentMenu() const { return *present_; }
  void addPanelButtons(const QList<QAction*>& toggles);

 private:
  void addFileMenu();
  void addEditMenu();
  void addPolicyMenu(const QStringList& tasks);
  void addViewMenu(const CameraMoves& camera);
  void addCameraMenu(const CameraMoves& camera);
  void addCompareMenu(const QStringList& tasks);
  void addToolBar();
  void copyPose(Phase phase) const;
  QStringList askForFiles(const QString& title, const QString& filter);

  QMainWindow& window_;
  Intents& intents_;
  Picture picture_;
  DocumentState document_;
  QString lastFolder_;

  QMenu* recent_ = nullptr;
  QMenu* tasks_ = nullptr;
  QMenu* checkpoints_ = nullptr;
  QMenu* view_ = nullptr;
  QMenu* compare_ = nullptr;
  LabMenu* lab_ = nullptr;
  LearnMenu* learn_ = nullptr;
  PresentMenu* present_ = nullptr;
  ShareMenu* share_ = nullptr;
  QAction* followBest_ = nullptr;
  QToolBar* bar_ = nullptr;
  QAction* pin_ = nullptr;
  QAction* stopComparing_ = nullptr;
  QToolButton* checkpointButton_ = nullptr;
  QAction* open_ = nullptr;
  QAction* shuffle_ = nullptr;
  QAction* undo_ = nullptr;
  QAction* redo_ = nullptr;
  QAction* remove_ = nullptr;
  QAction* live_ = nullptr;
  QAction* step_ = nullptr;
  QAction* dark_ = nullptr;
  QAction* readAs_ = nullptr;
  QAction* savedField_ = nullptr;
  QAction* restart_ = nullptr;
  std::array<QAction*, 2> steps_{};
  std::array<QAction*, 2> phases_{};
  std::array<QAction*, 2> copies_{};
  QList<QAction*> layerToggles_;
};

}  // namespace fourtran

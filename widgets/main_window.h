#pragma once

#include <QMainWindow>

#include "widgets/busy_indicator.h"
#include "widgets/menus.h"

class QHBoxLayout;
class QLabel;

namespace fourtran {

class DistributionPanel;
class EvaluatePanel;
class LabPanel;
class OutputPanel;
class PipelinePanel;
class PresentBar;
class PresentPanel;
class ScenePanel;
class StepBar;
class TeachPanel;
class Viewport;

/// Lays out the views and panels, and passes each picture on to them.
class MainWindow : public QMainWindow {
 public:
  /// Call before making the QApplication.
  static void prepareOpenGl();

  /// `mayClose` is asked before the window closes.
  MainWindow(Intents& intents, const QStringList& tasks, std::function<bool()> mayClose);

  /// The views may be ahead of the panels, as in a playback.
  void display(const Picture& picture, const Picture& inViews, const DocumentState& document);
  void displayViews(const Picture& picture, const DocumentState& document);
  void frameScene() const;
  /// Ends any presentation, closes the lab, Teach or Evaluate, and gives the docks as they then are.
  QByteArray closePanelsAndSaveLayout();
  void showOutput(bool shown) const;

  Viewport& viewport() const { return *viewport_; }
  /// Counted from the left. Null until there have been so many.
  Viewport* viewportAt(int index) const { return viewports_.value(index); }
  LabPanel& lab() const { return *lab_; }
  /// Without drawing the 3D view again, which would take the cores from the work.
  void displayProgress(const DocumentState& document);
  PipelinePanel& pipeline() const { return *pipeline_; }
  Menus& menus() const { return *menus_; }
  const DistributionPanel& distribution() const { return *distributionPanel_; }
  const PresentPanel& presentPanel() const { return *presentPanel_; }
  StepBar& stepBar() const { return *stepBar_; }
  OutputPanel& output() const { return *output_; }
  /// For files that are being read or written, and for an answer that is slow.
  BusyIndicator& reading() const { return *reading_; }
  BusyIndicator& sharing() const { return *sharing_; }
  BusyIndicator& waiting() const { return *waiting_; }

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void layOutCentre();
  void setPresenting(bool presenting);
  /// Shows the parts of a presentation at a size that fills the window, or hides them.
  void fitType();
  QDockWidget* addDock(const QString& title, Qt::DockWidgetArea side, QWidget* panel, int width);
  QDockWidget* addBottomDock(const QString& title, QWidget* panel);
  void addStatusBar();
  void showViews();
  QDockWidget* addWorkDock(const QString& title, QWidget* panel);
  /// One of the three that share a place, or none.
  void showWorkDock(QDockWidget* dock);
  /// If not, the pipeline shares their place too, or the window would outgrow the screen.
  bool hasRoomForTwoDocks() const { return height() >= 950; }

  Intents& intents_;
  std::function<bool()> mayClose_;
  Picture picture_;
  Viewport* viewport_;
  QList<Viewport*> viewports_;
  QHBoxLayout* viewRow_;
  Menus* menus_;
  ScenePanel* scenePanel_;
  DistributionPanel* distributionPanel_;
  QLabel* title_;
  QLabel* banner_;
  QWidget* legend_;
  QLabel* status_;
  StepBar* stepBar_;
  OutputPanel* output_;
  QDockWidget* outputDock_ = nullptr;
  PipelinePanel* pipeline_;
  LabPanel* lab_;
  TeachPanel* teach_;
  EvaluatePanel* evaluate_;
  QDockWidget* pipelineDock_ = nullptr;
  QDockWidget* labDock_ = nullptr;
  QDockWidget* teachDock_ = nullptr;
  QDockWidget* evaluateDock_ = nullptr;
  QDockWidget* workDock_ = nullptr;
  QDockWidget* distributionDock_ = nullptr;
  /// Whether the lab or Teach has taken that panel's room.
  bool distributionHidden_ = false;
  /// The docks and the window's state; set while presenting.
  std::optional<std::pair<QByteArray, Qt::WindowStates>> beforePresenting_;
  PresentPanel* presentPanel_;
  PresentBar* presentBar_;
  BusyIndicator* reading_;
  BusyIndicator* sharing_;
  BusyIndicator* waiting_;
};

}  // namespace fourtran

#pragma once

#include <QWidget>

#include "widgets/intents.h"

class QLabel;
class QListWidget;
class QRadioButton;

namespace fourtran {

class PoseEditor;

/// The objects, the selected one's pose, how the scene is observed, and which layers are drawn.
class ScenePanel : public QWidget {
 public:
  /// `layerToggles` are the menu's checkable actions, each of which gets a check box here.
  ScenePanel(Intents& intents, const QList<QAction*>& layerToggles);
  void display(const Picture& picture);

 private:
  void listObjects(const Scene& scene);

  QListWidget* objects_;
  QLabel* size_;
  PoseEditor* pose_;
  QRadioButton* cameras_;
  QRadioButton* whole_;
  std::vector<std::shared_ptr<const Geometry>> listed_;
};

}  // namespace fourtran

#pragma once

#include <QWidget>

#include "widgets/field_controls.h"
#include "widgets/stage_chooser.h"

class QComboBox;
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
  void showImport(const Picture& picture);

  QListWidget* objects_;
  QLabel* size_;
  PoseEditor* pose_;
  QWidget* import_;
  QComboBox* unit_;
  QComboBox* up_;
  QLabel* support_;
  QRadioButton* cameras_;
  QRadioButton* topDown_;
  QRadioButton* whole_;
  StageChooser* stage_;
  FieldControls* field_;
  /// The object whose size is shown: the selected one, or the only one.
  int described_ = 0;
  std::vector<std::shared_ptr<const Geometry>> listed_;
};

}  // namespace fourtran

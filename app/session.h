#pragma once

#include <QObject>

#include "app/inference_worker.h"
#include "app/sources.h"
#include "widgets/intents.h"
#include "widgets/menus.h"

namespace fourtran {

/// The window's state: the open scene and policy with their undo history, what is selected, and the latest answer.
/// It shows no dialogs, and reads no files.
class Session : public QObject {
  Q_OBJECT

 public:
  Session(OpenedScene scene, NamedPolicy policy);

  const Picture& picture() const { return picture_; }
  DocumentState documentState() const;
  /// The scene as it is now, with where it came from.
  OpenedScene opened() const;
  const NamedPolicy& policy() const { return current().policy; }
  /// Rises with every change of scene or policy.
  std::uint64_t revision() const { return revision_; }

  /// Each of these is one step of the history.
  void replace(OpenedScene scene, NamedPolicy policy);
  void setPolicy(NamedPolicy policy);
  /// `scene` is the open one with more objects at its end.
  void addObjects(Scene scene);
  void moveObject(int object, const Pose& pose, Edit edit);
  void removeObject(int object);
  void setSensing(Sensing sensing);
  void undo();
  void redo();

  /// Throws FileError, and then nothing has changed.
  void saveAs(const Path& path);

  void selectObject(std::optional<int> object);
  void pinVoxel(const std::optional<Cell>& voxel);
  void setPhase(Phase phase);
  void setLayers(const Layers& layers);
  void setTheme(const Theme& theme);
  void setLive(bool live);
  /// Runs the policy if the answer is out of date.
  void step();

 Q_SIGNALS:
  void changed();
  /// Another scene has taken the open one's place.
  void replaced();

 private:
  /// Shared by every state of one scene, since saving is not undone.
  struct Origin {
    OpenedScene opened;
    /// The state that the file holds, or that was opened.
    std::uint64_t savedState = 0;
  };

  struct State {
    std::shared_ptr<Origin> origin;
    Scene scene;
    NamedPolicy policy;
    /// Of the step that led here.
    QString label;
    std::uint64_t id = 0;
  };

  const State& current() const { return history_[position_]; }
  void push(State state, QString label);
  /// Brings the picture up to the current state.
  void refresh();
  void accept(const InferenceWorker::Result& result);

  std::vector<State> history_;
  std::size_t position_ = 0;
  std::uint64_t lastId_ = 0;
  /// The state that a drag under way keeps rewriting.
  std::uint64_t draggedState_ = 0;

  Picture picture_;
  std::shared_ptr<Origin> shownOrigin_;
  std::shared_ptr<const Policy> shownPolicy_;
  bool live_ = true;
  std::uint64_t revision_ = 0;
  /// Answers to earlier revisions are about another scene or policy, and are dropped.
  std::uint64_t firstRelevant_ = 0;
  InferenceWorker worker_;
};

}  // namespace fourtran

#pragma once

#include <QObject>

#include "app/history.h"
#include "app/session_state.h"
#include "model/base/latest_worker.h"
#include "widgets/intents.h"

namespace fourtran {

/// The window's state: the open scene and policy with their undo history, what is selected, and the latest answer.
/// It shows no dialogs, and opens no files.
class Session : public QObject {
  Q_OBJECT

 public:
  /// A place in the history, which stays however that goes on.
  using Mark = std::shared_ptr<const SessionState>;

  Session(OpenedScene scene, NamedPolicy policy);

  /// Its scene and answer. The inspector adds how they are looked at.
  const Picture& picture() const { return picture_; }
  DocumentState documentState() const;
  OpenedScene opened() const { return current().opened(); }
  OpenedScene whole(const Look& look) const { return current().whole(look, bookmarks()); }
  /// What saving keeps. That is the same, but on a detour it is the user's own work.
  OpenedScene own(const Look& look) const { return ownState().whole(home_ ? home_->look : look, bookmarks()); }
  /// Likewise.
  const NamedPolicy& ownPolicy() const { return ownState().policy; }
  Mark mark() const;
  const Bookmarks& bookmarks() const { return current().bookmarks; }
  /// Whether the scene differs from its file, whatever the bookmarks do.
  bool hasChangedScene() const { return !ownState().isSaved(); }
  bool isBlank() const { return current().isBlank(); }
  const Recording& recording() const { return current().recording; }
  /// The one that runs whenever no saved field is shown.
  const NamedPolicy& policy() const { return current().policy; }
  /// The same objects, where the symmetry lab has pinned them; null if it has not.
  const std::shared_ptr<const Scene>& reference() const { return current().reference; }
  /// The demonstration that is being shown in the scene, and those that have been added in any scene.
  const std::optional<Draft>& draft() const { return current().draft; }
  const TaughtSteps& taught() const { return current().taught; }
  /// Whether the open scene has just these objects, in any order and poses.
  bool holds(const Scene& scene) const;
  /// Null unless the scene was opened as one of its episodes.
  const Task* task() const { return current().task; }
  /// Differs from one place in the history to another.
  std::uint64_t stateId() const { return current().id; }
  /// Rises with every change of scene or policy.
  std::uint64_t revision() const { return revision_; }
  /// For how long the answer that is being worked out has taken.
  std::optional<double> busyMilliseconds() const { return inference_.busyMilliseconds(); }

  /// Each of these is one step of the history.
  void replace(OpenedScene scene, NamedPolicy policy);
  /// On a detour: another scene in the shown one's place.
  void visit(OpenedScene scene, NamedPolicy policy);
  /// Bookmarks and demonstrations stay as they are now.
  void returnTo(const Mark& mark);
  void setBookmarks(Bookmarks bookmarks, const QString& label);
  void setPolicy(NamedPolicy policy);
  void showSavedField();
  /// `changed` is the open scene with more objects, another field, or an object read in another way.
  void amend(OpenedScene changed, const QString& label);
  /// `scene` holds the step's observation, if it has one. Moves from step to step share one place in the history.
  void showStep(Scene scene, Recording recording);
  void moveObject(int object, const Pose& pose, Edit edit);
  /// Several objects at once, or another scene with its `reference`.
  void poseScene(Scene scene, const QString& label, Edit edit, std::shared_ptr<const Scene> reference = nullptr);
  void removeObject(int object);
  void setSensing(Sensing sensing);
  /// Neither is part of the scene's file.
  void teach(std::optional<Draft> draft, TaughtSteps taught, const QString& label, Edit edit = Edit::Begin);
  /// Another layout, with any draft in it. Unless it `holds` those objects, it is a new document that has no file.
  void stage(Scene scene, std::optional<Draft> draft, const QString& label);

  /// Makes the scene its own reference, seen by this `sensing`. That is nothing to save or to undo.
  void pin(Sensing sensing);
  /// A better version takes the place of a policy that is being trained, all through the history.
  void improve(const std::shared_ptr<const Policy>& old, const NamedPolicy& better);
  /// The same step is shown, among others that have come or gone.
  void relist(Recording recording);

  /// A tour or a presented bookmark is a detour. The user's work and history are set aside with their `look`, and of
  /// all that is done meanwhile only the bookmarks last. Opening another document ends it too.
  void beginDetour(const Look& look);
  /// Gives that look back, if there was a detour.
  std::optional<Look> endDetour();
  bool isOnDetour() const { return home_.has_value(); }

  void undo();
  void redo();

  /// Throws FileError, and then nothing has changed.
  void saveAs(const Path& path, const Look& look = {});
  /// For what was opened from somewhere else than its file.
  void markUnsaved();

  void selectObject(std::optional<int> object);
  void setLive(bool live);
  /// Runs the policy if the answer is out of date.
  void step();
  /// Gives up on the answer that is being worked out.
  void cancel();

 Q_SIGNALS:
  void changed();
  /// Another scene has taken the open one's place.
  void replaced();

 private:
  using State = SessionState;
  using Origin = State::Origin;

  struct Home {
    History<State> history;
    Look look;
  };

  const State& current() const { return history_.current(); }
  const State& ownState() const { return home_ ? home_->history.current() : current(); }
  /// Ends any detour, but nothing is told.
  void comeHome();
  void push(State state, QString label);
  /// The same, but nothing is told.
  void record(State state, QString label);
  /// The same for a step that changes nothing of the scene's file.
  void recordUnchanged(State state, QString label);
  State stateOf(OpenedScene& scene, NamedPolicy policy) const;
  /// Brings the picture up to the current state.
  void refresh();
  void dropAnswer();

  History<State> history_;
  std::optional<Home> home_;
  std::uint64_t lastId_ = 0;
  /// The states that a drag under way, and the step slider, keep rewriting.
  std::uint64_t draggedState_ = 0;
  std::uint64_t steppedState_ = 0;

  Picture picture_;
  std::shared_ptr<Origin> shownOrigin_;
  std::shared_ptr<const Policy> shownPolicy_;
  std::shared_ptr<const SavedField> shownField_;
  bool live_ = true;
  Bookmarks savedBookmarks_;
  std::uint64_t revision_ = 0;
  /// The last revision that called for a new answer.
  std::uint64_t askedRevision_ = 0;
  LatestWorker inference_;
};

}  // namespace fourtran

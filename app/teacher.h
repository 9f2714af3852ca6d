#pragma once

#include "app/session.h"
#include "widgets/derived.h"

class QWidget;

namespace fourtran {

/// Demonstrations by hand. The draft is shown as three more objects after the scene's own: the hand at the pick, the
/// object at its goal, and the hand there. So the gizmo, the object list and typed poses all work on it.
class Teacher : public QObject {
 public:
  /// `changed` is called whenever what it shows has.
  /// `mayReplace` is asked before a demonstration takes another scene's place.
  Teacher(Session& session, QWidget& window, std::function<void()> changed, std::function<bool()> mayReplace);

  /// Adds its part to a picture of the session. While its panel is not `open`, the draft waits unseen.
  void follow(Picture& picture, TeachState& state, bool open);
  bool isCurrent() const { return !busy_ && flaw_.isCurrent(); }

  void setTool(Teaching tool);
  /// These three say whether the object was the draft's. If not, the rest is the session's.
  bool selectObject(std::optional<int> object);
  bool moveObject(int object, const Pose& pose, Edit edit);
  bool removeObject(int object);
  void pointAt(int object, const Point& point);
  void nudgeGrasp(const Pose& motion);
  void lowerGoal();
  void correctAnswer();

  void add();
  void show(int index);
  void remove(int index);
  /// Asks for a folder, and says whether they were saved.
  bool save();
  /// Asks for a folder, adds its demonstrations, and shows the last.
  void open();
  /// Offers to save any that are not, and says whether the user is ready to leave them.
  bool mayLeave();
  /// Says whether it could.
  bool shuffle();

 private:
  enum class Piece : std::uint8_t { PickHand, Goal, PlaceHand };

  const Scene& scene() const { return session_.picture().scene; }
  std::string obstacle() const;
  std::string hint() const;
  /// Why the draft cannot be added; empty if it can.
  std::string refusalOf(const Draft& draft) const;
  /// The listed demonstration whose scene is shown, which the draft would then take the place of.
  std::optional<int> shownStep() const;
  std::optional<Piece> pieceOf(int object) const;
  void addPieces(Picture& picture, const Draft& draft);
  void edit(const Draft& draft, const QString& label, Edit edit = Edit::Begin);
  /// Off this thread, since a mesh may be large. It is dropped if anything is edited meanwhile.
  void editInBackground(const QString& label, const std::function<Draft()>& work);

  Session& session_;
  QWidget& window_;
  std::function<void()> changed_;
  std::function<bool()> mayReplace_;
  Teaching tool_ = Teaching::No;
  /// Whether the gizmo is the draft's, not an object's.
  bool selected_ = false;
  bool busy_ = false;
  std::string note_;
  /// The session's latest state. A note is dropped when Undo goes behind it.
  std::uint64_t followedState_ = 0;
  /// The name of the demonstration that was last clicked.
  std::string clicked_;
  std::uint64_t shuffles_ = 0;
  int added_ = 0;
  TaughtSteps saved_;
  std::array<std::shared_ptr<const Geometry>, 3> shapes_;
  std::pair<std::shared_ptr<const Geometry>, int> shapesOf_;
  Derived<std::uint64_t, std::string> flaw_;
  LatestWorker worker_;
};

}  // namespace fourtran

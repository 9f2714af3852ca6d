#pragma once

#include <QTimer>
#include "app/session.h"
#include "app/surveyor.h"
#include "render/hand_trial.h"
#include "widgets/lab_state.h"

namespace fourtran {

/// The symmetry lab by hand: it keeps a reference pinned, moves the scene from it, and compares each answer with what
/// symmetry predicts.
class Lab : public QObject {
 public:
  /// The policy's answer to the pinned scene.
  struct Pinned {
    std::shared_ptr<const Policy> policy;
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Reference> reference;
    Poser poser;
  };

  /// `changed` is called whenever what it shows has.
  Lab(Session& session, std::function<void()> changed);

  /// Adds its part to a picture of the session, and starts whatever that needs worked out.
  void follow(Picture& picture, LabState& state);
  bool isCurrent() const { return pinned_.isCurrent() && trial_.isCurrent() && predicted_.isCurrent(); }
  /// Null unless it is of the session's own reference and policy.
  std::shared_ptr<const Pinned> pinned() const;

  /// Whether the scene is one that a check staged, in the place of the user's.
  bool isStaged() const;
  /// The user's own reference, even then.
  const std::shared_ptr<const Scene>& ownReference() const { return isStaged() ? own_ : session_.reference(); }

  bool isOpen() const { return open_; }
  void setOpen(bool open);
  void pin();
  void backToReference();
  void setMover(Mover mover);
  void setSnapping(bool snapping);
  void setSpinning(bool spinning);
  void turnAtRandom();
  void setCutting(Cutting cutting);
  void cutOut(const std::variant<Point, Eigen::AlignedBox3d>& chosen);
  /// Puts the scene in the pose of one trial, with that series' reference.
  void poseAs(const Series& series, int trial);
  /// As the session's, but it snaps, or takes the whole scene along.
  void moveObject(int object, const Pose& pose, Edit edit);

 private:
  bool canRun() const { return open_ && !session_.picture().saved && !session_.picture().scene.objects.empty(); }
  void keepPinned();
  void followAnswer(Picture& picture);
  std::string problem() const;
  std::string hint() const;
  /// It knows the selected object.
  Poser poserOf(const Pinned& pinned) const { return pinned.poser.with(session_.picture().selectedObject.value_or(0)); }
  /// From where it was pinned.
  Pose motionOfMover(const Pinned& pinned) const;
  /// Turns `motion` further, about where the mover's pivot now is.
  Pose turnedFurther(const Pinned& pinned, const Pose& motion, const Rotation& rotation) const;
  void move(const Pinned& pinned, const Pose& motion, Edit edit);
  void spin();

  Session& session_;
  std::function<void()> changed_;
  bool open_ = false;
  std::shared_ptr<const Scene> staged_;
  /// The reference and the scene that a staged one took the place of.
  std::shared_ptr<const Scene> own_;
  Scene ownScene_;
  Mover mover_ = Mover::Picked;
  bool snapping_ = false;
  Cutting cutting_ = Cutting::No;
  std::string cutProblem_;
  Random random_{0};
  QTimer spinner_;
  /// Before any snapping, and the session's revision after its last step.
  Pose spun_ = Pose::Identity();
  std::uint64_t spunRevision_ = 0;
  LatestWorker cutter_;
  Derived<std::pair<std::shared_ptr<const Scene>, std::shared_ptr<const Policy>>, Pinned> pinned_;
  Derived<std::pair<std::shared_ptr<const Pinned>, std::shared_ptr<const Answer>>, HandTrial> trial_;
  Surveyor predicted_;
};

}  // namespace fourtran

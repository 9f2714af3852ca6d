#pragma once

#include <QObject>
#include <QStringList>

#include "model/policy/fault.h"
#include "model/symmetry/sweep.h"
#include "render/picture.h"
#include "widgets/learn_state.h"
#include "widgets/show_state.h"

namespace fourtran {

/// How a change of pose joins the undo history.
enum class Edit : std::uint8_t {
  /// A new step.
  Begin,
  /// Part of the step that is under way, as the moves of one drag are.
  Continue,
};

/// Everything that the user can ask for. Widgets emit these and change nothing themselves; they see the outcome in the
/// next picture that they are given.
class Intents : public QObject {
  Q_OBJECT

 Q_SIGNALS:
  /// A scene or geometry replaces the open scene; a checkpoint replaces the policy.
  void open(const QStringList& paths);
  /// Like `open`, but geometry joins the open scene.
  void add(const QStringList& paths);
  void save();
  void saveAs();
  void openTask(const QString& name);
  void shuffle();
  void useBundledCheckpoint(const QString& name);
  /// The user has chosen this file as a policy, so it runs even if it is code.
  void usePolicyFile(const QString& path);
  void connectToPython();
  void restartCommand();
  void showSavedField();

  void showStep(int index);
  void showFrame(int frame);
  void setWatching(bool watching);
  void rereadField(const fourtran::Reading& reading);
  void reimport(int object, const QString& unit, const QString& up);
  void undo();
  void redo();

  void selectObject(std::optional<int> object);
  void moveObject(int object, const fourtran::Pose& pose, fourtran::Edit edit);
  void removeObject(int object);
  void setSensing(fourtran::Sensing sensing);

  void selectVoxel(const std::optional<fourtran::Point>& point);
  void preview(const std::optional<fourtran::Pose>& gripper);
  void choose(fourtran::Phase phase, const fourtran::Pose& gripper);
  void followBest();
  void pinVoxel();
  void compareWith(const QString& checkpoint);
  void stopComparing();

  void setLabOpen(bool open);
  void pinReference();
  void backToReference();
  void setMover(fourtran::Mover mover);
  void setSnapping(bool snapping);
  void setSpinning(bool spinning);
  void turnAtRandom();
  void plantFault(fourtran::Fault fault);
  void setCutting(fourtran::Cutting cutting);
  /// The point is in the world, and the box in the floor's frame.
  void cutOut(const std::variant<fourtran::Point, Eigen::AlignedBox3d>& chosen);
  void runSweep(const fourtran::SweepOptions& options);
  void runCheck(bool thorough);
  void cancelLabWork();
  /// Puts the scene in the pose of one trial, with that series' reference.
  void poseAs(const fourtran::Series& series, int trial);
  void saveReport(const QString& path);

  void showPanel(fourtran::LearnPanel panel);
  void setTeaching(fourtran::Teaching teaching);
  /// A click on an object while teaching, at a point in the world.
  void pointAt(int object, const fourtran::Point& point);
  /// In the gripper's own frame.
  void nudgeGrasp(const fourtran::Pose& motion);
  void lowerGoal();
  /// Starts a demonstration from the policy's answer.
  void correctAnswer();
  void addDemonstration();
  void showDemonstration(int index);
  void removeDemonstration(int index);
  void saveDemonstrations();
  void openDemonstrations();
  void shuffleObjects();
  void train(bool carryOn, bool variesObject);
  void cancelTraining();
  void saveCheckpoint();

  void evaluate(const fourtran::EvaluationPlan& plan);
  void cancelEvaluation();
  void openFailure(int index);

  void setPresenting(bool presenting);
  void setPlaying(bool playing);
  void startTour(bool withGear);
  /// To the next chapter or bookmark, or with -1 the one before.
  void advance(int by);
  void resetPresentation();
  void addBookmark(const QString& name);
  void goToBookmark(int index);
  void removeBookmark(int index);
  /// The size is that of a picture or a movie.
  void share(fourtran::Shared what, const QString& path, const QSize& size);

  void setLens(const fourtran::Lens& lens);
  void setPhase(fourtran::Phase phase);
  void setLayers(const fourtran::Layers& layers);
  void setTheme(const fourtran::Theme& theme);
  void setLive(bool live);
  void step();
};

}  // namespace fourtran

#pragma once

#include "app/session.h"
#include "app/surveyor.h"
#include "render/stage_voxels.h"

namespace fourtran {

/// How the session's answer is looked at: the phase, the layers, the selected voxel, another action in the place of
/// the best, and what it is compared with. None of this is saved or undone.
class Inspector : public QObject {
 public:
  /// `changed` is called whenever the picture has.
  Inspector(const Session& session, RunOptions options, std::function<void()> changed);

  const Picture& picture() const { return picture_; }
  /// Whether nothing in the picture is still being worked out.
  bool isCurrent() const;

  void setPhase(Phase phase);
  void setLayers(const Layers& layers);
  void setLens(const Lens& lens);
  void setTheme(const Theme& theme);
  /// The voxel that holds the point.
  void selectVoxel(const std::optional<Point>& point);
  void preview(const std::optional<Pose>& gripper);

  /// Another pick runs place again. The next answer puts the best back.
  void choose(Phase phase, const Pose& gripper);
  /// Back to the best action and its voxel.
  void followBest();

  void pinVoxel();
  /// A bundled task's name, or a file that the user has chosen to run.
  void compareWith(const QString& checkpoint);
  void stopComparing();

 private:
  void refresh();
  void takeFromSession();
  void followRival();
  void followStage();

  const Session& session_;
  RunOptions options_;
  std::function<void()> changed_;
  Picture picture_;
  /// The session's, of which the picture's may be a changed copy.
  std::shared_ptr<const Answer> best_;
  bool choosing_ = false;
  std::string choiceProblem_;
  std::string rivalCheckpoint_;
  LatestWorker chooser_;
  Surveyor own_;
  Surveyor other_;
  Derived<std::string, NamedPolicy> rivalPolicy_;
  Derived<std::pair<std::shared_ptr<const Answer>, std::shared_ptr<const NamedPolicy>>, Answer> rivalAnswer_;
  Derived<std::tuple<std::shared_ptr<const Answer>, std::string, std::optional<int>>, StageVoxels> stage_;
};

}  // namespace fourtran

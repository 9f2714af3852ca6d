#pragma once

#include "app/show/player.h"
#include "app/viewer.h"

namespace fourtran {

/// The paper's story, told on live inference with whatever is open. Each chapter sets the scene and then moves it,
/// until the presenter does. It never says that the policy follows: the lab measures that.
class Tour : public QObject {
 public:
  enum class Chapter : std::uint8_t { Distribution, Pick, Place, Fault, Rollout };

  /// It begins from the session as it is now.
  Tour(Session& session, Inspector& inspector, Lab& lab, Player& player, MainWindow& window);

  /// Those that this scene and policy allow. Until there is an answer, it is taken to place.
  std::vector<Chapter> chapters() const;
  int index() const;
  void goTo(int index);

  QString title() const;
  void follow(Picture& picture) const;

 private:
  void tick();
  void begin();
  void visitNextVoxel();
  void learnNames();

  Session& session_;
  Inspector& inspector_;
  Lab& lab_;
  Player& player_;
  MainWindow& window_;
  Session::Mark start_;
  Chapter chapter_ = Chapter::Distribution;
  bool runs_;
  bool canHaveFault_;
  bool places_;
  /// Of the picked object and the target, for a sentence.
  std::array<QString, 2> names_{"the object", "the target"};
  QTimer timer_;
  /// Whether the chapter's motion is still to begin, and the session's revision when it was set.
  bool waiting_ = false;
  std::uint64_t revision_ = 0;
  int voxelsVisited_ = 0;
  std::optional<Point> visited_;
};

}  // namespace fourtran

#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include "app/session.h"
#include "app/show/subject.h"

namespace fourtran {

/// Plays the rollout in the views. The session stays as it is, and any change to it ends the playback.
class Player : public QObject {
 public:
  struct Calls {
    std::function<Subject()> subject;
    /// When it begins or ends, and for each frame between.
    std::function<void()> changed;
    std::function<void()> advanced;
    std::function<void(const std::string&)> failed;
  };

  Player(Session& session, Calls calls);

  /// True as well while it waits for the answers.
  bool isPlaying() const { return timer_.isActive(); }
  /// What the views show in the picture's place.
  Picture shown(const Picture& picture) const;

  /// With `loops`, it begins again until it is stopped.
  void play(bool loops = false);
  void stop();

 private:
  void tick();

  Session& session_;
  Calls calls_;
  QTimer timer_;
  QElapsedTimer clock_;
  std::uint64_t revision_ = 0;
  bool loops_ = false;
  bool asked_ = false;
  std::shared_ptr<const Playback> playback_;
  LatestWorker worker_;
};

}  // namespace fourtran

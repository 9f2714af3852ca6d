#include "app/show/player.h"

#include "widgets/background.h"

namespace fourtran {

Player::Player(Session& session, Calls calls) : session_(session), calls_(std::move(calls)) {
  connect(&timer_, &QTimer::timeout, this, &Player::tick);
  connect(&session, &Session::changed, this, [this] {
    if (session_.revision() != revision_) stop();
  });
}

Picture Player::shown(const Picture& picture) const {
  if (!playback_ || session_.revision() != revision_) return picture;
  Picture played = playback_->at(static_cast<double>(clock_.elapsed()) / 1000);
  played.theme = picture.theme;
  return played;
}

void Player::play(bool loops) {
  stop();
  loops_ = loops;
  revision_ = session_.revision();
  timer_.start(25);
  if (!session_.documentState().live) session_.step();
  calls_.changed();
}

void Player::stop() {
  if (!isPlaying()) return;
  timer_.stop();
  worker_.cancel();
  playback_.reset();
  asked_ = false;
  calls_.changed();
}

void Player::tick() {
  constexpr double kRestSeconds = 1.2;
  if (playback_) {
    if (static_cast<double>(clock_.elapsed()) / 1000 > playback_->seconds() + kRestSeconds)
      loops_ ? clock_.start() : stop();
    calls_.advanced();
    return;
  }
  if (asked_) return;
  const Subject subject = calls_.subject();
  if (subject.picture.stale && subject.picture.problem.empty()) return;
  if (!subject.picture.answer) return stop();
  asked_ = true;
  const auto work = [subject](const std::stop_token& stop) {
    return std::make_shared<const Playback>(rehearse(subject, stop));
  };
  inBackground(worker_, this, work, [this](const auto& playback, const std::string& problem) {
    playback_ = playback;
    clock_.start();
    if (playback) return;
    stop();
    calls_.failed(problem);
  });
}

}  // namespace fourtran

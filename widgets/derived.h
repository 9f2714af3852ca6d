#pragma once

#include "widgets/background.h"

namespace fourtran {

/// A value that is worked out from a key, off the GUI thread, whenever the key changes. The last value stays until the
/// next has come.
template <class Key, class Value>
class Derived {
 public:
  /// `arrived` is called on the thread of `owner`, which must own this.
  Derived(QObject* owner, std::function<void()> arrived) : owner_(owner), arrived_(std::move(arrived)) {}

  /// `work(stop)` gives the value. It is not run if the key is the last one.
  template <class Work>
  void want(const Key& key, const Work& work) {
    // Quick work is left to finish, or a drag would never see a result.
    constexpr double kPatienceMilliseconds = 400;
    if (key_ == key) return;
    key_ = key;
    if (worker_.busyMilliseconds() > kPatienceMilliseconds) worker_.cancel();
    inBackground(
        worker_, owner_, [work](const std::stop_token& stop) { return std::make_shared<const Value>(work(stop)); },
        [this, request = ++requested_](const auto& value, const std::string& problem) {
          if (request < received_) return;
          value_ = value;
          problem_ = problem;
          received_ = request;
          arrived_();
        });
  }

  void clear() {
    worker_.cancel();
    key_.reset();
    value_.reset();
    problem_.clear();
    received_ = ++requested_;
  }

  /// Null if there is none yet, or if the work failed.
  const std::shared_ptr<const Value>& value() const { return value_; }
  const std::string& problem() const { return problem_; }
  bool isCurrent() const { return received_ == requested_; }

 private:
  QObject* owner_;
  std::function<void()> arrived_;
  std::optional<Key> key_;
  std::shared_ptr<const Value> value_;
  std::string problem_;
  int requested_ = 0;
  int received_ = 0;
  LatestWorker worker_;
};

}  // namespace fourtran

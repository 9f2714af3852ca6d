#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace fourtran {

/// Runs jobs on one thread of its own. The newest wins: it replaces any that is waiting. The one that is running is
/// left to finish, or a drag would never see an answer.
class LatestWorker {
 public:
  /// It may throw Cancelled, and nothing else.
  using Job = std::function<void(const std::stop_token&)>;

  LatestWorker();
  ~LatestWorker() { cancel(); }

  void submit(Job job);

  /// Drops the waiting job and stops the running one.
  void cancel();

  /// For how long the running job has run; nothing if there is none, running or waiting.
  std::optional<double> busyMilliseconds() const;

 private:
  void serve(const std::stop_token& quit);

  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  Job waiting_;
  std::stop_source running_;
  std::optional<std::chrono::steady_clock::time_point> started_;
  /// Last, so that it is joined before the rest goes.
  std::jthread thread_;
};

}  // namespace fourtran

#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "render/picture.h"

namespace fourtran {

/// Observes scenes and runs the policy on one thread of its own. The newest request wins: it replaces any that is
/// waiting. The one that is running is left to finish, or a drag would never see an answer.
class InferenceWorker {
 public:
  struct Request {
    std::uint64_t revision = 0;
    Scene scene;
    std::shared_ptr<const Policy> policy;
  };

  struct Result {
    std::uint64_t revision = 0;
    /// Null if it failed.
    std::shared_ptr<const Answer> answer;
    std::string problem;
  };

  /// `deliver` is called on the worker's thread.
  explicit InferenceWorker(std::function<void(Result)> deliver);
  ~InferenceWorker() { cancel(); }

  void submit(Request request);
  /// Drops the waiting request and stops the running one.
  void cancel();

 private:
  void serve(const std::stop_token& quit);

  std::function<void(Result)> deliver_;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<Request> waiting_;
  std::stop_source running_;
  /// Last, so that it is joined before the rest goes.
  std::jthread thread_;
};

}  // namespace fourtran

#include "app/inference_worker.h"

#include "model/base/error.h"

namespace fourtran {

InferenceWorker::InferenceWorker(std::function<void(Result)> deliver)
    : deliver_(std::move(deliver)), thread_([this](const std::stop_token& quit) { serve(quit); }) {}

void InferenceWorker::submit(Request request) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(request);
  wake_.notify_one();
}

void InferenceWorker::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_.reset();
  std::exchange(running_, {}).request_stop();
}

void InferenceWorker::serve(const std::stop_token& quit) {
  for (;;) {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, quit, [&] { return waiting_.has_value(); });
    if (!waiting_) return;
    const Request request = std::move(*waiting_);
    waiting_.reset();
    const std::stop_token stop = running_.get_token();
    lock.unlock();

    Result result{.revision = request.revision};
    try {
      result.answer =
          std::make_shared<const Answer>(request.scene, decide(*request.policy, observe(request.scene), stop));
    } catch (const Cancelled&) {
      continue;
    } catch (const std::exception& error) {
      result.problem = error.what();
    }
    deliver_(std::move(result));
  }
}

}  // namespace fourtran

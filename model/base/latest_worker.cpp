#include "model/base/latest_worker.h"

#include <utility>

#include "model/base/error.h"

namespace fourtran {

LatestWorker::LatestWorker() : thread_([this](const std::stop_token& quit) { serve(quit); }) {}

void LatestWorker::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  waiting_ = std::move(job);
  wake_.notify_one();
}

void LatestWorker::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  started_.reset();
  std::exchange(running_, {}).request_stop();
}

std::optional<double> LatestWorker::busyMilliseconds() const {
  const std::scoped_lock lock(mutex_);
  if (!started_) return waiting_ ? std::optional(0.0) : std::nullopt;
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - *started_).count();
}

void LatestWorker::serve(const std::stop_token& quit) {
  for (;;) {
    std::unique_lock lock(mutex_);
    started_.reset();
    wake_.wait(lock, quit, [&] { return waiting_ != nullptr; });
    if (!waiting_) return;
    const Job job = std::exchange(waiting_, nullptr);
    const std::stop_token stop = running_.get_token();
    started_ = std::chrono::steady_clock::now();
    lock.unlock();
    try {
      job(stop);
    } catch (const Cancelled&) {
      continue;
    }
  }
}

}  // namespace fourtran

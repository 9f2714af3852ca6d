#pragma once

#include <QObject>

#include "model/base/error.h"
#include "model/base/latest_worker.h"

namespace fourtran {

/// Runs `work(stop)` on the worker. Unless it is cancelled, `deliver(result, problem)` is then called on the thread of
/// `owner`, which must own the worker. If the work threw, the result is empty and the problem is its message.
template <class Work, class Deliver>
void inBackground(LatestWorker& worker, QObject* owner, const Work& work, const Deliver& deliver) {
  worker.submit([=](const std::stop_token& stop) {
    decltype(work(stop)) result{};
    std::string problem;
    try {
      result = work(stop);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      problem = error.what();
    }
    const auto finish = [=] {
      if (!stop.stop_requested()) deliver(result, problem);
    };
    QMetaObject::invokeMethod(owner, finish, Qt::QueuedConnection);
  });
}

}  // namespace fourtran

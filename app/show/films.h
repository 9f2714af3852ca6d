#pragma once

#include "app/show/subject.h"

namespace fourtran {

/// These need what `Snapshots` needs. They throw InputError, and Cancelled when stopped.

void filmRollout(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
                 const std::stop_token& stop);
void filmOrbit(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
               const std::stop_token& stop);
void filmSweep(const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
               const std::stop_token& stop);

}  // namespace fourtran

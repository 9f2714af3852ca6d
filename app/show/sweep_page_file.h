#pragma once

#include "app/show/subject.h"

namespace fourtran {

/// One HTML file that uses no network, in which the reader scrubs through a sweep. It needs what `Snapshots` needs.
/// Throws InputError, and Cancelled when stopped.
void writeSweepPage(const Path& path, Subject subject, const Progress& progress, const std::stop_token& stop);

}  // namespace fourtran

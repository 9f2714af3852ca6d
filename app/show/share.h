#pragma once

#include "app/show/subject.h"
#include "widgets/show_state.h"

namespace fourtran {

/// Throws FileError now unless `share` could write this, so that long work is not lost at its end.
void requireShareable(Shared what, const Path& path, const QSize& size);

/// The size is that of a picture or a movie, which need what `Snapshots` needs. Throws InputError, and Cancelled when
/// stopped. Any old file is then whole.
void share(Shared what, const Path& path, const Subject& subject, const QSize& size, const Progress& progress,
           const std::stop_token& stop = {});

}  // namespace fourtran

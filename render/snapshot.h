#pragma once

#include <QImage>

#include "render/picture.h"

namespace fourtran {

/// The 3D view and its legend, with any rival's beside it. `close` draws in to the selected voxel. It needs a
/// QGuiApplication for its text, but no display. Throws InputError if the system has no EGL driver.
QImage sceneSnapshot(const Picture& picture, const QSize& size, bool close = false);

}  // namespace fourtran

#pragma once

#include <QImage>

#include "render/picture.h"

namespace fourtran {

/// Whether the system has an EGL driver. VTK crashes without one, so EGL is asked first.
bool canSnapshot();

/// The 3D views and their legend. `close` draws in to the selected voxel. It needs a
/// QGuiApplication for its text, but no display. Throws InputError if the system has no EGL driver.
QImage sceneSnapshot(const Picture& picture, const QSize& size, bool close = false);

}  // namespace fourtran

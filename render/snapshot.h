#pragma once

#include <QImage>

#include "render/picture.h"

namespace fourtran {

/// These need a QGuiApplication for their text, but no display.

/// The 3D view and its legend. Throws InputError if the system has no EGL driver.
QImage sceneSnapshot(const Picture& picture, const QSize& size);

/// The rotation map of the picture's voxel, as tall as its width needs. Throws InputError if the phase has no field.
QImage mapSnapshot(const Picture& picture, int width, bool soften);

}  // namespace fourtran

#pragma once

#include "model/scene/geometry.h"

namespace fourtran {

/// Decodes PNG, JPEG and the other formats that GdkPixbuf knows. Throws InputError.
Image decodeImage(std::string_view bytes);

}  // namespace fourtran

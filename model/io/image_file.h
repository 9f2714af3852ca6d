#pragma once

#include "model/scene/geometry.h"

namespace fourtran {

/// Decodes PNG, JPEG and the other formats that GdkPixbuf knows. Throws InputError.
Image decodeImage(std::string_view bytes);

bool isImageExtension(std::string_view extension);

/// Whether it is a grey PNG of 16 bits, by its first 26 bytes.
bool isDepthImage(std::string_view bytes);
/// Of such a one, with no gamma applied. Throws InputError.
Rows<std::uint16_t> decodeDepthImage(std::string_view bytes);

}  // namespace fourtran

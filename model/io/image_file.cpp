#include "model/io/image_file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <format>

#include "model/base/error.h"
#include "model/io/truncation.h"

namespace fourtran {

Image decodeImage(std::string_view bytes) {
  requireWholeImage(bytes);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  if (gdk_pixbuf_loader_write(loader, reinterpret_cast<const guchar*>(bytes.data()), bytes.size(), &error) == 0 ||
      gdk_pixbuf_loader_close(loader, &error) == 0) {
    throw InputError(std::format("the image cannot be decoded: {}", error->message));
  }
  const GdkPixbuf* decoded = gdk_pixbuf_loader_get_pixbuf(loader);
  Image image{.width = gdk_pixbuf_get_width(decoded), .height = gdk_pixbuf_get_height(decoded)};
  const std::ptrdiff_t channels = gdk_pixbuf_get_n_channels(decoded);
  for (std::ptrdiff_t row = 0; row < image.height; ++row) {
    const guint8* pixel = gdk_pixbuf_read_pixels(decoded) + row * gdk_pixbuf_get_rowstride(decoded);
    for (int column = 0; column < image.width; ++column, pixel += channels) {
      image.rgb.insert(image.rgb.end(), pixel, pixel + 3);
    }
  }
  return image;
}

}  // namespace fourtran

#include "model/io/image_file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <png.h>

#include <cstring>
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

bool isImageExtension(std::string_view extension) {
  return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

bool isDepthImage(std::string_view bytes) {
  return bytes.size() >= 26 && bytes.starts_with("\x89PNG") && bytes[24] == 16 && bytes[25] == PNG_COLOR_TYPE_GRAY;
}

Rows<std::uint16_t> decodeDepthImage(std::string_view bytes) {
  requireWholeImage(bytes);
  const auto refuse = [](png_structp, png_const_charp cause) {
    throw InputError(std::format("the image cannot be decoded: {}", cause));
  };
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, refuse, [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  const std::shared_ptr<void> cleanUp(nullptr, [&](void*) { png_destroy_read_struct(&png, &info, nullptr); });
  png_set_user_limits(png, 4096, 4096);
  png_set_read_fn(png, &bytes, [](png_structp from, png_bytep out, std::size_t count) {
    auto& left = *static_cast<std::string_view*>(png_get_io_ptr(from));
    if (left.copy(reinterpret_cast<char*>(out), count) < count) png_error(from, "it is cut short");
    left.remove_prefix(count);
  });
  png_read_png(png, info, PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
  Rows<std::uint16_t> depths(png_get_image_height(png, info), png_get_image_width(png, info));
  for (int row = 0; row < depths.rows(); ++row)
    std::memcpy(depths.row(row).data(), png_get_rows(png, info)[row], 2 * depths.cols());
  return depths;
}

}  // namespace fourtran

#include "model/io/data/height_map_file.h"

#include <format>

#include "model/base/statistics.h"
#include "model/io/data/columns.h"
#include "model/io/fields/array_rows.h"
#include "model/io/fields/placement.h"
#include "model/io/files.h"
#include "model/io/image_file.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

/// One row for each pixel, row by row, and one column for each channel.
struct Raster {
  Cell shape;
  Rows<double> values;
  bool integers = false;
};

Raster rasterOf(const StoredArray& entry) {
  Array array = entry.load({});
  while (array.rank() > 2 && array.shape.front() == 1) array = array.select(0, 0);
  if (array.rank() < 2 || array.rank() > 3 || entry.type.complex) {
    throw InputError(std::format("{} has shape {}, and must be rows x columns of real numbers, perhaps with channels",
                                 entry.title(), shapeText(entry.shape)));
  }
  if (array.rank() == 2) array = array.lifted();
  // Channels go last.
  if (array.shape.front() < array.shape.back()) array = array.withAxisFirst(2).withAxisFirst(2);
  const Cell shape = spatialShape({array.shape[0], array.shape[1], 1});
  return {shape, Rows<double>::Map(array.numbers().values.data(), shape.prod(), array.shape[2]),
          entry.type.isInteger()};
}

Raster rasterOfImage(const Path& path) {
  const Image image = aboutFile(path, [&] { return decodeImage(readFile(path)); });
  return {{image.height, image.width, 1},
          Rows<std::uint8_t>::Map(image.rgb.data(), 1L * image.height * image.width, 3).cast<double>(),
          true};
}

/// The usual value of those that are not zero, which a camera gives where it has none.
double usualOf(const Eigen::VectorXd& values) {
  std::vector<double> known;
  std::ranges::copy_if(values, std::back_inserter(known),
                       [](double value) { return std::isfinite(value) && value != 0; });
  if (known.empty()) throw InputError("the map is zero or NaN at every pixel");
  return median(std::move(known));
}

/// With room above the table for whatever stands on it.
Lattice workspaceOver(Lattice pixels) {
  pixels.size.z() = static_cast<int>(0.32 / pixels.spacing) + 4;
  pixels.centre.z() += (pixels.size.z() / 2.0 - 2) * pixels.spacing;
  return asWorkspace(pixels);
}

Step stepOfMap(const Raster& map, const std::optional<Raster>& colors, const NamedArrays& arrays, Reading reading,
               std::string_view usualAxes) {
  // No camera is this near its table.
  constexpr double kNearestCamera = 0.15;
  const double unit = reading.depthScale.value_or(
      arrays.numbers("depth_scale", 1).value_or(std::vector{map.integers ? 0.001 : 1}).front());
  const Eigen::VectorXd values = unit * map.values.rightCols<1>();
  const double usual = usualOf(values);
  if (!(usual > -0.01 && usual < 5)) {
    throw InputError(
        std::format("its usual value comes to {:.4g} m, which is no height or distance over a table. It must not be "
                    "normalised; if it is in another unit, give --depth-scale",
                    usual));
  }
  const bool ofDistances =
      usual > kNearestCamera && !arrays.find({"height_map", "heightmap", "hmap", "heights", "height"});
  if (!ofDistances && (values.array() > 1).any()) {
    throw InputError(
        "it has heights of more than 1 m. If they are in another unit, give --depth-scale; if they are scores, give "
        "--convention channels");
  }
  if (reading.focalLength && !ofDistances) throw InputError("it holds heights, to which a focal length does not apply");
  if (reading.focalLength) reading.voxelSize = usual / *reading.focalLength;
  auto [layout, note] = placePixels(map.shape, arrays, reading, emptyWorkspace(), usualAxes);
  if (ofDistances && !reading.focalLength)
    note += " It is taken to have no perspective, which the option --focal-length would undo.";

  Rows<double> points(values.size(), 3);
  const Point middle = layout.lattice.centre;
  for (int pixel = 0; pixel < values.size(); ++pixel) {
    const double value = ofDistances && !(values[pixel] > 0) ? NAN : values[pixel];
    const double spread = reading.focalLength ? value / usual : 1;
    points.row(pixel) = middle + spread * (layout.centreAt(layout.indices().cellOf(pixel)) - middle) +
                        (ofDistances ? usual - value : value) * Point::UnitZ();
  }
  if (colors && (colors->shape != map.shape || colors->values.cols() < 3)) {
    throw InputError(std::format("it has {} x {} pixels, and its colours are {} x {} x {}", map.shape.x(),
                                 map.shape.y(), colors->shape.x(), colors->shape.y(), colors->values.cols()));
  }
  const auto table = ofDistances ? std::nullopt : std::optional(SupportPlane(Point::UnitZ(), middle));
  return {
      .cloud = colors ? cloudOf(points, colors->values.leftCols<3>(), colors->integers) : cloudOfColumns(points, {}),
      .workspace = Workspace{workspaceOver(layout.lattice), table},
      .note = std::string(trimmed(note))};
}

}  // namespace

Step readHeightMap(const NamedArrays& arrays, const StoredArray& map, const Reading& reading) {
  const Raster raster = rasterOf(map);
  const auto channels = raster.values.cols();
  if (channels != 1 && channels != 4 && channels != 6) {
    throw InputError(std::format("{} has {} channels. A height map has its heights alone, or after red, green and blue",
                                 map.title(), channels));
  }
  const StoredArray* apart =
      arrays.find({"color_map", "colormap", "cmap", "colors", "colours", "color", "colour", "rgb"});
  std::optional<Raster> colors;
  if (channels > 1) colors = raster;
  if (apart != nullptr) colors = rasterOf(*apart);
  if (!reading.colorImage.empty()) colors = rasterOfImage(reading.colorImage);
  return stepOfMap(raster, colors, arrays, reading, kHeightMapAxes);
}

Step readDepthImage(std::string_view bytes, const Reading& reading) {
  if (!isDepthImage(bytes)) {
    throw InputError(
        "this image has no depths, which are a grey PNG of 16 bits. Open a colour image together with its depth image");
  }
  const Rows<std::uint16_t> depths = decodeDepthImage(bytes);
  const Raster raster{
      {countOf(depths.col(0)), countOf(depths.row(0)), 1}, depths.reshaped<Eigen::RowMajor>().cast<double>(), true};
  return stepOfMap(raster, reading.colorImage.empty() ? std::nullopt : std::optional(rasterOfImage(reading.colorImage)),
                   {}, reading, kImageAxes);
}

}  // namespace fourtran

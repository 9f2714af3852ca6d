#include "model/io/fields/placement.h"

#include <format>

#include "model/scene/height_map.h"

namespace fourtran {
namespace {

std::optional<double> statedVoxelSize(const NamedArrays& arrays, const Reading& reading) {
  std::optional<double> size = reading.voxelSize;
  if (const StoredArray* entry = arrays.find({"voxel_size", "pixel_size"}); entry != nullptr && !size) {
    const std::vector<double> sides =
        arrays.numbers(entry->key, elementCount(entry->shape) == 3 ? 3 : 1).value_or(std::vector{0.0});
    if (std::ranges::max(sides) - std::ranges::min(sides) > 1e-4 * std::abs(sides.front())) {
      throw InputError("\"voxel_size\" has unequal sides, and voxels must be cubes");
    }
    size = sides.front();
  }
  if (size && !(*size >= 1e-4 && *size <= 1)) {
    throw InputError(std::format("the voxel size is {}, and must be from 0.0001 to 1 metre", *size));
  }
  return size;
}

std::optional<Point> statedPoint(const NamedArrays& arrays, std::string_view name) {
  const auto values = arrays.numbers(name, 3);
  return values ? std::optional(Point(values->data())) : std::nullopt;
}

/// Moves and sizes a grid as is stated, and notes what is not.
Placement asStated(const ArrayLayout& usual, const NamedArrays& arrays, const Reading& reading) {
  Placement placement{usual};
  Lattice& lattice = placement.layout.lattice;
  const std::optional<double> voxelSize = statedVoxelSize(arrays, reading);
  lattice.spacing = voxelSize.value_or(lattice.spacing);
  const std::optional<Point> origin = reading.origin ? reading.origin : statedPoint(arrays, "origin");
  const std::optional<Point> centre = statedPoint(arrays, "center");
  lattice.centre = origin ? Point(lattice.centre + *origin - placement.layout.centreAt(Cell::Zero()))
                          : centre.value_or(lattice.centre);
  if (!(lattice.centre.norm() <= 1e4)) throw InputError("the grid is more than 10 km from the origin");

  const bool located = origin || centre;
  const std::string sized = std::format("has {:.3g} mm voxels", 1000 * lattice.spacing);
  const std::string centred = "is centred on the workspace";
  if (!located && !voxelSize) {
    placement.note = std::format("The file gives no origin or voxel size, so the grid {} and {}.", centred, sized);
  } else if (!located || !voxelSize) {
    placement.note = std::format("The file gives no {}, so the grid {}.", located ? "voxel size" : "origin",
                                 located ? sized : centred);
  }
  return placement;
}

}  // namespace

Lattice emptyWorkspace() {
  return {Point::Zero(), Lattice::standard().size, Lattice::standard().spacing};
}

std::optional<Eigen::Matrix3i> statedAxes(const NamedArrays& arrays, const Reading& reading) {
  if (!reading.axes.empty()) return parseAxes(reading.axes);
  if (const auto values = arrays.numbers("index_to_xyz", 9)) {
    const Rotation matrix = Rows<double>::Map(values->data(), 3, 3);
    const Rotation rounded = matrix.array().round();
    if ((matrix - rounded).norm() > 1e-4 || !(rounded.transpose() * rounded).isIdentity()) {
      throw InputError("\"index_to_xyz\" must have one entry of 1 or -1 in each row and column, and 0 elsewhere");
    }
    return rounded.cast<int>();
  }
  const auto text = arrays.text("axes");
  return text ? std::optional(parseAxes(*text)) : std::nullopt;
}

ArrayLayout resampledLayout(const ArrayLayout& layout, const Cell& shape) {
  Eigen::Array3d ratios = layout.shape().cast<double>().array() / shape.cast<double>().array();
  if (layout.lattice.isFlat() && shape.z() == 1) ratios.z() = ratios.x();
  const bool inProportion = ratios.maxCoeff() < 1.1 * ratios.minCoeff();
  return ArrayLayout::of(shape, layout.indexToXyz, layout.lattice.centre,
                         layout.lattice.spacing * (inProportion ? ratios.mean() : 1));
}

Placement placeVoxels(const Cell& shape, const NamedArrays& arrays, const Reading& reading, const Lattice& workspace) {
  const Eigen::Matrix3i axes = statedAxes(arrays, reading).value_or(Eigen::Matrix3i::Identity());
  return asStated(resampledLayout({workspace, axes}, shape), arrays, reading);
}

Placement placePixels(const Cell& shape, const NamedArrays& arrays, const Reading& reading, const Lattice& workspace,
                      std::string_view usualAxes) {
  const std::optional<Eigen::Matrix3i> stated = statedAxes(arrays, reading);
  if (stated && (*stated)(2, 2) == 0)
    throw InputError("the array is planar, so its two axes must be x and y, as in y,x");
  Point centre = workspace.centre;
  // A workspace has its table two cells above its bottom.
  centre.z() = workspace.bounds().contains(Point(centre.x(), centre.y(), 0))
                   ? 0
                   : workspace.corner().z() + 2 * workspace.spacing;
  Placement placement =
      asStated(ArrayLayout::of(shape, stated.value_or(parseAxes(usualAxes)), centre, kPixelMetres), arrays, reading);
  if (!stated)
    placement.note +=
        std::format("{}Its rows and columns are taken to run along {}.", placement.note.empty() ? "" : " ", usualAxes);
  return placement;
}

}  // namespace fourtran

#include "model/io/fields/rotation_arrays.h"

#include <format>

namespace fourtran {
namespace {

/// Calls `read` on each item's numbers, and says which item it refuses.
template <class Read>
auto readItems(const StoredArray& entry, const Shape& itemShape, Read read) {
  const std::int64_t size = elementCount(itemShape);
  if (entry.rank() < countOf(itemShape) || !std::equal(itemShape.rbegin(), itemShape.rend(), entry.shape.rbegin())) {
    throw InputError(
        std::format("{} has shape {}, and must be a list of {}", entry.title(), shapeText(entry.shape),
                    itemShape.size() == 1 ? "quaternions" : std::format("{0} x {0} matrices", itemShape[0])));
  }
  const std::int64_t count = elementCount(entry.shape) / size;
  if (count == 0 || count > 3'000'000) {
    throw InputError(std::format("{} has {} entries, and must have from 1 to 3 million", entry.title(), count));
  }
  const NumericArray array = entry.numbers();
  std::vector<decltype(read(array.values.data()))> items;
  items.reserve(count);
  try {
    while (std::ssize(items) < count) items.push_back(read(&array.values[items.size() * size]));
  } catch (const InputError& error) {
    throw InputError(std::format("entry {} of {}: {}", items.size(), entry.title(), error.what()));
  }
  return items;
}

}  // namespace

Rotation rotationFromQuaternion(const Eigen::Vector4d& wxyz) {
  if (!(std::abs(wxyz.norm() - 1) < 0.01)) {
    throw InputError(std::format("a quaternion has length {:.3g}, and must have length 1", wxyz.norm()));
  }
  return Eigen::Quaterniond(wxyz[0], wxyz[1], wxyz[2], wxyz[3]).normalized().toRotationMatrix();
}

std::vector<Rotation> readRotations(const StoredArray& matrices) {
  return readItems(matrices, {3, 3}, [](const double* values) -> Rotation {
    return poseFromMatrix(poseOf(Point::Zero(), Rows<double>::Map(values, 3, 3)).matrix()).linear();
  });
}

std::vector<Pose> readPoses(const StoredArray& matrices) {
  return readItems(matrices, {4, 4}, [](const double* values) {
    const Pose pose = poseFromMatrix(Rows<double>::Map(values, 4, 4));
    if (pose.translation().norm() > 1e4) throw InputError("the pose is more than 10 km from the origin");
    return pose;
  });
}

const StoredArray* findBins(const NamedArrays& arrays) {
  return arrays.find({"rotations", "quaternions_xyzw", "quaternions_wxyz"});
}

std::vector<Rotation> readBins(const StoredArray& bins) {
  const std::string name = leafOf(bins.key);
  if (name == "rotations" && bins.rank() == 2 && bins.shape[1] == 4) {
    throw InputError(R"("rotations" holds quaternions, whose order it does not say; name it "quaternions_xyzw" or )"
                     R"("quaternions_wxyz")");
  }
  if (name == "rotations") return readRotations(bins);
  return readItems(bins, {4}, [scalarLast = name.ends_with('w')](const double* q) {
    return rotationFromQuaternion(scalarLast ? Eigen::Vector4d(q[3], q[0], q[1], q[2]) : Eigen::Vector4d(q));
  });
}

}  // namespace fourtran

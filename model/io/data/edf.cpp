#include "model/io/data/edf.h"

#include <yaml-cpp/yaml.h>

#include "model/io/arrays/array_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/fields/rotation_arrays.h"
#include "model/io/text.h"
#include "model/io/units.h"

namespace fourtran {
namespace {

/// From a line such as "unit_length: 1 [cm]". Metres if the folder has no metadata.
double edfUnit(const Path& folder) {
  const Path path = folder / "metadata.yaml";
  if (!isFile(path)) return 1;
  return aboutFile(path, [&] {
    std::string length;
    try {
      length = YAML::Load(readFile(path))["unit_length"].as<std::string>("1 [m]");
    } catch (const YAML::Exception& error) {
      throw InputError(error.what());
    }
    const std::vector<std::string_view> words = wordsOf(length);
    const double count = words.size() == 2 ? parseNumber(words[0]).value_or(0) : 0;
    if (!(count > 0 && count <= 1000)) throw InputError("\"unit_length\" must be like 1 [m]");
    return count * metresPer(trimmed(words[1], "[]"));
  });
}

StoredArray onlyTensor(const Path& path, std::string key) {
  const NamedArrays arrays = openArrayFile(path);
  if (arrays.entries().size() != 1) throw FileError(path, "it must hold one tensor");
  StoredArray entry = arrays.entries().front();
  entry.key = std::move(key);
  return entry;
}

std::optional<Pose> edfGripperPose(const Path& stepFolder) {
  // Its frame closes along x, and the pads are this far ahead of its origin.
  constexpr double kPadsMetres = 0.14;
  const Path path = stepFolder / "target_poses" / "poses.pt";
  if (!isFolder(stepFolder)) return {};
  return aboutFile(path, [&] {
    const NumericArray rows = onlyTensor(path, "poses").numbers();
    if (rows.values.empty() || rows.shape.empty() || rows.shape.back() != 7) {
      throw InputError(std::format("it has shape {}, and must be rows of qw qx qy qz x y z", shapeText(rows.shape)));
    }
    const Pose hand = poseOf(edfUnit(path.parent_path()) * Point(&rows.values[4]),
                             rotationFromQuaternion(Eigen::Vector4d(rows.values.data())));
    return poseFromMatrix((hand * poseOf({0, 0, kPadsMetres}, turnZ(-kPi / 2))).matrix());
  });
}

}  // namespace

bool isEdfDemonstration(const Path& folder) {
  return isFolder(folder / "step_0" / "target_poses");
}

bool isEdfCloud(const Path& folder) {
  return isFile(folder / "points.pt") && isFile(folder / "colors.pt");
}

Cloud readEdfCloud(const Path& folder) {
  NamedArrays arrays;
  arrays.add(onlyTensor(folder / "points.pt", "points"));
  arrays.add(onlyTensor(folder / "colors.pt", "colors"));
  Cloud cloud = aboutFile(folder, [&] { return readArrayStep(arrays, {}).cloud; });
  const double unit = edfUnit(folder);
  for (Point& point : cloud.points) point *= unit;
  return cloud;
}

Step readEdfDemonstration(const Path& folder, std::optional<int> frame) {
  Step step{.record = {.pick = edfGripperPose(folder / "step_0"), .place = edfGripperPose(folder / "step_1")}};
  step.record.frames = isEdfCloud(folder / "step_1" / "scene_pcd") ? 2 : 1;
  step.record.frame = aboutFile(folder, [&] { return requireFrame(frame.value_or(0), step.record.frames); });
  step.cloud = readEdfCloud(folder / std::format("step_{}", step.record.frame) / "scene_pcd");
  return step;
}

}  // namespace fourtran

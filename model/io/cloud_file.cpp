#include "model/io/cloud_file.h"

#include "model/io/colors.h"
#include "model/io/npz.h"
#include "model/scene/workspace.h"

namespace fourtran {
namespace {

/// Rows of three, from a list of them or from an image of them.
Rows<double>::ConstMapType rowsOfThree(const NumericArray& array, std::string_view name) {
  if (array.shape.size() < 2 || array.shape.back() != 3) {
    throw InputError(std::format("the {} have shape {}, and must be N x 3", name, array.shapeText()));
  }
  return Rows<double>::Map(array.values.data(), std::ssize(array.values) / 3, 3);
}

std::vector<Color> readColors(const NpzReader& archive, Eigen::Index count) {
  std::vector colors(count, defaultColor());
  const auto array = archive.find({"colors", "colours", "rgb", "color"});
  if (!array) return colors;
  const auto rows = rowsOfThree(*array, "colours");
  if (rows.rows() != count) throw InputError(std::format("there are {} points but {} colours", count, rows.rows()));
  for (Eigen::Index row = 0; row < count; ++row) colors[row] = rows.row(row).cast<float>();
  normaliseColors(colors, array->storedAsIntegers);
  return colors;
}

std::optional<Pose> readPose(const NpzReader& archive, std::string_view name) {
  const auto array = archive.find({name});
  if (!array) return {};
  try {
    if (array->values.size() != 16) {
      throw InputError(std::format("it has shape {}, and must be 4 x 4", array->shapeText()));
    }
    return poseFromMatrix(Rows<double>::Map(array->values.data(), 4, 4));
  } catch (const InputError& error) {
    throw InputError(std::format("\"{}\": {}", name, error.what()));
  }
}

}  // namespace

CloudFile readCloudFile(const Path& path) {
  return aboutFile(path, [&] {
    const NpzReader archive(path);
    const auto array = archive.find({"points", "xyz"});
    if (!array) {
      std::string keys;
      for (const std::string& key : archive.keys()) keys += (keys.empty() ? "" : ", ") + key;
      throw InputError(std::format("this is not a cloud: it has no \"points\" or \"xyz\" array (it has: {})", keys));
    }
    const auto points = rowsOfThree(*array, "points");
    const std::vector<Color> colors = readColors(archive, points.rows());
    CloudFile contents{.pick = readPose(archive, "pick"), .place = readPose(archive, "place")};
    for (Eigen::Index row = 0; row < points.rows(); ++row) {
      if (points.row(row).allFinite()) contents.cloud.add(points.row(row), colors[row]);
    }
    if (contents.cloud.size() == 0) throw InputError("the cloud has no finite point");
    return contents;
  });
}

void writeCloudFile(const Path& path, const CloudFile& contents) {
  const Cloud& cloud = contents.cloud;
  Rows<double> points(cloud.size(), 3);
  Rows<double> colors(cloud.size(), 3);
  for (int row = 0; row < cloud.size(); ++row) {
    points.row(row) = cloud.points[row];
    colors.row(row) = cloud.colors[row].cast<double>();
  }
  std::vector members{NpzMember::matrix("points", points), NpzMember::matrix("colors", colors)};
  if (contents.pick) members.push_back(NpzMember::matrix("pick", contents.pick->matrix()));
  if (contents.place) members.push_back(NpzMember::matrix("place", contents.place->matrix()));
  writeNpz(path, members);
}

std::vector<Demonstration> readDataSet(const Path& folder) {
  std::error_code problem;
  std::vector<Path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder, problem)) {
    // Hidden files are the twins that macOS leaves in copies.
    if (extensionOf(entry.path()) == ".npz" && !entry.path().filename().string().starts_with('.')) {
      paths.push_back(entry.path());
    }
  }
  if (problem) throw FileError(folder, "cannot be read as a folder of demonstrations: " + problem.message());
  if (paths.empty()) {
    throw FileError(folder, "the folder holds no .npz demonstration, and no other form of data set can be read");
  }
  std::ranges::sort(paths);
  std::vector<Demonstration> demonstrations;
  for (const Path& path : paths) {
    CloudFile contents = readCloudFile(path);
    if (!contents.pick || !contents.place) {
      throw FileError(path, R"(a demonstration needs both "pick" and "place" poses)");
    }
    const Workspace workspace = aboutFile(path, [&] { return fitWorkspace(contents.cloud.points); });
    const Observation view(std::move(contents.cloud), workspace.lattice, workspace.support);
    demonstrations.push_back({{{view}, *contents.pick, *contents.place}});
  }
  return demonstrations;
}

}  // namespace fourtran

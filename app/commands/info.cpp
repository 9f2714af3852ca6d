#include "app/commands/commands.h"
#include "model/io/cloud_file.h"
#include "model/io/geometry_file.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

Json describeObjects(const char* kind, std::span<const SceneObject> objects) {
  std::int64_t points = 0;
  std::int64_t triangles = 0;
  Eigen::AlignedBox3d bounds;
  for (const SceneObject& object : objects) {
    points += object.geometry->vertexCount();
    triangles += object.geometry->triangleCount();
    for (const Mesh& mesh : object.geometry->meshes()) {
      for (const Point& point : mesh.vertices.points) bounds.extend(object.pose * point);
    }
  }
  return {{"kind", kind},
          {"points", points},
          {"triangles", triangles},
          {"bounds", bounds.isEmpty() ? Json() : Json{toJson(bounds.min()), toJson(bounds.max())}}};
}

Json describeStep(const Pose& pick, const Pose& place) {
  return {{"pick", toJson(pick)}, {"place", toJson(place)}};
}

Json describeGeometry(std::shared_ptr<const Geometry> geometry) {
  const std::array objects{SceneObject{.geometry = std::move(geometry)}};
  return describeObjects(objects.front().isCloud() ? "cloud" : "mesh", objects);
}

Json describeCloudFile(const Path& path) {
  CloudFile file = readCloudFile(path);
  std::vector<Mesh> meshes;
  meshes.emplace_back(std::move(file.cloud));
  Json facts = describeGeometry(std::make_shared<const Geometry>(std::move(meshes)));
  if (file.pick && file.place) {
    facts["kind"] = "demonstration";
    facts["steps"] = Json::array({describeStep(*file.pick, *file.place)});
  }
  return facts;
}

Json describeDataSet(const Path& folder) {
  Json facts{{"kind", "demonstrations"}};
  for (const Demonstration& demonstration : readDataSet(folder)) {
    for (const DemonstratedStep& step : demonstration) facts["steps"].push_back(describeStep(step.pick, step.place));
  }
  return facts;
}

Json describeScene(const std::string& name) {
  const Scene scene = openScene({name}).scene;
  Json facts = describeObjects("scene", scene.objects);
  facts["objects"] = Json::array();
  for (const SceneObject& object : scene.objects) {
    facts["objects"].push_back({{"name", object.name}, {"pose", toJson(object.pose)}});
  }
  return facts;
}

Json describeCheckpoint(const std::string& name) {
  const Checkpoint checkpoint = loadCheckpoint(name);
  aboutFile(name, [&] { return makeFourierTransporter(checkpoint); });
  std::size_t parameters = 0;
  for (const auto& [key, array] : checkpoint.weights) parameters += array.values.size();
  const Architecture& architecture = checkpoint.architecture;
  return {{"kind", "checkpoint"},
          {"command", checkpoint.command},
          {"seed", checkpoint.seed},
          {"parameters", parameters},
          {"voxel_size", architecture.voxelSize},
          {"reach", architecture.reach},
          {"coarse_degree", architecture.coarseDegree},
          {"fine_degree", architecture.fineDegree}};
}

}  // namespace

Command addInfo(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  app.add_subcommand("info", "Say what a file holds")
      ->add_option("FILE", *name, "A mesh, cloud, demonstration or folder of them, scene or checkpoint")
      ->required();
  return [name] {
    std::error_code ignored;
    if (std::filesystem::is_directory(*name, ignored)) return describeDataSet(*name);
    if (findTask(*name)) return describeCheckpoint(*name);
    if (namesScene(*name)) return describeScene(*name);
    if (kindOf(*name) == FileKind::Checkpoint) return describeCheckpoint(*name);
    return extensionOf(*name) == ".npz" ? describeCloudFile(*name) : describeGeometry(readGeometry({*name}));
  };
}

}  // namespace fourtran

#include "model/io/geometry_file.h"

#include "model/io/data/steps.h"
#include "model/io/file_kind.h"
#include "model/io/mesh_file.h"
#include "model/io/units.h"
#include "model/scene/array_layout.h"

namespace fourtran {
namespace {

/// Data sets give every object's file the same name, and name its folder instead.
std::string objectName(const Path& path) {
  constexpr std::array<std::string_view, 7> kAnonymous{
      "textured", "nontextured", "textured_simple", "model", "mesh", "points", ""};
  const std::string stem = path.stem().string();
  return std::ranges::count(kAnonymous, stem) > 0
             ? std::filesystem::absolute(path).lexically_normal().parent_path().filename().string()
             : stem;
}

/// Takes the step's cloud, and leaves the rest of it in `step`.
SceneObject readObjectAndStep(const GeometryFile& source, Step& step) {
  return aboutFile(source.path, [&] {
    std::vector<Mesh> meshes;
    if (isMeshExtension(extensionOf(source.path)) && !isFolder(source.path)) {
      meshes = readMeshes(source.path);
    } else {
      if (const FileKind kind = kindOf(source.path); kind == FileKind::Scene || kind == FileKind::Checkpoint) {
        throw InputError("this is a scene or a checkpoint, not a mesh or a cloud");
      }
      step = readStep({source.path, source.step}, source.reading);
      meshes.emplace_back(std::move(step.cloud));
    }
    // Beside triangles, a part without any is a stray line or point of the model.
    const bool hasTriangles = std::ranges::any_of(meshes, [](const Mesh& mesh) { return !mesh.triangles.empty(); });
    std::erase_if(meshes,
                  [&](const Mesh& mesh) { return hasTriangles ? mesh.triangles.empty() : mesh.vertices.size() == 0; });
    if (meshes.empty()) throw InputError("the file holds no geometry");
    for (Mesh& mesh : meshes) {
      for (Point& point : mesh.vertices.points) point *= source.scale;
    }
    Record& record = step.record;
    for (std::optional<Pose>* pose : {&record.pick, &record.place, &record.executedPick, &record.executedPlace}) {
      if (*pose) (*pose)->translation() *= source.scale;
    }
    return SceneObject{.name = objectName(source.path),
                       .source = source,
                       .geometry = std::make_shared<const Geometry>(std::move(meshes)),
                       .record = record,
                       .voxelSize = step.lattice ? step.lattice->spacing * source.scale : 0};
  });
}

Question unitQuestion(const Eigen::Vector3d& size) {
  const auto measures = [&](double scale) {
    return std::format("{:.4g} x {:.4g} x {:.4g}", scale * size.x(), scale * size.y(), scale * size.z());
  };
  Question question{std::format("it measures {} m, which fits no workspace, so it may be in millimetres", measures(1)),
                    "--unit", &Reading::unit};
  for (const LengthUnit& unit : kLengthUnits) {
    question.choices.push_back(
        {std::string(unit.symbol),
         std::format("{}: it is {} m{}", unit.name, measures(unit.metres),
                     isOversized(unit.metres * size) ? ", and the policy sees only a part" : "")});
  }
  return question;
}

Rotation standingOn(const std::string& up) {
  const Point axis = up.empty() ? Point::UnitZ() : Point(parseAxis(up).cast<double>());
  if (axis.z() != 0) return axis.z() > 0 ? Rotation::Identity() : Rotation(turnX(kPi).array().round());
  return rotationFromVector(kPi / 2 * axis.cross(Point::UnitZ())).array().round();
}

}  // namespace

SceneObject readObject(const GeometryFile& source) {
  Step step;
  return readObjectAndStep(source, step);
}

std::string addGeometryFile(Scene& scene, GeometryFile source, Siting siting) {
  const bool hasUnit = !source.reading.unit.empty();
  if (hasUnit) source.scale = metresPer(source.reading.unit);
  const Pose upright = poseOf(Point::Zero(), standingOn(source.reading.up));
  if (!source.reading.colorImage.empty())
    source.reading.colorImage = std::filesystem::absolute(source.reading.colorImage);
  Step step;
  SceneObject object = readObjectAndStep(source, step);
  std::get<GeometryFile>(object.source).path = std::filesystem::absolute(source.path);
  object.pose = upright;

  const Geometry& geometry = *object.geometry;
  const Eigen::Vector3d size =
      object.isCloud() ? mainExtent(geometry.surface().points) : Point(geometry.bounds().sizes());
  if (!hasUnit && !step.region && !step.lattice && isOversized(size)) throw Ambiguity(unitQuestion(size), source.path);
  if (object.isCloud() && scene.objects.empty()) {
    if (source.scale != 1) step.workspace.reset();
    const Workspace workspace = workspaceOf(step, geometry.surface().points, upright);
    scene.lattice = workspace.lattice;
    scene.support = workspace.support;
    if (step.lattice && source.scale == 1) scene.lattice = asWorkspace(step.lattice->moved(upright));
  } else if (siting == Siting::Free) {
    scene.lattice = grownFor(scene.lattice, object.worldBounds().sizes());
    object.pose = freePlaceFor(object.worldBounds(), scene) * upright;
  }
  scene.objects.push_back(std::move(object));
  return step.note;
}

}  // namespace fourtran

#include "app/commands/commands.h"
#include "model/io/arrays/array_file.h"
#include "model/io/fields/field_keys.h"
#include "model/io/file_kind.h"
#include "model/io/geometry_file.h"
#include "model/outside/export_manifest.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"
#include "render/record_layer.h"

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

Json describeRecord(const Record& record) {
  const auto poseJson = [](const std::optional<Pose>& pose) { return pose ? toJson(*pose) : Json(); };
  Json step{{"pick", poseJson(record.pick)}, {"place", poseJson(record.place)}};
  if (record.executedPick) step["executed_pick"] = poseJson(record.executedPick);
  if (record.executedPlace) step["executed_place"] = poseJson(record.executedPlace);
  if (record.success) step["success"] = *record.success;
  if (record.frames > 1) step.update({{"frame", record.frame}, {"frames", record.frames}});
  return step;
}

/// In its own frame, in the unit and with the up axis that the user gives. It is never refused for its size.
Json describeGeometry(const StepSource& source, Reading reading) {
  const bool hasUnit = !reading.unit.empty();
  if (!hasUnit) reading.unit = "m";
  Scene scene;
  const std::string note =
      addGeometryFile(scene, {.path = source.path, .step = source.index, .reading = reading}, Siting::OwnFrame);
  const SceneObject& object = scene.objects.front();
  const Record record = worldRecord(scene);
  Json facts = describeObjects(record.pick && record.place ? "demonstration"
                               : object.isCloud()          ? "cloud"
                                                           : "mesh",
                               scene.objects);
  if (object.isCloud()) facts["support"] = toJson(scene.support);
  if (record.pick || record.place || record.executedPick) facts["steps"] = Json::array({describeRecord(record)});
  if (!hasUnit && !object.isCloud() && isOversized(object.geometry->bounds().sizes())) {
    facts["note"] = "It is too large to be in metres; give --unit mm if it is in millimetres.";
  }
  if (!note.empty()) facts["note"] = note;
  return facts;
}

Json describeArrays(const NamedArrays& arrays) {
  Json shapes = Json::object();
  for (const StoredArray& entry : arrays.entries()) {
    if (entry.rank() > 0)
      shapes[entry.key.empty() ? "array" : entry.key] = entry.type.name() + " " + shapeText(entry.shape);
  }
  return shapes;
}

/// As much as is certain, and under "needs" the question that is left.
Json describeField(const Path& path, const Reading& reading) {
  constexpr std::array kForms{"coefficients", "rotation_logits", "euler_heads", "poses"};
  const NamedArrays arrays = openArrayFile(path);
  Json facts = holdsScene(arrays) ? describeGeometry({path}, reading) : Json();
  facts["kind"] = "field";
  facts["arrays"] = describeArrays(arrays);
  try {
    const FieldArrays field(arrays, reading, emptyWorkspace());
    facts["form"] = kForms[static_cast<int>(field.form())];
    if (field.form() == FieldForm::Poses) return facts;
    facts["voxels"] = {field.shape().x(), field.shape().y(), field.shape().z()};
    facts["group"] = field.group().name();
    facts["batch"] = field.batchSize();
    if (field.form() == FieldForm::Coefficients) {
      facts["band_limit"] = field.degree();
      facts["convention"] = nameOf(field.convention());
    }
    const auto [layout, note] = field.placement();
    facts.update({{"axes", axesText(layout.indexToXyz)},
                  {"origin", toJson(layout.centreAt(Cell::Zero()))},
                  {"voxel_size", layout.lattice.spacing}});
    if (!note.empty()) facts["note"] = note;
  } catch (const Ambiguity& ambiguity) {
    facts["needs"] = ambiguity.what();
  }
  return facts;
}

Json describeStep(const StepSource& step, const Reading& reading) {
  return kindOf(step.path, reading) == FileKind::Field ? describeField(step.path, reading)
                                                       : describeGeometry(step, reading);
}

Json describeFolder(const Path& folder, const Reading& reading) {
  const std::vector<StepSource> sources = listSteps(folder);
  Json facts{{"kind", "demonstrations"}, {"steps", Json::array()}};
  for (const StepSource& source : sources) {
    const bool isField = kindOf(source.path, reading) == FileKind::Field;
    const bool observed = !isField || holdsScene(openArrayFile(source.path));
    Json whole = observed ? describeGeometry(source, reading) : Json::object();
    Json step = whole.contains("steps") ? whole["steps"][0] : describeRecord({});
    if (step["pick"].is_null()) facts["kind"] = isField ? "fields" : "clouds";
    step["name"] = source.path.lexically_proximate(folder).string();
    for (const char* key : {"points", "triangles", "bounds"}) {
      if (observed && source == sources.front()) facts[key] = whole[key];
    }
    if (observed) step["points"] = whole["points"];
    facts["steps"].push_back(std::move(step));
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
          {"group", architecture.group->name()},
          {"voxel_size", architecture.voxelSize},
          {"reach", architecture.reach},
          {"crop_reach", architecture.cropReach},
          {"coarse_degree", architecture.coarseDegree},
          {"fine_degree", architecture.fineDegree}};
}

Json describeExport(const Path& path) {
  const ExportManifest manifest = readExportManifest(ByteSource::ofFile(path));
  return {{"kind", "export"},
          {"format", manifest.format == ExportFormat::TorchScript ? "TorchScript" : "AOTInductor"},
          {"device", manifest.device},
          {"symmetry", manifest.symmetry},
          {"places", !manifest.placeOutputs.empty()}};
}

Json describeFile(const std::string& name, const OpenOptions& options) {
  const Path path = enclosingData(name);
  switch (kindOf(path, options.reading)) {
    case FileKind::Checkpoint:
      return describeCheckpoint(name);
    case FileKind::Export:
      return describeExport(path);
    case FileKind::StateDict:
      return {{"kind", "state_dict"}, {"tensors", describeArrays(openArrayFile(path))}, {"advice", kStateDictAdvice}};
    case FileKind::Field:
      return describeField(path, options.reading);
    case FileKind::Folder:
      return options.step ? describeStep(listRecording(path, options.reading, options.step).shown(), options.reading)
                          : describeFolder(path, options.reading);
    default:
      return describeGeometry({path}, options.reading);
  }
}

}  // namespace

Command addInfo(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  const auto options = std::make_shared<OpenOptions>();
  CLI::App& command = *app.add_subcommand("info", "Say what a file holds, without running any of it");
  command.add_option("FILE", *name, "A mesh, cloud, field, data set, scene or model")->required();
  declareReading(command, *options);
  return [name, options] {
    if (findTask(*name) && !isOnDisk(*name)) return describeCheckpoint(*name);
    return namesScene(*name) ? describeScene(*name) : aboutFile(*name, [&] { return describeFile(*name, *options); });
  };
}

}  // namespace fourtran

#include "model/io/scene_file.h"

#include <regex>
#include "model/io/colors.h"
#include "model/io/geometry_file.h"
#include "model/io/json_fields.h"
#include "model/scene/cloud_parts.h"
#include "model/scene/workspace.h"
#include "model/tasks/catalogue.h"

namespace fourtran {
namespace {

constexpr const char* kSceneFormat = "fourtran-scene";
constexpr std::string_view kElementStart = R"(<script type="application/json" id="fourtran-scene">)";
constexpr int kSceneVersion = 1;
constexpr std::size_t kMostObjects = 1000;
constexpr double kFarthestMetres = 1e4;

Path folderOf(const Path& path) {
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path)).parent_path();
}

Lattice parseLattice(const Json& json) {
  const Eigen::Array3d size = vectorField(json, "size");
  if ((size < 1 || size > kLongestSide || size != size.floor()).any()) {
    throw InputError(std::format("\"size\" must be 3 whole numbers from 1 to {}", kLongestSide));
  }
  const Point centre = vectorField(json, "centre");
  if (centre.norm() > kFarthestMetres) throw InputError("the lattice is more than 10 km from the origin");
  return {centre, size.cast<int>(), numberField(json, "spacing", 1e-4, 1)};
}

std::optional<SupportPlane> parseSupport(const Json& json) {
  if (json.is_null()) return {};
  const Point normal = vectorField(json, "normal");
  if (std::abs(normal.norm() - 1) > 0.01) throw InputError("the support's \"normal\" must have length 1");
  return SupportPlane(normal.normalized(), -numberField(json, "height", -kFarthestMetres, kFarthestMetres));
}

constexpr std::array<std::pair<const char*, std::string Reading::*>, 4> kReadingTexts{
    {{"key", &Reading::key},
     {"convention", &Reading::convention},
     {"coefficients", &Reading::coefficients},
     {"axes", &Reading::axes}}};

/// Of an object or the field. The unit and the up axis are not kept here: they are in an object's scale and pose.
FieldFile parseSource(const Json& json, const Path& folder) {
  FieldFile source{(folder / textField(json, "file")).lexically_normal(),
                   json.contains("step") ? integerField(json, "step", 0, 1'000'000) : 0};
  if (!json.contains("reading")) return source;
  const Json& given = json["reading"];
  requireOnlyKeys(given, {"key", "convention", "coefficients", "axes", "origin", "voxel_size", "score_scale", "frame",
                          "planar", "color_image", "depth_scale", "focal_length"});
  Reading& reading = source.reading;
  for (const auto& [key, member] : kReadingTexts) {
    if (given.contains(key)) reading.*member = textField(given, key);
  }
  if (given.contains("origin")) reading.origin = vectorField(given, "origin");
  if (given.contains("voxel_size")) reading.voxelSize = numberField(given, "voxel_size", 1e-4, 1);
  if (given.contains("score_scale")) reading.scoreScale = numberField(given, "score_scale", 1e-6, 1e6);
  reading.planar = given.value("planar", Json()) == true;
  if (given.contains("color_image")) reading.colorImage = (folder / textField(given, "color_image")).lexically_normal();
  if (given.contains("depth_scale")) reading.depthScale = numberField(given, "depth_scale", 1e-9, 1e3);
  if (given.contains("focal_length")) reading.focalLength = numberField(given, "focal_length", 1, 1e6);
  if (given.contains("frame")) reading.frame = integerField(given, "frame", 0, 1'000'000);
  return source;
}

Json formatSource(const FieldFile& source, const Path& folder) {
  Json json{{"file", std::filesystem::proximate(source.path, folder).generic_string()}};
  if (source.step != 0) json["step"] = source.step;
  const Reading& reading = source.reading;
  for (const auto& [key, member] : kReadingTexts) {
    if (!(reading.*member).empty()) json["reading"][key] = reading.*member;
  }
  if (reading.origin) json["reading"]["origin"] = toJson(*reading.origin);
  if (reading.voxelSize) json["reading"]["voxel_size"] = *reading.voxelSize;
  if (reading.scoreScale) json["reading"]["score_scale"] = *reading.scoreScale;
  if (reading.planar) json["reading"]["planar"] = true;
  if (!reading.colorImage.empty())
    json["reading"]["color_image"] = std::filesystem::proximate(reading.colorImage, folder).generic_string();
  if (reading.depthScale) json["reading"]["depth_scale"] = *reading.depthScale;
  if (reading.focalLength) json["reading"]["focal_length"] = *reading.focalLength;
  if (reading.frame) json["reading"]["frame"] = *reading.frame;
  return json;
}

Cut parseCut(const Json& json) {
  requireOnlyKeys(json, {"piece", "low", "high", "pose", "support", "rest"});
  Cut cut{.pose = poseField(json, "pose"),
          .support = parseSupport(field(json, "support")),
          .rest = field(json, "rest") == true};
  if (json.contains("piece")) {
    cut.chosen = vectorField(json, "piece");
  } else {
    cut.chosen = Eigen::AlignedBox3d(vectorField(json, "low"), vectorField(json, "high"));
  }
  return cut;
}

Json formatCut(const Cut& cut) {
  const auto* box = std::get_if<Eigen::AlignedBox3d>(&cut.chosen);
  Json json = box ? Json{{"low", toJson(box->min())}, {"high", toJson(box->max())}}
                  : Json{{"piece", toJson(std::get<Point>(cut.chosen))}};
  json.update({{"pose", toJson(cut.pose)}, {"support", toJson(cut.support)}, {"rest", cut.rest}});
  return json;
}

Json formatLattice(const Lattice& lattice) {
  return {{"centre", toJson(lattice.centre)},
          {"size", {lattice.size.x(), lattice.size.y(), lattice.size.z()}},
          {"spacing", lattice.spacing}};
}

Scene parseReference(const Json& json, Scene scene) {
  requireOnlyKeys(json, {"lattice", "support", "poses"});
  scene.lattice = parseLattice(field(json, "lattice"));
  scene.support = parseSupport(field(json, "support"));
  const Json& poses = field(json, "poses");
  if (!poses.is_array() || poses.size() != scene.objects.size())
    throw InputError("the reference needs one pose for each object");
  for (std::size_t object = 0; object < poses.size(); ++object) {
    scene.objects[object].pose = poseField({{"poses", poses[object]}}, "poses");
    if (scene.objects[object].pose.translation().norm() > kFarthestMetres)
      throw InputError("the reference is more than 10 km from the origin");
  }
  return scene;
}

SceneObject parseObject(const Json& json, const Path& folder) {
  SceneObject object;
  if (json.contains("shape")) {
    requireOnlyKeys(json, {"name", "shape", "color", "pose"});
    const BuiltInShape shape{textField(json, "shape"),
                             json.contains("color") ? Color(vectorField(json, "color").cast<float>()) : defaultColor()};
    if (shape.color.minCoeff() < 0 || shape.color.maxCoeff() > 1) {
      throw InputError("\"color\" must be 3 numbers from 0 to 1");
    }
    object = {.name = shape.name, .source = shape, .geometry = makeShape(shape)};
  } else {
    requireOnlyKeys(json, {"name", "file", "scale", "step", "reading", "cuts", "pose"});
    const auto [path, step, reading] = parseSource(json, folder);
    object = readObject({path, json.contains("scale") ? numberField(json, "scale", 1e-6, 1e6) : 1, step, reading});
    object.name = path.stem().string();
    const Json cuts = json.value("cuts", Json::array());
    if (!cuts.is_array() || cuts.size() > kMostObjects)
      throw InputError(std::format("\"cuts\" must be a list of at most {}", kMostObjects));
    for (const Json& cut : cuts) object = partOf(object, parseCut(cut));
  }
  if (json.contains("name")) object.name = textField(json, "name");
  if (json.contains("pose")) object.pose = poseField(json, "pose");
  if (object.pose.translation().norm() > kFarthestMetres) throw InputError("it is more than 10 km from the origin");
  return object;
}

/// All that a session and a bookmark have in common.
SceneFile parseMoment(const Json& json, const Path& folder) {
  requireOnlyKeys(json, {"format", "version", "name", "task", "checkpoint", "fault", "field", "lattice", "support",
                         "sensing", "noise_seed", "objects", "reference", "view", "bookmarks"});
  SceneFile contents;
  Scene& scene = contents.scene;
  if (json.contains("checkpoint")) {
    const std::string name = textField(json, "checkpoint");
    contents.checkpoint = findTask(name) ? name : (folder / name).lexically_normal().string();
  }
  if (json.contains("field")) {
    requireOnlyKeys(json["field"], {"file", "step", "reading"});
    contents.field = parseSource(json["field"], folder);
  }
  if (json.contains("lattice")) scene.lattice = parseLattice(json["lattice"]);
  if (json.contains("support")) scene.support = parseSupport(json["support"]);
  if (json.contains("sensing")) scene.sensing = sensingNamed(textField(json, "sensing"));
  if (json.contains("noise_seed")) {
    scene.noiseSeed = static_cast<std::uint64_t>(numberField(json, "noise_seed", 0, 0x1p53));
  }
  const Json& objects = field(json, "objects");
  if (!objects.is_array() || objects.size() > kMostObjects) {
    throw InputError(std::format("\"objects\" must be a list of at most {}", kMostObjects));
  }
  for (const Json& object : objects) {
    try {
      scene.objects.push_back(parseObject(object, folder));
    } catch (const InputError& error) {
      throw InputError(std::format("object {}: {}", scene.objects.size() + 1, error.what()));
    }
  }
  if (json.contains("reference")) contents.reference = parseReference(json["reference"], scene);
  if (json.contains("fault")) contents.fault = faultNamed(textField(json, "fault"));
  if (json.contains("task")) contents.task = taskNamed(textField(json, "task")).name;
  if (json.contains("name")) contents.name = textField(json, "name");
  contents.view = json.value("view", Json());
  return contents;
}

/// A file that one bookmark lacks must not keep the rest of a talk from opening.
SceneFile parseBookmark(const Json& json, const Path& folder) {
  try {
    return parseMoment(json, folder);
  } catch (const InputError& error) {
    SceneFile kept{.name = textField(json, "name"), .problem = error.what(), .unread = json};
    forEachPath(kept.unread,
                [&](Json& path) { path = (folder / path.get<std::string>()).lexically_normal().string(); });
    return kept;
  }
}

SceneFile parseSceneFile(const Json& json, const Path& folder) {
  if (!json.contains("format") || json["format"] != kSceneFormat) {
    throw InputError(std::format(R"(this JSON file is not a scene: it lacks "format": "{}")", kSceneFormat));
  }
  if (const int version = integerField(json, "version", 1, 1'000'000); version > kSceneVersion) {
    throw InputError(std::format("the scene has format version {}, and this release reads {}", version, kSceneVersion));
  }
  SceneFile contents = parseMoment(json, folder);
  const Json bookmarks = json.value("bookmarks", Json::array());
  if (!bookmarks.is_array() || bookmarks.size() > kMostBookmarks)
    throw InputError(std::format("\"bookmarks\" must be a list of at most {}", kMostBookmarks));
  for (const Json& bookmark : bookmarks) {
    try {
      if (bookmark.contains("bookmarks")) throw InputError("it cannot have bookmarks of its own");
      contents.bookmarks.push_back(parseBookmark(bookmark, folder));
    } catch (const InputError& error) {
      throw InputError(std::format("bookmark {}: {}", contents.bookmarks.size() + 1, error.what()));
    }
  }
  return contents;
}

Json formatObject(const SceneObject& object, const Path& folder) {
  Json json{{"name", object.name}};
  if (const auto* shape = std::get_if<BuiltInShape>(&object.source)) {
    json["shape"] = shape->name;
    json["color"] = toJson(Eigen::Vector3d(shape->color.cast<double>()));
  } else {
    const auto& file = std::get<GeometryFile>(object.source);
    json.update(formatSource({file.path, file.step, file.reading}, folder));
    json["scale"] = file.scale;
    for (const Cut& cut : file.cuts) json["cuts"].push_back(formatCut(cut));
  }
  json["pose"] = toJson(object.pose);
  return json;
}

Json formatMoment(const SceneFile& contents, const Path& folder) {
  const auto& [scene, checkpoint, savedField, reference, fault, task, view, bookmarks, name, problem, unread] =
      contents;
  Json json = unread.is_null() ? Json::object() : unread;
  forEachPath(json,
              [&](Json& path) { path = std::filesystem::proximate(path.get<std::string>(), folder).generic_string(); });
  if (!unread.is_null()) return json;
  if (!name.empty()) json["name"] = name;
  if (!task.empty()) json["task"] = task;
  if (!checkpoint.empty()) {
    json["checkpoint"] =
        findTask(checkpoint) ? checkpoint : std::filesystem::proximate(checkpoint, folder).generic_string();
    if (fault != Fault::None) json["fault"] = nameOf(fault);
  }
  if (savedField) json["field"] = formatSource(*savedField, folder);
  json["lattice"] = formatLattice(scene.lattice);
  json["support"] = toJson(scene.support);
  json["sensing"] = nameOf(scene.sensing);
  json["noise_seed"] = scene.noiseSeed;
  json["objects"] = Json::array();
  for (const SceneObject& object : scene.objects) json["objects"].push_back(formatObject(object, folder));
  if (reference) {
    json["reference"] = {{"lattice", formatLattice(reference->lattice)},
                         {"support", toJson(reference->support)},
                         {"poses", Json::array()}};
    for (const SceneObject& object : reference->objects) json["reference"]["poses"].push_back(toJson(object.pose));
  }
  if (!view.is_null()) json["view"] = view;
  return json;
}

Json formatScene(const SceneFile& contents, const Path& folder) {
  Json json{{"format", kSceneFormat}, {"version", kSceneVersion}};
  json.update(formatMoment(contents, folder));
  for (const SceneFile& bookmark : contents.bookmarks) json["bookmarks"].push_back(formatMoment(bookmark, folder));
  return json;
}

std::string_view sceneInPage(std::string_view page) {
  const std::size_t start = page.find(kElementStart);
  if (start == std::string_view::npos)
    throw InputError("this page holds no scene: it is not a report of `fourtran check` that has a worst case");
  page.remove_prefix(start + kElementStart.size());
  return page.substr(0, page.find('<'));
}

}  // namespace

void forEachPath(Json& scene, const std::function<void(Json&)>& visit) {
  for (std::vector<Json*> waiting{&scene}; !waiting.empty();) {
    Json& json = *waiting.back();
    waiting.pop_back();
    for (const auto& [key, value] : json.items()) {
      if (value.is_structured()) waiting.push_back(&value);
      if (value.is_string() && (key == "file" || key == "color_image" ||
                                (key == "checkpoint" && findTask(value.get<std::string>()) == nullptr)))
        visit(value);
    }
  }
}

SceneFile parseScene(std::string_view text, const Path& folder) {
  return parseSceneFile(parseJson(text), folder);
}

std::string sceneText(const SceneFile& contents, const Path& folder) {
  return formatJson(formatScene(contents, folder), 2) + '\n';
}

bool isReport(const Path& path) {
  return extensionOf(path) == ".html" || extensionOf(path) == ".htm";
}

SceneFile readSceneFile(const Path& path) {
  const std::string text = readFile(path);
  return aboutFile(path, [&] { return parseScene(isReport(path) ? sceneInPage(text) : text, folderOf(path)); });
}

void writeSceneFile(const Path& path, const SceneFile& contents) {
  requireWritable(path);
  writeFile(path, sceneText(contents, folderOf(path)));
}

std::string sceneElement(const Path& path, const SceneFile& contents) {
  // Only a name can hold "<", which could end the element.
  const std::string json =
      std::regex_replace(formatJson(formatScene(contents, folderOf(path))), std::regex("<"), "\\u003c");
  return std::format("{}{}</script>", kElementStart, json);
}

}  // namespace fourtran

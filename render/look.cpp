#include "render/look.h"

#include <format>

#include "model/base/error.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

using Words = std::vector<std::string>;

/// Reads an object's keys into values, or writes them from those, so that each key is listed once.
class Keys {
 public:
  Keys() = default;
  explicit Keys(const Json& given) : given_(&given) {
    if (!given.is_object()) throw InputError("an object in braces is expected");
  }

  void flag(const char* key, bool& value) {
    if (const Json* given = take(key, value)) {
      if (!given->is_boolean()) throw InputError(std::format("\"{}\" must be true or false", key));
      value = *given;
    }
  }
  void text(const char* key, std::string& value) {
    if (take(key, value) != nullptr) value = textField(*given_, key);
  }
  void number(const char* key, double& value, double lowest, double highest) {
    if (take(key, value) != nullptr) value = numberField(*given_, key, lowest, highest);
  }
  void number(const char* key, int& value, int lowest, int highest) {
    if (take(key, value) != nullptr) value = integerField(*given_, key, lowest, highest);
  }
  void angle(const char* key, double& value, double most) {
    if (take(key, degrees(value)) != nullptr) value = radians(numberField(*given_, key, -most, most));
  }
  void point(const char* key, Point& value) {
    if (take(key, toJson(value)) == nullptr) return;
    value = vectorField(*given_, key);
    if (value.norm() > 1e5) throw InputError(std::format("\"{}\" is more than 100 km from the origin", key));
  }
  void rotation(const char* key, Rotation& value) {
    if (take(key, toJson(poseOf(Point::Zero(), value))) != nullptr) value = poseField(*given_, key).linear();
  }
  template <class Value>
  void word(const char* key, Value& value, const Words& words) {
    if (take(key, words.at(static_cast<int>(value))) == nullptr) return;
    const auto found = std::ranges::find(words, textField(*given_, key));
    if (found == words.end()) throw InputError(std::format("\"{}\" must be one of {}", key, joined(words, ", ")));
    value = static_cast<Value>(found - words.begin());
  }

  /// `visit(value)` is called if there is one, or if the key is given.
  template <class Value, class Visit>
  void ifAny(const char* key, std::optional<Value>& value, const Value& blank, Visit visit) {
    if (given_ != nullptr && given_->contains(key)) value = blank;
    if (value) visit(*value);
  }

  template <class Visit>
  void group(const char* key, Visit visit) {
    const Json* given = take(key, Json());
    if (given_ != nullptr && given == nullptr) return;
    Keys inner = given != nullptr ? Keys(*given) : Keys();
    visit(inner);
    written_[key] = inner.finish();
  }

  Json finish() const {
    if (given_ == nullptr) return written_;
    for (const auto& item : given_->items()) {
      if (!written_.contains(item.key())) throw InputError(std::format("\"{}\" is not a known key", item.key()));
    }
    return written_;
  }

 private:
  const Json* take(const char* key, const Json& value) {
    written_[key] = value;
    return given_ != nullptr && given_->contains(key) ? &(*given_)[key] : nullptr;
  }

  const Json* given_ = nullptr;
  Json written_ = Json::object();
};

void listCamera(Keys& keys, Viewpoint& camera) {
  keys.point("target", camera.target);
  keys.number("distance", camera.distance, 0.01, 1e4);
  keys.angle("azimuth_degrees", camera.azimuth, 1e9);
  keys.angle("elevation_degrees", camera.elevation, 90.001);
  keys.rotation("table", camera.table);
}

void listLayers(Keys& keys, Layers& layers) {
  for (const auto& [key, flag] : {std::pair{"voxels", &layers.voxels},
                                  {"heat", &layers.heat},
                                  {"glyphs", &layers.glyphs},
                                  {"grippers", &layers.grippers},
                                  {"ghost", &layers.ghost},
                                  {"recorded", &layers.recorded},
                                  {"gizmo", &layers.gizmo}}) {
    keys.flag(key, *flag);
  }
  keys.text("stage", layers.stage);
  keys.ifAny("channel", layers.channel, 0, [&](int& channel) { keys.number("channel", channel, 0, 1'000'000); });
}

void listLens(Keys& keys, Lens& lens) {
  const Words axes{"x", "y", "z"};
  keys.word("heat", lens.heat.measure, {"sum", "max", "entropy"});
  keys.number("mass", lens.heat.mass, 0.001, 1);
  keys.ifAny("slice", lens.heat.slice, Slice(), [&](Slice& slice) {
    keys.group("slice", [&](Keys& inner) {
      inner.word("axis", slice.axis, axes);
      inner.number("at", slice.at, -1e5, 1e5);
    });
  });
  keys.number("glyphs", lens.glyphs.count, 0, GlyphOptions::kMost);
  keys.word("glyph_style", lens.glyphs.style, {"lobes", "frames"});
  keys.number("actions", lens.actions, 1, kMostAlternatives);
  RotationView& view = lens.rotations;
  keys.word("axis", view.axis, axes);
  keys.word("level", view.level, {"coarse", "fine"});
  keys.number("band_limit", view.bandLimit, 0, kMaxPlanarDegree);
  keys.ifAny("temperature", view.temperature, 1.0,
             [&](double& value) { keys.number("temperature", value, 0.01, 1e6); });
  keys.flag("euler_heads", lens.eulerHeads);
  keys.word("hues", lens.hues, {"wheel", "safe"});
}

Json listLook(Keys keys, Look& look) {
  keys.ifAny("camera", look.camera, Viewpoint(),
             [&](Viewpoint& camera) { keys.group("camera", [&](Keys& inner) { listCamera(inner, camera); }); });
  keys.word("phase", look.phase, {"pick", "place"});
  keys.ifAny("object", look.object, 0, [&](int& object) { keys.number("object", object, 0, 1'000'000); });
  keys.ifAny("voxel", look.voxel, Point(Point::Zero()), [&](Point& voxel) { keys.point("voxel", voxel); });
  keys.flag("lab", look.lab);
  keys.group("layers", [&](Keys& inner) { listLayers(inner, look.layers); });
  keys.group("field", [&](Keys& inner) { listLens(inner, look.lens); });
  return keys.finish();
}

}  // namespace

Look Look::parse(const Json& json, const Scene& scene) {
  Look look;
  try {
    listLook(Keys(json), look);
    if (look.object >= countOf(scene.objects)) throw InputError("\"object\" counts from 0, and is past the last");
  } catch (const InputError& error) {
    throw InputError(std::format("its view: {}", error.what()));
  }
  return look;
}

Json Look::json() const {
  Look copy = *this;
  return listLook({}, copy);
}

}  // namespace fourtran

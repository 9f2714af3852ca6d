#include "model/io/json_fields.h"

#include <format>

#include "model/base/error.h"

namespace fourtran {
namespace {

InputError mustBe(const char* key, std::string_view form) {
  return InputError(std::format("\"{}\" must be {}", key, form));
}

bool isNumberList(const Json& value, std::size_t size) {
  return value.is_array() && value.size() == size && std::ranges::all_of(value, &Json::is_number);
}

}  // namespace

Json parseJson(std::string_view text) {
  const auto limitDepth = [](int depth, Json::parse_event_t, Json&) {
    if (depth > 32) throw InputError("the JSON is nested more than 32 deep");
    return true;
  };
  try {
    return Json::parse(text, limitDepth);
  } catch (const Json::exception& error) {
    // The library's message starts with its own error code, in brackets.
    const std::string_view message = error.what();
    const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
    const bool cutShort = syntax != nullptr && syntax->byte > text.size();
    throw InputError(std::format("the JSON is {}: {}", cutShort ? "truncated" : "malformed",
                                 message.substr(message.find(' ') + 1, 200)));
  }
}

std::string formatJson(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

void requireOnlyKeys(const Json& object, std::initializer_list<std::string_view> known) {
  if (!object.is_object()) throw InputError("an object in braces is expected");
  for (const auto& item : object.items()) {
    if (std::ranges::find(known, item.key()) == known.end()) {
      throw InputError(std::format("\"{}\" is not a known key", item.key()));
    }
  }
}

const Json& field(const Json& object, const char* key) {
  if (!object.contains(key)) throw InputError(std::format("\"{}\" is missing", key));
  return object[key];
}

std::string textField(const Json& object, const char* key) {
  if (!field(object, key).is_string()) throw mustBe(key, "text");
  return object[key];
}

std::vector<std::string> textListField(const Json& object, const char* key) {
  const Json& list = field(object, key);
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string)) throw mustBe(key, "a list of texts");
  return list;
}

double numberField(const Json& object, const char* key, double lowest, double highest) {
  const Json& value = field(object, key);
  if (!value.is_number() || value.get<double>() < lowest || value.get<double>() > highest) {
    throw mustBe(key, std::format("a number from {} to {}", lowest, highest));
  }
  return value;
}

int integerField(const Json& object, const char* key, int lowest, int highest) {
  const double value = numberField(object, key, lowest, highest);
  if (value != std::floor(value)) throw mustBe(key, "a whole number");
  return static_cast<int>(value);
}

Eigen::Vector3d vectorField(const Json& object, const char* key) {
  const Json& value = field(object, key);
  if (!isNumberList(value, 3)) throw mustBe(key, "a list of 3 numbers");
  return {value[0].get<double>(), value[1].get<double>(), value[2].get<double>()};
}

Pose poseField(const Json& object, const char* key) {
  const Json& rows = field(object, key);
  if (!rows.is_array() || rows.size() != 4 ||
      !std::ranges::all_of(rows, [](const Json& row) { return isNumberList(row, 4); })) {
    throw mustBe(key, "a list of 4 rows of 4 numbers");
  }
  Eigen::Matrix4d matrix;
  for (int entry = 0; entry < 16; ++entry) matrix(entry / 4, entry % 4) = rows[entry / 4][entry % 4];
  return poseFromMatrix(matrix);
}

Json toJson(const Eigen::Vector3d& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

Json toJson(const std::optional<Eigen::Hyperplane<double, 3>>& plane) {
  return plane ? Json{{"normal", toJson(Point(plane->normal()))}, {"height", 0 - plane->offset()}} : Json();
}

Json toJson(const Pose& pose) {
  Json rows;
  for (const auto& row : pose.matrix().rowwise()) rows.push_back({row[0], row[1], row[2], row[3]});
  return rows;
}

}  // namespace fourtran

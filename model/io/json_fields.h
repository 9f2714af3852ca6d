#pragma once

#include <nlohmann/json.hpp>

#include "model/group/pose.h"

namespace fourtran {

using Json = nlohmann::ordered_json;

/// Throws InputError, with the line and column, if `text` is not JSON or is nested more than 32 deep.
Json parseJson(std::string_view text);

/// Bytes that are not UTF-8, as a file name may hold, are replaced.
std::string formatJson(const Json& value, int indent = -1);

/// Throws InputError for any other key, since a misspelt optional one would change things without a word.
void requireOnlyKeys(const Json& object, std::initializer_list<std::string_view> known);

/// These read one key of an object. They throw InputError, naming the key, if it is missing or of the wrong form.
const Json& field(const Json& object, const char* key);
std::string textField(const Json& object, const char* key);
std::vector<std::string> textListField(const Json& object, const char* key);
double numberField(const Json& object, const char* key, double lowest, double highest);
int integerField(const Json& object, const char* key, int lowest, int highest);
Eigen::Vector3d vectorField(const Json& object, const char* key);
/// A 4 x 4 matrix, as a list of rows.
Pose poseField(const Json& object, const char* key);

Json toJson(const Eigen::Vector3d& vector);
Json toJson(const Pose& pose);
/// Its normal and height, or null.
Json toJson(const std::optional<Eigen::Hyperplane<double, 3>>& plane);

}  // namespace fourtran

#include "app/planar_files.h"

#include "model/io/arrays/array_file.h"
#include "model/io/fields/field_arrays.h"
#include "model/io/fields/field_keys.h"
#include "model/io/file_kind.h"
#include "model/io/image_file.h"

namespace fourtran {
namespace {

bool isImage(const std::string& name) {
  return isImageExtension(extensionOf(name)) && isFile(name);
}

bool isArrayFile(const std::string& name) {
  return isArrayExtension(extensionOf(name)) && isFile(name);
}

NamedArrays arraysOf(const std::string& name) {
  return isArrayFile(name) ? openArrayFile(name) : NamedArrays();
}

/// By the file alone: a convention that is given for a field would make a field of a bare map too.
bool isMap(const std::string& name) {
  if (isImage(name)) return isDepthImage(ByteSource::ofFile(name).peek(0, 26));
  return isArrayFile(name) && kindOf(name) == FileKind::Geometry && findHeightMap(arraysOf(name)) != nullptr;
}

void shareAxes(const std::string& field, const std::string& map, OpenOptions& options) {
  const NamedArrays arrays = openArrayFile(field);
  Reading reading = options.of(field);
  if (!FieldArrays(arrays, reading, {}).group().isPlanar()) return;
  const auto ofField = statedAxes(arrays, reading);
  const auto ofMap = statedAxes(arraysOf(map), options.of(map));
  if (ofField && !ofMap) options.readings[map].axes = axesText(*ofField);
  // escnn's angles go with its own axes, so that is asked.
  const std::string convention = statedConvention(arrays, reading);
  if (ofField || (!convention.empty() && conventionNamed(convention) == Convention::Escnn)) return;
  reading.axes = ofMap ? axesText(*ofMap) : isImage(map) ? kImageAxes : kHeightMapAxes;
  options.readings[field] = reading;
}

}  // namespace

void joinPlanarFiles(std::vector<std::string>& names, OpenOptions& options) {
  if (names.size() < 2) return;
  std::vector<std::string> maps;
  std::vector<std::string> colors;
  std::vector<std::string> fields;
  for (const std::string& name : names) {
    if (isMap(name)) {
      maps.push_back(name);
    } else if (isImage(name)) {
      colors.push_back(name);
    } else if (isArrayFile(name) && kindOf(name, options.of(name)) == FileKind::Field) {
      fields.push_back(name);
    }
  }
  if (!colors.empty() && (colors.size() > 1 || maps.size() != 1)) {
    throw FileError(
        colors.front(),
        "a colour image opens together with one depth image, which is a grey PNG of 16 bits, or with one height map");
  }
  if (maps.size() != 1) return;
  Reading reading = options.of(maps.front());
  if (!colors.empty()) {
    reading.colorImage = colors.front();
    std::erase(names, colors.front());
  }
  if (!fields.empty()) {
    reading.convention.clear();
    reading.planar = false;
  }
  options.readings[maps.front()] = reading;
  if (fields.size() == 1) {
    askingAbout(fields.front(),
                [&] { aboutFile(fields.front(), [&] { shareAxes(fields.front(), maps.front(), options); }); });
  }
}

}  // namespace fourtran

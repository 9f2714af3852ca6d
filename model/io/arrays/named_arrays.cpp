#include "model/io/arrays/named_arrays.h"

#include <format>

#include "model/io/json_fields.h"
#include "model/io/text.h"

namespace fourtran {

std::string leafOf(std::string_view key) {
  return lowerCase(key.substr(key.rfind('.') + 1));
}

StoredArray StoredArray::of(std::string key, Array array) {
  return {std::move(key), array.type, array.shape,
          [array = std::move(array)](const std::stop_token&) { return array; }};
}

StoredArray StoredArray::ofText(std::string key, std::string text) {
  StoredArray entry = unreadable(std::move(key), "it is text, not numbers");
  entry.text = std::move(text);
  return entry;
}

StoredArray StoredArray::unreadable(std::string key, const std::string& cause) {
  StoredArray entry{.key = std::move(key)};
  entry.load = [message = std::format("{} cannot be read: {}", entry.title(), cause)](const std::stop_token&) -> Array {
    throw InputError(message);
  };
  return entry;
}

std::string StoredArray::title() const {
  return key.empty() ? "the array" : std::format("\"{}\"", key);
}

NumericArray StoredArray::numbers() const {
  if (type.complex) throw InputError(std::format("{} is complex, and must be real", title()));
  if (!text || text->find_first_of("0123456789") == std::string::npos) return load({}).numbers();
  NumericArray array;
  for (const Json& value : parseJson(*text).flatten()) {
    if (!value.is_number()) throw InputError(std::format("{} must be numbers", title()));
    array.values.push_back(value.get<double>());
  }
  array.shape = {std::ssize(array.values)};
  return array;
}

void NamedArrays::set(StoredArray entry) {
  std::erase_if(entries_, [&](const StoredArray& old) { return old.key == entry.key; });
  add(std::move(entry));
}

void NamedArrays::add(StoredArray entry) {
  if (entries_.size() == 100'000) throw InputError("the file holds more than the limit of 100,000 arrays");
  entries_.push_back(std::move(entry));
}

const StoredArray* NamedArrays::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    if (const auto exact = std::ranges::find(entries_, name, &StoredArray::key); exact != entries_.end())
      return &*exact;
    const auto matches = [lower = lowerCase(name)](const StoredArray& entry) { return lowerCase(entry.key) == lower; };
    if (const auto found = std::ranges::find_if(entries_, matches); found != entries_.end()) return &*found;
  }
  for (const std::string_view name : names) {
    const auto matches = [&](const StoredArray& entry) { return leafOf(entry.key) == name; };
    if (std::ranges::count_if(entries_, matches) == 1) return &*std::ranges::find_if(entries_, matches);
  }
  return nullptr;
}

const StoredArray& NamedArrays::at(std::string_view name) const {
  const StoredArray* entry = find({name});
  if (entry == nullptr) throw InputError(std::format("there is no \"{}\" (it has: {})", name, listing()));
  return *entry;
}

std::optional<std::string> NamedArrays::text(std::string_view name) const {
  const StoredArray* entry = find({name});
  if (entry != nullptr && !entry->text) throw InputError(std::format("{} must be text", entry->title()));
  return entry ? entry->text : std::nullopt;
}

std::optional<std::vector<double>> NamedArrays::numbers(std::string_view name, int count) const {
  const StoredArray* entry = find({name});
  if (entry == nullptr) return {};
  const auto wrongShape = [&](const Shape& shape) {
    return InputError(std::format("{} has shape {}, and must hold {} number{}", entry->title(), shapeText(shape), count,
                                  count == 1 ? "" : "s"));
  };
  if (!entry->text && elementCount(entry->shape) != count) throw wrongShape(entry->shape);
  NumericArray array = entry->numbers();
  if (countOf(array.values) != count) throw wrongShape(array.shape);
  if (!std::ranges::all_of(array.values, [](double value) { return std::isfinite(value); })) {
    throw InputError(std::format("{} holds NaN or infinity", entry->title()));
  }
  return std::move(array.values);
}

std::optional<Pose> NamedArrays::pose(std::string_view name) const {
  const auto values = numbers(name, 16);
  if (!values) return {};
  try {
    return poseFromMatrix(Rows<double>::Map(values->data(), 4, 4));
  } catch (const InputError& error) {
    throw InputError(std::format("\"{}\": {}", name, error.what()));
  }
}

NamedArrays NamedArrays::under(std::string_view prefix) const {
  NamedArrays inner;
  for (const StoredArray& entry : entries_) {
    if (entry.key.starts_with(prefix)) inner.entries_.emplace_back(entry).key.erase(0, prefix.size());
  }
  return inner;
}

std::string NamedArrays::listing() const {
  std::vector<std::string> parts;
  parts.reserve(entries_.size());
  for (const StoredArray& entry : entries_) {
    parts.emplace_back(trimmed(entry.key + (entry.shape.empty() ? "" : " " + shapeText(entry.shape))));
  }
  return parts.empty() ? "nothing" : joined(parts);
}

}  // namespace fourtran

#include "model/io/arrays/pickled_arrays.h"

#include <glib.h>

#include <unordered_set>

#include "model/io/arrays/npy.h"

namespace fourtran {
namespace {

constexpr int kDeepestNesting = 64;

class ArrayCollector {
 public:
  ArrayCollector(NamedArrays& arrays, const Pickle& pickle, const ZipMembers& members)
      : arrays_(arrays), pickle_(pickle) {
    for (const auto& [name, bytes] : members) {
      if (Path(name).parent_path().filename() == "data") storages_.emplace(Path(name).filename().string(), &bytes);
    }
  }

  // NOLINTBEGIN(misc-no-recursion)
  void collect(const Pickled& value, const std::string& key, int depth) {
    if (depth > kDeepestNesting) throw InputError(std::format("the data is nested more than {} deep", kDeepestNesting));
    if (value.kind == Pickled::Kind::Text) {
      arrays_.add(StoredArray::ofText(key, std::string(value.bytes.substr(0, 4096))));
    } else if (value.calls("_rebuild_tensor_v2") || value.calls("_rebuild_tensor_v3")) {
      arrays_.add(tensor(key, value.items));
    } else if (value.calls("_rebuild_from_type_v2") && value.item(0).bytes == "_rebuild_tensor_v2") {
      arrays_.add(tensor(key, value.item(2).items));
    } else if (value.calls("_rebuild_parameter") || value.calls("_rebuild_parameter_with_state")) {
      collect(value.item(0), key, depth + 1);
    } else if (value.calls("_reconstruct") && value.state != nullptr && value.state->items.size() == 5) {
      collectNumpy(*value.state, key, depth);
    } else if (value.calls("_frombuffer")) {
      addNumpy(key, value.item(1), value.item(2).integers(), value.item(3).bytes == "F", value.item(0));
    } else if (value.calls("scalar") && value.items.size() == 2) {
      addNumpy(key, value.item(0), {}, false, value.item(1));
    } else if (const auto numbers = asNumbers(value)) {
      arrays_.add(StoredArray::of(key, toArray(*numbers)));
    } else if (opened_.insert(&value).second) {
      collectParts(value, key, depth + 1);
    }
  }

 private:
  void collectParts(const Pickled& value, const std::string& key, int depth) {
    const auto below = [&](std::string_view name) {
      return std::format("{}{}{:.100}", key, key.empty() ? "" : ".", name);
    };
    for (std::size_t index = 0; value.kind == Pickled::Kind::Sequence && index < value.items.size(); ++index) {
      collect(*value.items[index], below(std::to_string(index)), depth);
    }
    for (std::size_t index = 0; index < value.entries.size(); index += 2) {
      const Pickled& name = *value.entries[index];
      // A state dict's own bookkeeping.
      if (name.bytes == "_metadata") continue;
      collect(*value.entries[index + 1],
              name.kind == Pickled::Kind::Number ? below(std::format("{}", name.number)) : below(name.bytes), depth);
    }
    if (value.state != nullptr) collect(*value.state, key, depth);
  }

  /// The state is a version, the shape, the type, whether the order is Fortran's, and the data.
  void collectNumpy(const Pickled& state, const std::string& key, int depth) {
    const Pickled& data = state.item(4);
    if (data.kind != Pickled::Kind::Sequence) {
      addNumpy(key, state.item(2), state.item(1).integers(), state.item(3).number != 0, data);
    } else {
      collect(state.item(1).items.empty() ? data.item(0) : data, key, depth + 1);
    }
  }

  bool gather(const Pickled& value, std::size_t axis, NumericArray& array) {
    if (--budget_ < 0) throw InputError("the pickle's lists hold more than the limit of 20 million numbers");
    if (axis == array.shape.size()) {
      array.values.push_back(value.number);
      return value.kind == Pickled::Kind::Number;
    }
    return value.kind == Pickled::Kind::Sequence && std::ssize(value.items) == array.shape[axis] &&
           std::ranges::all_of(value.items, [&](const Pickled* item) { return gather(*item, axis + 1, array); });
  }
  // NOLINTEND(misc-no-recursion)

  /// A number, or evenly nested lists of them.
  std::optional<NumericArray> asNumbers(const Pickled& value) {
    NumericArray array;
    for (const Pickled* first = &value; first->kind == Pickled::Kind::Sequence; first = first->items.front()) {
      if (first->items.empty() || array.shape.size() == 8) return {};
      array.shape.push_back(std::ssize(first->items));
    }
    return gather(value, 0, array) ? std::optional(std::move(array)) : std::nullopt;
  }

  ByteSource bytesOf(const Pickled& data) {
    if (!data.calls("encode")) {
      return {data.bytes.size(), [owner = pickle_.bytes(), view = data.bytes](std::uint64_t offset, std::span<char> out,
                                                                              const std::stop_token&) {
                view.copy(out.data(), out.size(), offset);
              }};
    }
    // Protocol 2 has no bytes, and spells them as Latin-1 text.
    const Pickled& text = data.item(0);
    if (const auto known = decoded_.find(&text); known != decoded_.end()) return known->second;
    gsize size = 0;
    const g_autofree char* bytes =
        g_convert(std::string(text.bytes).c_str(), std::ssize(text.bytes), "LATIN1", "UTF-8", nullptr, &size, nullptr);
    return decoded_.emplace(&text, ByteSource::of(bytes ? std::string(bytes, size) : "")).first->second;
  }

  void addNumpy(const std::string& key, const Pickled& type, const Shape& shape, bool fortran, const Pickled& data) {
    const std::string code =
        std::format("{:.1}{:.20}", type.state ? type.state->item(1).bytes : "|", type.item(0).bytes);
    arrays_.add(numpyEntry(key, code, shape, fortran ? ArrayOrder::Fortran : ArrayOrder::C, bytesOf(data), 0));
  }

  /// The arguments are the storage, the offset, the shape, the strides, two for gradients, and perhaps the type.
  StoredArray tensor(const std::string& key, const std::vector<Pickled*>& arguments) const {
    if (arguments.size() < 4) throw InputError(std::format("the tensor {} is damaged", key));
    const Pickled& storage = arguments[0]->item(0);
    const bool typedApart = arguments.size() > 6 && arguments[6]->kind == Pickled::Kind::Name;
    const std::string_view name =
        typedApart ? arguments[6]->bytes : storage.item(1).bytes.substr(0, storage.item(1).bytes.rfind("Storage"));
    const auto type = ElementType::named(name);
    if (!type) return StoredArray::unreadable(key, std::format("its type is {:.40}", name));
    // PyTorch may only note that a view is conjugated or negated, and store the plain numbers.
    if (arguments.size() > 6 && (arguments.back()->find("conj") || arguments.back()->find("neg"))) {
      return StoredArray::unreadable(key, "it is a lazy view; save tensor.resolve_conj().resolve_neg()");
    }
    const auto found = storages_.find(storage.item(2).bytes);
    if (found == storages_.end()) throw InputError(std::format("the data of the tensor {} is missing", key));

    const std::int64_t offset = arguments[1]->integer();
    Array view{*type, arguments[2]->integers(), arguments[3]->integers()};
    const std::int64_t count = elementCount(view.shape);
    bool fits = offset >= 0 && view.shape.size() == view.strides.size();
    double span = 1;
    for (int axis = 0; fits && axis < view.rank(); ++axis) {
      fits = view.strides[axis] >= 0;
      span += static_cast<double>(view.shape[axis] - 1) * static_cast<double>(view.strides[axis]);
    }
    if (count == 0) return StoredArray::unreadable(key, "it is empty");
    // An expanded view repeats its numbers, but a few bytes must not stand for gigabytes.
    if (!fits || (static_cast<double>(offset) + span) * type->bytes() > static_cast<double>(found->second->size()) ||
        static_cast<double>(count) > std::max(16 * span, 0x1p24)) {
      throw InputError(std::format("the tensor {} of shape {} is truncated or damaged", key, shapeText(view.shape)));
    }
    return {key, *type, view.shape, [view, offset, span, bytes = *found->second](const std::stop_token& stop) {
              const std::uint64_t size = view.type.bytes();
              const auto data = bytes.load(offset * size, static_cast<std::uint64_t>(span) * size, stop);
              return Array{view.type, view.shape, view.strides, {data, data.get()}};
            }};
  }

  NamedArrays& arrays_;
  const Pickle& pickle_;
  std::map<std::string, const ByteSource*, std::less<>> storages_;
  std::map<const Pickled*, ByteSource> decoded_;
  /// Each container is opened once, which ends cycles.
  std::unordered_set<const Pickled*> opened_;
  std::int64_t budget_ = 20'000'000;
};

}  // namespace

void addPickledArrays(NamedArrays& arrays, const std::string& key, const Pickle& pickle, const ZipMembers& storages) {
  ArrayCollector(arrays, pickle, storages).collect(pickle.root(), key, 0);
}

NumericArray pickledNumbers(const Pickle& pickle, const Pickled& value, const std::string& key) {
  NamedArrays arrays;
  ArrayCollector(arrays, pickle, {}).collect(value, key, 0);
  return arrays.at(key).numbers();
}

}  // namespace fourtran

#include "model/io/arrays/array.h"

#include <algorithm>
#include <cstring>
#include <format>
#include <utility>

namespace fourtran {
namespace {

struct TypeNames {
  ElementType type;
  /// PyTorch's, NumPy's, safetensors', and that of PyTorch's storage class.
  std::array<std::string_view, 4> names;
};

constexpr std::array<TypeNames, 16> kTypeNames{{
    {{Number::Bool}, {"bool", "b1", "BOOL", "Bool"}},
    {{Number::U8}, {"uint8", "u1", "U8", "Byte"}},
    {{Number::U16}, {"uint16", "u2", "U16"}},
    {{Number::U32}, {"uint32", "u4", "U32"}},
    {{Number::U64}, {"uint64", "u8", "U64"}},
    {{Number::I8}, {"int8", "i1", "I8", "Char"}},
    {{Number::I16}, {"int16", "i2", "I16", "Short"}},
    {{Number::I32}, {"int32", "i4", "I32", "Int"}},
    {{Number::I64}, {"int64", "i8", "I64", "Long"}},
    {{Number::BFloat16}, {"bfloat16", "", "BF16", "BFloat16"}},
    {{Number::Half}, {"float16", "f2", "F16", "Half"}},
    {{Number::Float}, {"float32", "f4", "F32", "Float"}},
    {{Number::Double}, {"float64", "f8", "F64", "Double"}},
    {{Number::Half, true}, {"complex32", "", "", "ComplexHalf"}},
    {{Number::Float, true}, {"complex64", "c8", "C64", "ComplexFloat"}},
    {{Number::Double, true}, {"complex128", "c16", "", "ComplexDouble"}},
}};

/// Visits the offsets of a strided array in C order.
template <class Visit>
void forEachOffset(const Shape& shape, const Shape& strides, std::int64_t count, Visit visit) {
  Shape index(shape.size());
  std::int64_t offset = 0;
  for (std::int64_t done = 0; done < count; ++done) {
    visit(offset);
    for (int axis = countOf(shape) - 1; axis >= 0; --axis) {
      offset += strides[axis];
      if (++index[axis] < shape[axis]) break;
      offset -= strides[axis] * std::exchange(index[axis], 0);
    }
  }
}

}  // namespace

std::string shapeText(const Shape& shape) {
  std::string text = "(";
  for (const std::int64_t side : shape) text += std::format("{}{}", text.size() > 1 ? ", " : "", side);
  return text + (shape.size() == 1 ? ",)" : ")");
}

std::int64_t elementCount(const Shape& shape) {
  if (shape.size() > 32) throw InputError("an array has more than 32 axes");
  // In floating point and without the zeros, so that no product of its sides can overflow.
  double count = 1;
  for (const std::int64_t side : shape) {
    if (side < 0) throw InputError("an array's shape is malformed");
    count *= static_cast<double>(std::max<std::int64_t>(side, 1));
  }
  if (count > 0x1p44) {
    throw InputError(std::format("the file is truncated or damaged: it claims an array of shape {}", shapeText(shape)));
  }
  return std::ranges::count(shape, 0) > 0 ? 0 : static_cast<std::int64_t>(count);
}

Shape stridesOf(const Shape& shape, ArrayOrder order) {
  Shape strides(shape.size());
  std::int64_t stride = 1;
  for (int step = 0; step < countOf(shape); ++step) {
    const int axis = order == ArrayOrder::C ? countOf(shape) - 1 - step : step;
    strides[axis] = std::exchange(stride, stride * shape[axis]);
  }
  return strides;
}

std::optional<ElementType> ElementType::named(std::string_view name) {
  for (const TypeNames& known : kTypeNames) {
    if (!name.empty() && std::ranges::count(known.names, name) > 0) return known.type;
  }
  return {};
}

int ElementType::bytes() const {
  return parts() * visitNumber(number, [](auto stored) { return static_cast<int>(sizeof stored); });
}

std::string ElementType::name() const {
  const auto isThis = [&](const TypeNames& known) {
    return known.type.number == number && known.type.complex == complex;
  };
  return std::string(std::ranges::find_if(kTypeNames, isThis)->names.front());
}

Array Array::select(int axis, std::int64_t index) const {
  Array slice{type, shape, strides, {data, data.get() + index * strides[axis] * type.bytes()}};
  slice.shape.erase(slice.shape.begin() + axis);
  slice.strides.erase(slice.strides.begin() + axis);
  return slice;
}

Array Array::withAxisFirst(int axis) const {
  Array moved = *this;
  for (Shape* list : {&moved.shape, &moved.strides}) {
    std::rotate(list->begin(), list->begin() + axis, list->begin() + axis + 1);
  }
  return moved;
}

Array Array::lifted() const {
  Array higher = *this;
  higher.shape.insert(higher.shape.begin(), 1);
  higher.strides.insert(higher.strides.begin(), 0);
  return higher;
}

NumericArray Array::numbers() const {
  const std::int64_t count = elementCount(shape);
  if (count > 300'000'000) throw InputError(std::format("an array of shape {} is too large here", shapeText(shape)));
  NumericArray array{.shape = shape, .storedAsIntegers = type.isInteger()};
  if (type.complex) array.shape.push_back(2);
  array.values.reserve(count * type.parts());
  visitNumber(type.number, [&](auto stored) {
    const auto* first = reinterpret_cast<const decltype(stored)*>(data.get());
    forEachOffset(shape, strides, count, [&, parts = type.parts()](std::int64_t offset) {
      for (int part = 0; part < parts; ++part)
        array.values.push_back(static_cast<double>(first[offset * parts + part]));
    });
  });
  return array;
}

Array packedArray(ElementType type, Shape shape, ArrayOrder order, const std::shared_ptr<char[]>& bytes,
                  bool bigEndian) {
  const std::int64_t width = type.bytes() / type.parts();
  const std::int64_t count = elementCount(shape) * type.parts();
  for (std::int64_t index = 0; bigEndian && index < count; ++index) {
    std::reverse(bytes.get() + index * width, bytes.get() + (index + 1) * width);
  }
  Shape strides = stridesOf(shape, order);
  return {type, std::move(shape), std::move(strides), {bytes, bytes.get()}};
}

Array toArray(const NumericArray& numbers) {
  const auto values = std::make_shared<const std::vector<double>>(numbers.values);
  return {{Number::Double},
          numbers.shape,
          stridesOf(numbers.shape, ArrayOrder::C),
          {values, reinterpret_cast<const char*>(values->data())}};
}

}  // namespace fourtran

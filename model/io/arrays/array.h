#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/base/arrays.h"
#include "model/base/error.h"

namespace fourtran {

using Shape = std::vector<std::int64_t>;

/// As NumPy prints it.
std::string shapeText(const Shape& shape);

/// Throws InputError for a negative side, more than 32 axes, or a count that no file could hold.
std::int64_t elementCount(const Shape& shape);

enum class ArrayOrder : std::uint8_t { C, Fortran };

/// In elements.
Shape stridesOf(const Shape& shape, ArrayOrder order);

enum class Number : std::uint8_t { Bool, U8, U16, U32, U64, I8, I16, I32, I64, BFloat16, Half, Float, Double };

/// Calls `visit` with a value of the C++ type that stores `number`.
template <class Visit>
auto visitNumber(Number number, Visit visit) {
  // clang-format off
  switch (number) {  // NOLINTBEGIN(bugprone-branch-clone)
    case Number::Bool:
    case Number::U8: return visit(std::uint8_t{});
    case Number::U16: return visit(std::uint16_t{});
    case Number::U32: return visit(std::uint32_t{});
    case Number::U64: return visit(std::uint64_t{});
    case Number::I8: return visit(std::int8_t{});
    case Number::I16: return visit(std::int16_t{});
    case Number::I32: return visit(std::int32_t{});
    case Number::I64: return visit(std::int64_t{});
    case Number::BFloat16: return visit(Eigen::bfloat16{});
    case Number::Half: return visit(Eigen::half{});
    case Number::Float: return visit(float{});
    default: return visit(double{});
  }  // NOLINTEND(bugprone-branch-clone)
  // clang-format on
}

struct ElementType {
  Number number = Number::Float;
  /// Each element is then a real and an imaginary part.
  bool complex = false;

  /// From NumPy's code without its byte order ("f4"), PyTorch's name ("float32", "Float") or safetensors' ("F32").
  static std::optional<ElementType> named(std::string_view name);

  int parts() const { return complex ? 2 : 1; }
  int bytes() const;
  bool isInteger() const { return number < Number::BFloat16; }
  std::string name() const;
};

/// Real numbers in C order.
struct NumericArray {
  Shape shape;
  std::vector<double> values;
  bool storedAsIntegers = false;
};

/// A view of numbers as they were stored, in this machine's byte order. Copies share the data.
struct Array {
  ElementType type;
  Shape shape;
  /// In elements.
  Shape strides;
  std::shared_ptr<const char> data;

  int rank() const { return countOf(shape); }

  /// The slice at `index`, without that axis.
  Array select(int axis, std::int64_t index) const;
  Array withAxisFirst(int axis) const;
  /// With a new axis of length 1 in front.
  Array lifted() const;

  /// A complex array gets a last axis of 2. Throws InputError above 300 million numbers.
  NumericArray numbers() const;
};

/// Takes packed elements, and reverses the bytes of each number if they are big-endian.
Array packedArray(ElementType type, Shape shape, ArrayOrder order, const std::shared_ptr<char[]>& bytes,
                  bool bigEndian = false);

Array toArray(const NumericArray& numbers);

}  // namespace fourtran

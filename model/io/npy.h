#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fourtran {

/// A NumPy array of real numbers, in C order.
struct NumericArray {
  std::vector<std::int64_t> shape;
  std::vector<double> values;
  bool storedAsIntegers = false;

  /// As NumPy prints it, for messages.
  std::string shapeText() const;
};

/// Reads floats and integers of either byte order, in C or Fortran order. Throws InputError.
NumericArray parseNpy(std::string_view bytes);

enum class ArrayOrder : std::uint8_t { C, Fortran };

/// The bytes that come before an array's data. `type` is NumPy's code, such as "<f4".
std::string npyHeader(std::string_view type, const std::vector<std::int64_t>& shape, ArrayOrder order = ArrayOrder::C);
/// A whole file, in double precision.
std::string formatNpy(const NumericArray& array);

}  // namespace fourtran

#include "model/io/units.h"

#include <algorithm>
#include <format>

#include "model/base/error.h"

namespace fourtran {

bool isLengthUnit(std::string_view symbol) {
  return std::ranges::count(kLengthUnits, symbol, &LengthUnit::symbol) > 0;
}

double metresPer(std::string_view symbol) {
  if (!isLengthUnit(symbol)) throw InputError(std::format("the unit \"{:.40}\" is none of m, cm, mm and in", symbol));
  return std::ranges::find(kLengthUnits, symbol, &LengthUnit::symbol)->metres;
}

}  // namespace fourtran

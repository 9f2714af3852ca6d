#pragma once

#include <array>
#include <string_view>

namespace fourtran {

struct LengthUnit {
  std::string_view symbol;
  std::string_view name;
  double metres;
};

constexpr std::array<LengthUnit, 4> kLengthUnits{
    {{"mm", "millimetres", 0.001}, {"cm", "centimetres", 0.01}, {"in", "inches", 0.0254}, {"m", "metres", 1}}};

bool isLengthUnit(std::string_view symbol);

/// Throws InputError for any other symbol.
double metresPer(std::string_view symbol);

}  // namespace fourtran

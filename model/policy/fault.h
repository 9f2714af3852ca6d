#pragma once

#include <string_view>
#include "model/field/fourier_field.h"

namespace fourtran {

/// A mistake that can be planted in a Fourier Transporter, to show what it looks like and that a check can fail.
enum class Fault : std::uint8_t { None, Axes, Convention, WorldFrame };

struct FaultName {
  Fault fault;
  const char* name;
  const char* meaning;
};

constexpr std::array<FaultName, 3> kFaults{{
    {Fault::Axes, "axes", "Orientations are worked out along escnn's (−z, −y, x), and read as if along (x, y, z)"},
    {Fault::Convention, "convention", "Each block of coefficients is read transposed"},
    {Fault::WorldFrame, "world-frame", "The encoders are told which way is up"},
}};

/// Empty for none. Any other name throws InputError.
Fault faultNamed(std::string_view name);
std::string nameOf(Fault fault);

/// Gives back what it was given, unless the fault lies in how coefficients are read.
std::shared_ptr<const FourierField> withFault(std::shared_ptr<const FourierField> field, Fault fault);

}  // namespace fourtran

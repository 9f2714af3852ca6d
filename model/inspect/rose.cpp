#include "model/inspect/rose.h"

#include <algorithm>

namespace fourtran {

namespace {

constexpr int kMostPetals = 360;

}  // namespace

std::array<double, 2> edgesOf(std::span<const Petal> petals, const Petal& petal) {
  if (petals.size() < kMostPetals) return {petal.mass, petal.mass};
  const auto towards = [&](int step) {
    return (petal.mass + petals[(&petal - petals.data() + step) % kMostPetals].mass) / 2;
  };
  return {towards(kMostPetals - 1), towards(1)};
}

double yawOf(const Rotation& gripper) {
  return std::atan2(gripper(1, 0), gripper(0, 0));
}

std::vector<Petal> petalsOf(const RotationDistribution& distribution) {
  std::vector<Petal> petals;
  if (distribution.size() <= kMostPetals) {
    for (int bin = 0; bin < distribution.size(); ++bin)
      petals.push_back({distribution.gripper(bin), distribution.probabilities[bin]});
    std::ranges::sort(petals, {}, [](const Petal& petal) { return yawOf(petal.gripper); });
    return petals;
  }
  const Rotation level = turnZ(-yawOf(distribution.gripper(0))) * distribution.gripper(0);
  for (int degree = 0; degree < kMostPetals; ++degree) petals.push_back({turnZ(radians(degree)) * level});
  for (int sample = 0; sample < distribution.size(); ++sample) {
    // Off the samples' own yaws, so that rounding does not decide.
    petals[static_cast<int>(degrees(yawOf(distribution.gripper(sample))) + kMostPetals + 0.537) % kMostPetals].mass +=
        distribution.probabilities[sample];
  }
  return petals;
}

}  // namespace fourtran

#include "model/policy/crop.h"

#include <algorithm>
#include <ranges>

namespace fourtran {

Crop cropAround(const Surroundings& scene, const Pose& pick, const Architecture& architecture) {
  const std::vector<int> held =
      connectedPiece(scene.positions, pick.translation(), architecture.link(), architecture.cropReach);
  std::vector<int> rest;
  std::ranges::set_difference(std::views::iota(0, countOf(scene.positions)), held, std::back_inserter(rest));

  const float* areas = scene.areas.const_data_ptr<float>();
  Point moment = Point::Zero();
  double area = 0;
  for (const int site : held) {
    moment += areas[site] * scene.positions[site];
    area += areas[site];
  }
  return {scene.only(held), scene.only(rest), moment / area};
}

}  // namespace fourtran

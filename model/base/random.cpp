#include "model/base/random.h"

#include <Eigen/Geometry>
#include <cmath>
#include <utility>

namespace fourtran {
namespace {

std::mt19937_64 seededEngine(std::uint64_t seed, std::uint32_t stream) {
  std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32), stream};
  return std::mt19937_64(words);
}

}  // namespace

Random::Random(std::uint64_t seed, std::uint32_t stream) : engine_(seededEngine(seed, stream)) {}

double Random::uniform(double low, double high) {
  return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
}

double Random::normal(double sigma) {
  if (const auto spare = std::exchange(spare_, {})) return sigma * *spare;
  // Marsaglia's polar method.
  for (;;) {
    const double x = uniform(-1, 1);
    const double y = uniform(-1, 1);
    const double square = x * x + y * y;
    if (square == 0 || square >= 1) continue;
    const double scale = std::sqrt(-2 * std::log(square) / square);
    spare_ = y * scale;
    return sigma * x * scale;
  }
}

int Random::below(int count) {
  return static_cast<int>(uniform() * count);
}

Eigen::Vector3d Random::normalVector(double sigma) {
  Eigen::Vector3d vector;
  for (double& component : vector) component = normal(sigma);
  return vector;
}

Color Random::color() {
  Color color;
  for (float& channel : color) channel = static_cast<float>(uniform(0.05, 0.95));
  return color;
}

Rotation Random::rotation() {
  Eigen::Vector4d quaternion;
  for (double& component : quaternion) component = normal();
  return Eigen::Quaterniond(quaternion.normalized()).toRotationMatrix();
}

}  // namespace fourtran

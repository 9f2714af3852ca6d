#include "model/group/rotation_grid.h"

#include <cmath>

#include "model/group/pose.h"

namespace fourtran {
namespace {

struct Node {
  double height;
  double weight;
};

/// Root `index` of the Legendre polynomial of degree `count`, by Newton's method, with its weight out of 1.
Node gaussLegendreNode(int count, int index) {
  double height = std::cos(kPi * (index + 0.75) / (count + 0.5));
  double slope = 1;
  for (int iteration = 0; iteration < 8; ++iteration) {
    const double value = std::legendre(count, height);
    slope = count * (height * value - std::legendre(count - 1, height)) / (height * height - 1);
    height -= value / slope;
  }
  return {height, 1 / ((1 - height * height) * slope * slope)};
}

Rotation tiltTo(double azimuth, double height) {
  return turnZ(azimuth) * turnY(std::acos(height));
}

}  // namespace

RotationGrid::RotationGrid(std::vector<Rotation> tilts, std::vector<double> tiltWeights, int twists)
    : tilts_(std::move(tilts)), tiltWeights_(std::move(tiltWeights)), twists_(twists) {
  if (twists == 1) return;
  std::vector<Rotation> turns(twists);
  for (int twist = 0; twist < twists; ++twist) turns[twist] = turnZ(2 * kPi * twist / twists);
  rotations_.reserve(tilts_.size() * twists);
  for (const Rotation& tilt : tilts_) {
    for (const Rotation& turn : turns) rotations_.emplace_back(tilt * turn);
  }
}

RotationGrid RotationGrid::equalVolume(int side) {
  std::vector<Rotation> tilts;
  for (int ring = 1; ring < 4 * side; ++ring) {
    const int fromPole = std::min(ring, 4 * side - ring);
    const bool polar = fromPole < side;
    const double height = polar ? 1 - fromPole * fromPole / (3.0 * side * side) : (4 - 2.0 * fromPole / side) / 3;
    const int pixels = 4 * std::min(fromPole, side);
    const double shift = polar || (fromPole - side) % 2 == 0 ? 0.5 : 0;
    for (int pixel = 0; pixel < pixels; ++pixel) {
      tilts.push_back(tiltTo(2 * kPi * (pixel + shift) / pixels, ring <= 2 * side ? height : -height));
    }
  }
  std::vector<double> weights(tilts.size(), 1.0 / countOf(tilts));
  return {std::move(tilts), std::move(weights), 6 * side};
}

RotationGrid RotationGrid::exactTo(int degree) {
  const int heights = degree / 2 + 1;
  const int azimuths = degree + 1;
  std::vector<Rotation> tilts;
  std::vector<double> weights;
  for (int ring = 0; ring < heights; ++ring) {
    const Node node = gaussLegendreNode(heights, ring);
    for (int azimuth = 0; azimuth < azimuths; ++azimuth) {
      tilts.push_back(tiltTo(2 * kPi * azimuth / azimuths, node.height));
      weights.push_back(node.weight / azimuths);
    }
  }
  return {std::move(tilts), std::move(weights), azimuths};
}

RotationGrid RotationGrid::ofBins(std::vector<Rotation> bins) {
  std::vector<double> weights(bins.size(), 1.0 / countOf(bins));
  return {std::move(bins), std::move(weights), 1};
}

RotationGrid RotationGrid::planar(int twists) {
  return {{Rotation::Identity()}, {1.0}, twists};
}

}  // namespace fourtran

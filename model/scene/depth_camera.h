#pragma once

#include "model/base/random.h"
#include "model/scene/scene.h"

namespace fourtran {

/// A colour and depth camera, rendered on the CPU so that it needs no display.
struct DepthCamera {
  struct PixelNoise {
    double depth;
    Color tint;
  };

  /// Looks along its +z.
  Pose pose = Pose::Identity();
  int columns = 160;
  int rows = 160;
  double fieldOfViewRadians = radians(50);
  /// If it is set, the rays are parallel and this many metres apart. Otherwise they meet at a pinhole.
  std::optional<double> pitch;
  double depthNoiseMetres = 0.001;
  double colorNoise = 0.02;

  /// For every pixel, so that moving one object leaves the noise on the others as it was.
  std::vector<PixelNoise> drawNoise(Random random) const;
  /// One point for each pixel that sees a triangle or the support plane inside the scene's lattice.
  Cloud capture(const Scene& scene, std::span<const PixelNoise> noise) const;
};

/// Four cameras that cover `lattice`: in front, over each shoulder, and overhead.
std::vector<DepthCamera> camerasAround(const Lattice& lattice);

/// One whose pixels are those of a height map of `lattice`.
DepthCamera cameraAbove(const Lattice& lattice);

}  // namespace fourtran

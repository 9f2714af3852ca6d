#include "model/scene/scene.h"

#include <algorithm>
#include <atomic>

#include "model/base/error.h"
#include "model/base/parallel.h"
#include "model/base/random.h"
#include "model/scene/depth_camera.h"

namespace fourtran {
namespace {

struct CameraNoise {
  /// The seed, and the number of cameras and of each one's pixels.
  std::tuple<std::uint64_t, int, int> key;
  std::vector<std::vector<DepthCamera::PixelNoise>> byCamera;
};

/// Drawing it takes longer than the pictures do, and a drag asks for the same again and again.
std::shared_ptr<const CameraNoise> noiseOf(std::span<const DepthCamera> cameras, std::uint64_t seed) {
  static std::atomic<std::shared_ptr<const CameraNoise>> last;
  CameraNoise noise{{seed, countOf(cameras), cameras[0].columns * cameras[0].rows}};
  if (auto known = last.load(); known && known->key == noise.key) return known;
  noise.byCamera.resize(cameras.size());
  parallelChunks(countOf(cameras), 1,
                 [&](int index, int) { noise.byCamera[index] = cameras[index].drawNoise(Random(seed, index)); });
  auto drawn = std::make_shared<const CameraNoise>(std::move(noise));
  last = drawn;
  return drawn;
}

Cloud seenByCameras(const Scene& scene) {
  const std::vector<DepthCamera> cameras =
      scene.sensing == Sensing::TopDown ? std::vector{cameraAbove(scene.lattice)} : camerasAround(scene.lattice);
  std::vector<Cloud> views(cameras.size());
  const auto noise = noiseOf(cameras, scene.noiseSeed);
  parallelChunks(countOf(cameras), 1,
                 [&](int index, int) { views[index] = cameras[index].capture(scene, noise->byCamera[index]); });
  Cloud cloud;
  for (const Cloud& view : views) cloud.append(view);
  for (const SceneObject& object : scene.objects) {
    for (const Mesh& mesh : object.geometry->meshes()) {
      if (mesh.triangles.empty()) cloud.append(mesh.vertices, object.pose);
    }
  }
  return cloud;
}

Cloud seenWhole(const Scene& scene) {
  Cloud cloud;
  for (const SceneObject& object : scene.objects) cloud.append(object.geometry->surface(), object.pose);
  return cloud;
}

}  // namespace

Sensing sensingNamed(std::string_view name) {
  const auto* found = std::ranges::find(kSensingNames, name);
  if (found == kSensingNames.end()) throw InputError(R"("sensing" must be "cameras", "whole" or "top-down")");
  return static_cast<Sensing>(found - kSensingNames.begin());
}

Observation observe(const Scene& scene) {
  // Cameras would add a table of their own to a scene that is all recorded.
  const bool recorded = !scene.objects.empty() && std::ranges::all_of(scene.objects, &SceneObject::isCloud);
  if (scene.sensing != Sensing::Whole && !recorded) return {seenByCameras(scene), scene.lattice, scene.support};
  // Only a recorded cloud can hold points of the table. Otherwise the plane would just cut off the objects' undersides.
  return {seenWhole(scene), scene.lattice,
          std::ranges::any_of(scene.objects, &SceneObject::isCloud) ? scene.support : std::nullopt};
}

}  // namespace fourtran

#include "render/floor_layer.h"

#include "model/scene/loft.h"

namespace fourtran {
namespace {

Mesh fadingDisc(double solidRadius, const Theme& theme) {
  constexpr int kRings = 8;
  std::vector<Loop> rings;
  for (int ring = kRings; ring >= 0; --ring) rings.push_back(circle(48, solidRadius * (1 + 1.2 * ring / kRings), 0));
  rings.push_back(circle(48, 0, 0));
  Mesh disc = Loft().skin(rings, toColor(theme.floor)).mesh();
  for (int vertex = 0; vertex < disc.vertices.size(); ++vertex) {
    const auto out =
        static_cast<float>(std::clamp((disc.vertices.points[vertex].norm() / solidRadius - 1) / 1.2, 0.0, 1.0));
    disc.vertices.colors[vertex] += out * out * (3 - 2 * out) * (toColor(theme.backdrop) - toColor(theme.floor));
  }
  return disc;
}

std::vector<Point> gridLines(const Eigen::Vector2d& half) {
  constexpr double kStep = 0.1;
  std::vector<Point> ends;
  for (int axis = 0; axis < 2; ++axis) {
    const int steps = std::min(50, static_cast<int>(half[axis] / kStep));
    for (int line = -steps - 1; line <= steps + 1; ++line) {
      const Point middle = std::clamp(line * kStep, -half[axis], half[axis]) * Point::Unit(axis);
      const Point along = half[1 - axis] * Point::Unit(1 - axis);
      ends.insert(ends.end(), {middle - along, middle + along});
    }
  }
  return ends;
}

}  // namespace

Pose floorFrame(const Scene& scene) {
  const SupportPlane plane = scene.support.value_or(SupportPlane(Point::UnitZ(), scene.lattice.corner()));
  // The axis is written out, since any is right for a plane that faces down.
  const Point axis =
      plane.normal().z() > -1 + 1e-9 ? Point(Point::UnitZ().cross(plane.normal()).normalized()) : Point::UnitX();
  return poseOf(plane.projection(scene.lattice.centre),
                rotationFromVector(std::acos(std::clamp(plane.normal().z(), -1.0, 1.0)) * axis));
}

void FloorLayer::show(const Picture& picture) {
  if (const std::pair wanted{picture.scene.lattice, picture.theme}; built_ != wanted) {
    built_ = wanted;
    const Eigen::Vector2d half = picture.scene.lattice.bounds().sizes().head<2>() / 2;
    disc_.setMesh(fadingDisc(0.85 * half.norm(), picture.theme));
    grid_.setLines(gridLines(half), 1);
    grid_.setColor(toColor(picture.theme.grid));
  }
  // Under the shadows, and under the noise of a recorded table.
  const bool isScan = std::ranges::all_of(picture.scene.objects, &SceneObject::isCloud);
  disc_.setPose(floorFrame(picture.scene) * poseOf({0, 0, isScan ? -0.04 : -0.003}));
  grid_.setPose(floorFrame(picture.scene) * poseOf({0, 0, -0.001}));
  support_ = picture.showsTable() ? picture.scene.support : std::nullopt;
}

}  // namespace fourtran

#include "model/tasks/outline.h"

#include <algorithm>
#include <ranges>

#include "model/scene/lattice.h"

namespace fourtran {
namespace {

const Point& after(const Loop& outline, std::size_t corner) {
  return outline[(corner + 1) % outline.size()];
}

/// Negative outside.
double depthInside(const Loop& outline, const Point& point) {
  double nearest = INFINITY;
  double winding = 0;
  for (std::size_t corner = 0; corner < outline.size(); ++corner) {
    const Point from = outline[corner] - point;
    const Point side = after(outline, corner) - outline[corner];
    nearest = std::min(nearest, (from + std::clamp(-from.dot(side) / side.squaredNorm(), 0.0, 1.0) * side).norm());
    winding += std::atan2(from.cross(side).z(), from.dot(from + side));
  }
  return winding > kPi ? nearest : -nearest;
}

}  // namespace

Loop outlineOf(const std::vector<Eigen::Vector2d>& millimetres) {
  Loop outline;
  for (const Eigen::Vector2d& corner : millimetres) outline.emplace_back(corner.x() / 1000, corner.y() / 1000, 0);
  Point moment = Point::Zero();
  double area = 0;
  for (std::size_t corner = 0; corner < outline.size(); ++corner) {
    const double triangle = outline[corner].cross(after(outline, corner)).z();
    moment += triangle * (outline[corner] + after(outline, corner)) / 3;
    area += triangle;
  }
  return posedLoop(outline, poseOf(-moment / area));
}

Loop widened(const Loop& outline, double metres) {
  const auto outward = [&](std::size_t corner) {
    return Point((after(outline, corner) - outline[corner]).cross(Point::UnitZ()).normalized());
  };
  Loop wider;
  for (std::size_t corner = 0; corner < outline.size(); ++corner) {
    const Point before = outward((corner + outline.size() - 1) % outline.size());
    const Point next = outward(corner);
    if (before.dot(next) < -0.3 && before.cross(next).z() > 0) {
      const Point tip = outline[corner] + metres * (before + next).normalized() / 2;
      wider.insert(wider.end(), {tip + metres * before, tip + metres * next});
    } else {
      wider.emplace_back(outline[corner] + metres * (before + next) / (1 + before.dot(next)));
    }
  }
  return wider;
}

Loop posedLoop(Loop loop, const Pose& pose) {
  for (Point& corner : loop) corner = pose * corner;
  return loop;
}

Loft prism(const Loop& outline, double height, const Color& color) {
  return Loft().wall(outline, height, color).face({posedLoop(outline, poseOf({0, 0, height}))}, color);
}

Pose graspFromAbove(const Loop& outline, double height) {
  constexpr double kDeepEnough = 0.012;
  const Lattice spots{.size = {41, 41, 1}, .spacing = 0.002};
  const auto spotAt = [&](int cell) { return spots.centreOf(spots.cellOf(cell)); };
  const Point spot = spotAt(std::ranges::max(std::views::iota(0, spots.cellCount()), {}, [&](int cell) {
    return std::min(depthInside(outline, spotAt(cell)), kDeepEnough) - 0.2 * spotAt(cell).norm();
  }));
  std::vector<Point> inside;
  for (int cell = 0; cell < spots.cellCount(); ++cell) {
    if (depthInside(outline, spotAt(cell)) > 0) inside.push_back(spotAt(cell));
  }
  const int yaw = std::ranges::max(std::views::iota(0, 360), {}, [&](int tried) {
    const Point direction = turnZ(radians(tried)).col(0);
    double reach = 0;
    for (const Point& point : inside) reach += std::pow(std::max(0.0, point.dot(direction)), 3);
    return reach;
  });
  return poseOf(spot + height * Point::UnitZ(), turnZ(radians(yaw)) * pointingDown());
}

}  // namespace fourtran

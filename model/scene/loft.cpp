#include "model/scene/loft.h"

#include <set>

namespace fourtran {

Loop polarLoop(int corners, double z, const std::function<double(double)>& radiusAt) {
  Loop loop;
  for (int corner = 0; corner < corners; ++corner) {
    const double azimuth = 2 * kPi * corner / corners;
    loop.emplace_back(radiusAt(azimuth) * std::cos(azimuth), radiusAt(azimuth) * std::sin(azimuth), z);
  }
  return loop;
}

Loop circle(int corners, double radius, double z) {
  return polarLoop(corners, z, [&](double) { return radius; });
}

Loft& Loft::skin(const std::vector<Loop>& loops, const Color& color, const Pose& pose) {
  const int first = mesh_.vertices.size();
  const int corners = countOf(loops.front());
  for (const Loop& loop : loops) {
    for (const Point& point : loop) mesh_.vertices.add(pose * point, color);
  }
  const auto addTriangle = [&](int a, int b, int c) {
    mesh_.triangles.emplace_back(a, b, c);
    // A loop shrunk to a point closes the surface, and half of its triangles have no area.
    if (mesh_.areaOf(countOf(mesh_.triangles) - 1) < 1e-12) mesh_.triangles.pop_back();
  };
  for (int row = first; row + corners < mesh_.vertices.size(); row += corners) {
    for (int corner = 0; corner < corners; ++corner) {
      const int here = row + corner;
      const int next = row + (corner + 1) % corners;
      addTriangle(here, next, next + corners);
      addTriangle(here, next + corners, here + corners);
    }
  }
  return *this;
}

Loft& Loft::revolve(const std::vector<Eigen::Vector2d>& profile, const Color& color, const Pose& pose) {
  const double widest = std::ranges::max(profile, {}, [](const Eigen::Vector2d& point) { return point.x(); }).x();
  std::vector<Loop> loops;
  loops.reserve(profile.size());
  for (const Eigen::Vector2d& point : profile) loops.push_back(circle(widest > 0.015 ? 40 : 16, point.x(), point.y()));
  return skin(loops, color, pose);
}

Loft& Loft::tube(const std::vector<Point>& path, double radius, const Color& color) {
  std::vector<Loop> loops;
  for (int index = 0; index < countOf(path); ++index) {
    const Point along = path[std::min(index + 1, countOf(path) - 1)] - path[std::max(index - 1, 0)];
    const Pose section = poseOf(path[index], turnY(std::atan2(along.x(), along.z())));
    for (Point& point : loops.emplace_back(circle(12, radius, 0))) point = section * point;
  }
  return skin(loops, color);
}

Loft& Loft::box(const Point& low, const Point& high, const Color& color, const Pose& pose) {
  const auto rim = [&](double z) {
    return Loop{{low.x(), low.y(), z}, {high.x(), low.y(), z}, {high.x(), high.y(), z}, {low.x(), high.y(), z}};
  };
  const auto middle = [&](double z) { return Loop(4, Point((low.x() + high.x()) / 2, (low.y() + high.y()) / 2, z)); };
  return skin({middle(low.z()), rim(low.z()), rim(high.z()), middle(high.z())}, color, pose);
}

Loft& Loft::face(const std::vector<Loop>& outlines, const Color& color) {
  std::set<double> cuts;
  std::vector<std::pair<Point, Point>> edges;
  for (const Loop& outline : outlines) {
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
      cuts.insert(outline[corner].x());
      auto& [from, to] = edges.emplace_back(outline[corner], outline[(corner + 1) % outline.size()]);
      if (from.x() > to.x()) std::swap(from, to);
    }
  }
  // Between two corners' x, the face is trapezoids.
  for (auto right = std::next(cuts.begin()), left = cuts.begin(); right != cuts.end(); left = right++) {
    std::vector<std::array<Point, 2>> sides;
    for (const auto& [from, to] : edges) {
      const auto at = [&](double x) { return Point(from + (to - from) * (x - from.x()) / (to.x() - from.x())); };
      if (from.x() <= *left && to.x() >= *right) sides.push_back({at(*left), at(*right)});
    }
    std::ranges::sort(sides, {}, [](const std::array<Point, 2>& side) { return side[0].y() + side[1].y(); });
    for (std::size_t side = 0; side + 1 < sides.size(); side += 2) {
      const Loop rim{sides[side][0], sides[side][1], sides[side + 1][1], sides[side + 1][0]};
      skin({rim, Loop(4, rim.front())}, color);
    }
  }
  return *this;
}

Loft& Loft::wall(const Loop& outline, double to, const Color& color) {
  Loop other = outline;
  for (Point& corner : other) corner.z() = to;
  return skin({outline, other}, color);
}

}  // namespace fourtran

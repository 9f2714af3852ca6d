#include "model/scene/workspace.h"

#include <Eigen/Eigenvalues>
#include <format>

#include "model/base/random.h"
#include "model/base/statistics.h"

namespace fourtran {
namespace {

constexpr double kOnPlaneMetres = 0.004;

std::vector<Point> pointsOn(const SupportPlane& plane, Points points, double band) {
  std::vector<Point> on;
  std::ranges::copy_if(points, std::back_inserter(on),
                       [&](const Point& point) { return plane.absDistance(point) < band; });
  return on;
}

/// A plane through noisy points.
struct Slab {
  SupportPlane plane;
  /// Nearly all of its points are this near the plane.
  double halfThickness = kOnPlaneMetres;
  /// The deviation of its points across its shorter side.
  double breadth = 0;
  /// Takes a point to where it lies over the slab, in deviations from its middle along its two sides.
  Eigen::Matrix<double, 2, 4> toFootprint = Eigen::Matrix<double, 2, 4>::Zero();
};

/// Refits the plane to the points near it, and widens the band until it takes in their noise.
Slab settle(const SupportPlane& guess, Points points) {
  constexpr double kThickestMetres = 0.02;
  Slab slab{guess};
  for (int round = 0; round < 8; ++round) {
    const std::vector<Point> on = pointsOn(slab.plane, points, slab.halfThickness);
    const auto inliers = Eigen::Matrix3Xd::Map(on.front().data(), 3, countOf(on));
    const Point mean = inliers.rowwise().mean();
    const Eigen::Matrix3Xd centred = inliers.colwise() - mean;
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> spread(
        Eigen::Matrix3d(centred * centred.transpose() / countOf(on)));
    const Eigen::Array3d deviations = spread.eigenvalues().array().max(0).sqrt();
    slab = {SupportPlane(spread.eigenvectors().col(0), mean),
            std::clamp(3.5 * deviations[0], kOnPlaneMetres, kThickestMetres), deviations[1]};
    const Eigen::Matrix<double, 2, 3> sides = deviations.tail<2>().max(1e-9).inverse().matrix().asDiagonal() *
                                              spread.eigenvectors().rightCols<2>().transpose();
    slab.toFootprint << sides, -sides * mean;
  }
  return slab;
}

/// A table is a plane that holds a fifth of the points, is wider than an object, and has most of what stands over it on
/// one side. The room around it does not count: most of that may lie lower.
std::optional<SupportPlane> findTable(Points points, Random& random) {
  SupportPlane best(Point::UnitZ(), 0);
  std::size_t most = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::array<Point, 3> corners;
    for (Point& corner : corners) corner = points[random.below(countOf(points))];
    const Point normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if (normal.norm() < 1e-4) continue;
    const SupportPlane candidate(normal.normalized(), corners[0]);
    if (const std::size_t count = pointsOn(candidate, points, kOnPlaneMetres).size(); count > most) {
      best = candidate;
      most = count;
    }
  }
  if (5 * most < points.size()) return {};
  const Slab slab = settle(best, points);
  const auto countBeyond = [&](double side) {
    return std::ranges::count_if(points, [&](const Point& point) {
      const double height = side * slab.plane.signedDistance(point);
      return height > 2 * slab.halfThickness && height < 0.5 && (slab.toFootprint * point.homogeneous()).norm() < 2;
    });
  };
  const auto above = countBeyond(1);
  const auto below = countBeyond(-1);
  if (slab.breadth < 0.06 || 2 * std::min(above, below) > std::max(above, below)) return {};
  const bool facesUp = above == below ? slab.plane.normal().z() >= 0 : above > below;
  const Point up = facesUp ? Point(slab.plane.normal()) : Point(-slab.plane.normal());
  // A noisy table is raised until all of it counts as support.
  return SupportPlane(up, slab.plane.projection(Point::Zero()) + (slab.halfThickness - kOnPlaneMetres) * up);
}

std::vector<Point> sampleOf(Points points, Random& random) {
  std::vector<Point> sample(4000);
  for (Point& point : sample) point = points[random.below(countOf(points))];
  return sample;
}

Point quantileOf(Points sample, double fraction) {
  return Point::NullaryExpr([&](Eigen::Index axis) {
    std::vector<double> values;
    std::ranges::transform(sample, std::back_inserter(values), [&](const Point& point) { return point[axis]; });
    return quantile(values, fraction);
  });
}

/// A few stray points do not stretch it.
Eigen::AlignedBox3d mainBounds(Points sample) {
  return {quantileOf(sample, 0.001), quantileOf(sample, 0.999)};
}

}  // namespace

Eigen::Vector3d mainExtent(Points points) {
  Random random(0);
  return mainBounds(sampleOf(points, random)).sizes();
}

bool isOversized(const Eigen::Vector3d& size) {
  return size.maxCoeff() > kLongestSide * Lattice::standard().spacing;
}

Workspace fitWorkspace(Points points, const std::optional<Eigen::AlignedBox3d>& region, const Pose& pose) {
  std::vector<Point> inside;
  if (region)
    std::ranges::copy_if(points, std::back_inserter(inside),
                         [&](const Point& point) { return region->contains(point); });
  Random random(0);
  std::vector<Point> sample = sampleOf(inside.empty() ? points : inside, random);
  for (Point& point : sample) point = pose * point;
  Workspace workspace{Lattice::standard(), findTable(sample, random)};
  Lattice& lattice = workspace.lattice;
  const double longest = kLongestSide * lattice.spacing;
  const Eigen::AlignedBox3d bounds = mainBounds(sample);
  const Point middle = quantileOf(sample, 0.5);
  for (int axis = 0; axis < 3; ++axis) {
    const double extent = std::min(bounds.sizes()[axis], longest);
    const double low = std::max(bounds.min()[axis], std::min(middle[axis] - longest / 2, bounds.max()[axis] - longest));
    // Room above the objects, to place one in.
    const double wanted = extent + (axis == 2 ? 0.15 : 0.04);
    lattice.size[axis] =
        std::clamp(2 * static_cast<int>(std::ceil(wanted / 2 / lattice.spacing)), lattice.size[axis], kLongestSide);
    lattice.centre[axis] = axis == 2 ? low + (lattice.size.z() / 2.0 - 2) * lattice.spacing : low + extent / 2;
  }
  return workspace;
}

Lattice grownFor(Lattice lattice, const Eigen::Vector3d& size) {
  constexpr double kRoomMetres = 0.04;
  const Eigen::Array3d wanted = ((size.array() + kRoomMetres) / lattice.spacing).min(kLongestSide);
  const Cell more = 2 * ((wanted - lattice.size.cast<double>().array()).max(0) / 2).cast<int>();
  lattice.size += more;
  lattice.centre.z() += more.z() * lattice.spacing / 2;
  return lattice;
}

Lattice asWorkspace(const Lattice& lattice) {
  return lattice.withSpacing(lattice.spacing * std::max(1.0, 1.0 * lattice.size.maxCoeff() / kLongestSide));
}

Pose freePlaceFor(const Eigen::AlignedBox3d& own, const Scene& scene) {
  constexpr double kGap = 0.08;
  constexpr double kStep = 0.01;
  const Eigen::AlignedBox3d workspace = scene.lattice.bounds();
  const Eigen::Vector2d half = own.sizes().head<2>() / 2;
  const Eigen::Vector2i steps = ((workspace.sizes().head<2>() / 2 - half).cwiseMax(0) / kStep).cast<int>();

  Eigen::Vector2d best = workspace.center().head<2>();
  std::pair bestRank{-1.0, 0.0};
  for (int x = -steps.x(); x <= steps.x(); ++x) {
    for (int y = -steps.y(); y <= steps.y(); ++y) {
      const Eigen::Vector2d spot = workspace.center().head<2>() + kStep * Eigen::Vector2d(x, y);
      double clearance = kGap;
      for (const SceneObject& other : scene.objects) {
        const Eigen::AlignedBox3d taken = other.worldBounds();
        const Eigen::AlignedBox2d footprint(taken.min().head<2>(), taken.max().head<2>());
        clearance = std::min(clearance, footprint.exteriorDistance(Eigen::AlignedBox2d(spot - half, spot + half)));
      }
      if (const std::pair rank{clearance, -std::hypot(x, y)}; rank > bestRank) {
        bestRank = rank;
        best = spot;
      }
    }
  }
  Point foot(best.x(), best.y(), workspace.min().z());
  if (scene.support) foot = scene.support->projection(foot);
  return poseOf(foot - Point(own.center().x(), own.center().y(), own.min().z()));
}

std::string strayObjectNote(const Scene& scene) {
  for (const SceneObject& object : scene.objects) {
    const bool outside = !scene.lattice.bounds().contains(object.centre());
    const bool sunk = scene.support && !object.isCloud() && scene.support->signedDistance(object.centre()) < 0;
    if (outside || sunk) {
      return std::format("“{}” is {}, so the policy may see little or none of it.", object.name,
                         outside ? "outside the workspace" : "under the table");
    }
  }
  return {};
}

std::string misfitNote(const Scene& scene, const Lattice& grid, const Point& pick) {
  if (scene.lattice.bounds().exteriorDistance(pick) > 1) {
    return std::format("The pick is {:.3g} m from the workspace. Is the policy's answer in metres?",
                       scene.lattice.bounds().exteriorDistance(pick));
  }
  int seen = 0;
  int missed = 0;
  for (const SceneObject& object : scene.objects) {
    const std::vector<Point>& surface = object.geometry->surface().points;
    for (std::size_t index = 0; index < surface.size(); index += 1 + surface.size() / 500) {
      const Point point = object.pose * surface[index];
      if (!scene.lattice.bounds().contains(point) || (scene.support && scene.support->signedDistance(point) < 0.01))
        continue;
      ++seen;
      missed += static_cast<int>(grid.depthOf(point) < 0);
    }
  }
  if (2 * missed <= seen) return {};
  return std::format("{}% of the objects' points lie outside the field's grid. Check its centre, voxel size and axes.",
                     100 * missed / seen);
}

}  // namespace fourtran

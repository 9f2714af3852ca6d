#include "model/train/example.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <format>
#include <numeric>
#include <utility>

#include "model/base/error.h"
#include "model/base/random.h"
#include "model/base/statistics.h"
#include "model/scene/voxels.h"

namespace fourtran {
namespace {

/// Pieces this much farther from the placed object than the nearest one are its target too.
constexpr double kContactMetres = 0.012;

double distanceBetween(Points points, const Point& point) {
  double least = INFINITY;
  for (const Point& other : points) least = std::min(least, (other - point).squaredNorm());
  return std::sqrt(least);
}

/// For each voxel, the number of its piece. Piece 0 is the one nearest `first`.
std::vector<int> pieceNumbers(const Voxels& voxels, const Point& first) {
  std::vector<int> numbers(voxels.size());
  std::vector<int> left(voxels.size());
  std::iota(left.begin(), left.end(), 0);
  for (int number = 0; !left.empty(); ++number) {
    const std::vector<Point> points = gather(voxels.centroids, left);
    const double reach = number == 0 ? kLongestReach : 2 * kLongestReach;
    for (const int index :
         connectedPiece(points, number == 0 ? first : points.front(), 2 * voxels.lattice.spacing, reach)) {
      numbers[std::exchange(left[index], -1)] = number;
    }
    std::erase(left, -1);
  }
  return numbers;
}

std::vector<Piece> piecesOf(const Observation& view, const Point& grasp, const RotationGroup& group, double voxelSize) {
  // Dense enough to hide what is behind, and few enough to go through at every step.
  constexpr double kMostPerVoxel = 60;
  const Lattice lattice = view.lattice().withSpacing(voxelSize);
  Voxels voxels = voxelise(view, group.isPlanar() ? lattice.flatAt(0) : lattice);
  for (Point& centroid : voxels.centroids) centroid = group.shiftPart(centroid);
  const Point first = group.shiftPart(grasp);
  if (distanceBetween(voxels.centroids, first) > 0.1) {
    throw InputError("has no point within 0.1 m of its pick; points and poses must be in metres, in one frame");
  }
  const std::vector<int> numbers = pieceNumbers(voxels, first);
  std::vector<int> voxelOfCell(voxels.lattice.cellCount(), -1);
  for (int voxel = 0; voxel < voxels.size(); ++voxel) voxelOfCell[voxels.cells[voxel]] = voxel;

  std::vector<Cloud> clouds(std::ranges::max(numbers) + 1);
  const Cloud seen = view.foreground();
  Random random(0);
  for (int index = 0; index < seen.size(); ++index) {
    const int voxel = voxelOfCell[voxels.lattice.indexOf(voxels.lattice.nearestCell(seen.points[index]))];
    if (voxel >= 0 && random.chance(kMostPerVoxel / voxels.pointCounts[voxel])) {
      clouds[numbers[voxel]].add(seen.points[index], seen.colors[index]);
    }
  }
  std::vector<Piece> pieces;
  for (Cloud& cloud : clouds) {
    if (cloud.size() > 0) pieces.push_back(Piece::of(std::move(cloud), voxelSize));
  }
  return pieces;
}

/// From the distance to the nearest neighbour, which is about 0.6 of it.
double spacingOf(Points points) {
  std::vector<double> nearest;
  for (std::size_t index = 0; index < points.size(); index += 1 + points.size() / 50) {
    nearest.push_back(std::min(distanceBetween(points.first(index), points[index]),
                               distanceBetween(points.subspan(index + 1), points[index])));
  }
  return median(nearest) / 0.6;
}

/// The least radius about `centre` within which the points spread in two directions: by 18 mm, or nearly as much as
/// they ever do.
double radiusOfBreadth(std::vector<Point> points, const Point& centre) {
  const auto distance = [&](const Point& point) { return (point - centre).norm(); };
  std::ranges::sort(points, {}, distance);
  std::vector<double> breadths(points.size());
  for (int last = 2; last < countOf(points); ++last) {
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> spread(covarianceOf(std::span(points).first(last + 1)));
    breadths[last] = std::sqrt(std::max(0.0, spread.eigenvalues()[1]));
  }
  const double enough = std::min(0.018, 0.8 * std::ranges::max(breadths));
  return distance(
      points[std::ranges::find_if(breadths, [&](double breadth) { return breadth >= enough; }) - breadths.begin()]);
}

DividedView divide(const Observation& view, const DemonstratedStep& step, const RotationGroup& group,
                   double voxelSize) {
  std::vector<Piece> pieces = piecesOf(view, step.pick.translation(), group, voxelSize);
  if (pieces.size() < 2) {
    throw InputError("shows nothing to place on: all that is above the table is joined to what is picked");
  }
  DividedView divided{.held = std::move(pieces.front())};
  const Pose motion = step.place * step.pick.inverse();
  std::vector<double> gaps(pieces.size(), INFINITY);
  for (int piece = 1; piece < countOf(pieces); ++piece) {
    for (const Point& point : divided.held.outline) {
      gaps[piece] = std::min(gaps[piece], distanceBetween(pieces[piece].outline, motion * point));
    }
  }
  const double nearest = std::ranges::min(gaps);
  if (nearest > kLongestReach) {
    throw InputError(
        "places its object more than 0.3 m from anything; points and poses must be in metres, in one frame");
  }
  Cloud target;
  for (int piece = 1; piece < countOf(pieces); ++piece) {
    if (gaps[piece] < nearest + kContactMetres) {
      target.append(pieces[piece].cloud);
    } else {
      divided.others.push_back(std::move(pieces[piece]));
    }
  }
  divided.target = Piece::of(std::move(target), voxelSize);
  return divided;
}

DemonstratedStep inThePlane(DemonstratedStep step, double pixelSize) {
  const SupportPlane first = tableOf(step.views.front());
  for (Pose* pose : {&step.pick, &step.place}) {
    const Rotation down = RotationGroup::so2().nearestTo(pose->linear() * pointingDown()) * pointingDown();
    if (const double lean = radiansBetween(down, pose->linear()); lean > radians(10)) {
      throw InputError(std::format("has a gripper that leans by {:.0f}°, and a planar policy's points straight down",
                                   degrees(lean)));
    }
    pose->linear() = down;
    pose->translation().z() = first.signedDistance(pose->translation());
  }
  for (Observation& view : step.views) {
    const SupportPlane table = tableOf(view);
    Cloud cloud = seenFromAbove(view.foreground(), pixelSize);
    for (Point& point : cloud.points) point.z() = table.signedDistance(point);
    Lattice lattice = view.lattice();
    lattice.centre.z() = table.signedDistance(lattice.centre);
    view = {std::move(cloud), lattice, SupportPlane(Point::UnitZ(), 0)};
  }
  return step;
}

}  // namespace

Piece Piece::of(Cloud cloud, double voxelSize) {
  const Lattice lattice = Lattice::around(cloud.points, 2 * voxelSize);
  return {cloud, voxelise({cloud, lattice}, lattice).centroids, spacingOf(cloud.points)};
}

Color Piece::meanColor() const {
  return std::accumulate(cloud.colors.begin(), cloud.colors.end(), Color(Color::Zero())) / cloud.size();
}

void Example::expectPick(const Pose& later) {
  for (DividedView& view : views) {
    for (Piece& other : view.others) {
      other.pickedLater |= std::ranges::any_of(other.cloud.points, [&](const Point& point) {
        return (point - later.translation()).head<2>().norm() < 0.005;
      });
    }
  }
}

Example Example::of(const DemonstratedStep& given, const Architecture& architecture) {
  const RotationGroup& group = *architecture.group;
  const DemonstratedStep step = group.isPlanar() ? inThePlane(given, architecture.voxelSize) : given;
  Example example{step.pick, step.place};
  for (const Observation& view : step.views)
    example.views.push_back(divide(view, step, group, architecture.link() / 2));

  if (const auto& support = step.views.front().support()) example.up = support->normal();
  const Piece& held = example.views.front().held;
  const Piece& target = example.views.front().target;
  const Point centre = centroidOf(held.outline);
  example.centre = centroidOf(example.views.back().held.cloud.points);
  std::vector<double> gaps;
  for (const Point& point : held.outline) {
    example.extentFromGrasp = std::max(example.extentFromGrasp, (point - step.pick.translation()).norm());
    example.extentFromCentre = std::max(example.extentFromCentre, (point - centre).norm());
    gaps.push_back(distanceBetween(target.outline, step.place * step.pick.inverse() * point));
  }
  const double nearest = std::ranges::min(gaps);
  std::vector<Point> touching;
  for (int index = 0; index < countOf(gaps); ++index) {
    if (gaps[index] < nearest + kContactMetres) touching.push_back(held.outline[index]);
  }
  example.contact = centroidOf(touching);
  example.extentOfTarget = radiusOfBreadth(target.outline, step.place * step.pick.inverse() * centre);
  example.anchor = Anchor::of(example.views.back().target.cloud, step.place * step.pick.inverse() * centre);
  return example;
}

}  // namespace fourtran

#include "model/train/clutter.h"

#include <algorithm>

#include "model/train/augment.h"

namespace fourtran {
namespace {

constexpr int kSolids = 24;
/// A smaller piece is sensor noise.
constexpr int kFewestOutlinePoints = 8;

/// A superellipsoid: anything from a ball through a cylinder to a box, and from a slab to a rod.
Cloud plainSolid(Random& random) {
  const Eigen::Array3d radii = Eigen::Array3d::NullaryExpr([&] { return 0.01 * std::pow(5, random.uniform()); });
  const double around = random.chance(0.5) ? 2 : 12;
  const double along = random.chance(0.25) ? 2 : 12;
  Cloud cloud;
  const int count = static_cast<int>(6e6 * std::pow(radii.mean(), 2));
  for (int index = 0; index < count; ++index) {
    const Eigen::Array3d ray = random.normalVector();
    const double across = std::pow(ray.head<2>().abs().pow(around).sum(), along / around);
    cloud.add(radii * ray / std::pow(across + std::pow(std::abs(ray.z()), along), 1 / along), Color::Constant(0.5F));
  }
  return cloud;
}

/// Stood on the table.
Cloud topOf(const Cloud& solid, double pixelSize) {
  Cloud stood;
  stood.append(solid, poseOf(-std::ranges::min(solid.points, {}, [](const Point& point) { return point.z(); }).z() *
                             Point::UnitZ()));
  return seenFromAbove(stood, pixelSize);
}

bool isAsLarge(const Piece& a, const Piece& b) {
  return std::abs(std::log(1.0 * countOf(a.outline) / countOf(b.outline))) < 0.4;
}

/// How far `moving` must go along `direction` to be `gap` from all of `fixed` for good.
double slideToClear(Points moving, Points fixed, const Point& direction, double gap) {
  double slide = 0;
  for (const Point& from : moving) {
    for (const Point& to : fixed) {
      const double along = (to - from).dot(direction);
      const double spare = gap * gap - ((to - from).squaredNorm() - along * along);
      if (spare > 0) slide = std::max(slide, along + std::sqrt(spare));
    }
  }
  return slide;
}

}  // namespace

void retint(Cloud& cloud, const Color& color) {
  auto colors = Eigen::Matrix3Xf::Map(cloud.colors.front().data(), 3, cloud.size());
  const Color shift = color - colors.rowwise().mean();
  colors = (colors.colwise() + shift).cwiseMax(0).cwiseMin(1);
}

Clutter::Clutter(std::span<const Example> examples, const Architecture& architecture) : architecture_(architecture) {
  for (const Example& example : examples) {
    const DividedView& first = example.views.front();
    takenColors_.insert(takenColors_.end(), {first.held.meanColor(), first.target.meanColor()});
    pieceColors_.push_back(first.held.meanColor());
    for (const DividedView& view : example.views) {
      for (const Piece& other : view.others) {
        if (countOf(other.outline) < kFewestOutlinePoints) continue;
        seen_.push_back(&other);
        pieceColors_.push_back(other.meanColor());
        hasLookAlike_ |= !other.pickedLater && isAsLarge(other, view.held);
      }
    }
  }
  Random random(0);
  for (int solid = 0; solid < kSolids; ++solid) {
    const Cloud cloud = plainSolid(random);
    solids_.push_back(Piece::of(architecture.group->isPlanar() ? topOf(cloud, architecture.voxelSize) : cloud,
                                architecture.link() / 2));
  }
}

bool Clutter::hasPieceLike(const Anchor& anchor) const {
  return std::ranges::any_of(pieceColors_, [&](const Color& color) { return anchor.has(color); });
}

Color Clutter::freeColor(Random& random) const {
  Color color = random.color();
  const auto isTaken = [&](const Color& taken) { return (taken - color).norm() < 0.25; };
  // Many demonstrations may leave no colour free.
  for (int tried = 0; tried < 20 && std::ranges::any_of(takenColors_, isTaken); ++tried) color = random.color();
  return color;
}

Cloud Clutter::beside(const DividedView& own, Phase phase, Points neighbour, Points taken, Random& layout,
                      Random& sensing) const {
  // What was passed over in this very scene, though it is like the picked piece, is the hardest to tell from it.
  std::vector<const Piece*> alike;
  for (const Piece& other : own.others) {
    if (isAsLarge(other, own.held)) alike.push_back(&other);
  }
  const std::vector<const Piece*>& pool = !alike.empty() && layout.chance(0.5) ? alike : seen_;
  const bool plain = pool.empty() || (&pool == &seen_ && layout.chance(0.25));
  const Piece& piece = plain ? solids_[layout.below(kSolids)] : *pool[layout.below(countOf(pool))];
  if (piece.pickedLater && phase == Phase::Pick) return {};
  const Ball part{piece.outline[layout.below(countOf(piece.outline))], 0.12};
  Cloud cloud = resensed(inside(piece.cloud, {&part, 1}), piece.spacing, architecture_, sensing);
  if (cloud.size() == 0) return cloud;
  // Or the colour alone would do to find the object, and anything else of that colour would be taken for it.
  if (!hasLookAlike_ && !isAsLarge(piece, own.held) && sensing.chance(0.2)) {
    retint(cloud, own.held.meanColor());
  } else if (plain || sensing.chance(0.4)) {
    retint(cloud, freeColor(sensing));
  }

  const RotationGroup& group = *architecture_.group;
  const Rotation turn = group.randomRotation(layout);
  Pose motion = poseOf(group.shiftPart(neighbour[layout.below(countOf(neighbour))]), turn) *
                poseOf(-group.shiftPart(part.centre));
  std::vector<Point> outline;
  for (const Point& point : piece.outline) {
    if (part.holds(point)) outline.push_back(group.shiftPart(motion * point));
  }
  const Point direction = group.shiftPart(layout.normalVector()).normalized();
  std::vector<Point> fixed(taken.size());
  std::ranges::transform(taken, fixed.begin(), [&](const Point& point) { return group.shiftPart(point); });
  motion.pretranslate(slideToClear(outline, fixed, direction, layout.uniform(0.032, 0.07)) * direction);
  for (Point& point : cloud.points) point = motion * point;
  return cloud;
}

}  // namespace fourtran

#pragma once

#include <memory>
#include <optional>

#include "model/scene/lattice.h"

namespace fourtran {

/// Points, each with a colour.
struct Cloud {
  std::vector<Point> points;
  std::vector<Color> colors;

  int size() const { return countOf(points); }
  void add(const Point& point, const Color& color) {
    points.push_back(point);
    colors.push_back(color);
  }
  void append(const Cloud& other, const Pose& pose = Pose::Identity());
};

/// Their mean.
Point centroidOf(Points points);
Eigen::Matrix3d covarianceOf(Points points);

/// What objects rest on. Its normal points away from the table.
using SupportPlane = Eigen::Hyperplane<double, 3>;

/// Whether `point` lies on the support plane, to within sensor noise, or under it.
inline bool liesOn(const std::optional<SupportPlane>& support, const Point& point) {
  return support && support->signedDistance(point) < 0.005;
}

std::optional<SupportPlane> movedPlane(const std::optional<SupportPlane>& plane, const Pose& motion);

/// All that a policy is given: world points with colours, the lattice to act on, and perhaps a support plane.
/// It holds no object poses, identities or masks. It is immutable, and cheap to copy.
class Observation {
 public:
  Observation(Cloud cloud, Lattice lattice, std::optional<SupportPlane> support = {});

  const Cloud& cloud() const { return *cloud_; }
  const Lattice& lattice() const { return lattice_; }
  const std::optional<SupportPlane>& support() const { return support_; }

  bool isSupport(const Point& point) const { return liesOn(support_, point); }

  /// The points that are inside the lattice and off the support plane.
  Cloud foreground() const;
  /// Points, lattice and plane, moved together.
  Observation moved(const Pose& motion) const;

 private:
  std::shared_ptr<const Cloud> cloud_;
  Lattice lattice_;
  std::optional<SupportPlane> support_;
};

}  // namespace fourtran

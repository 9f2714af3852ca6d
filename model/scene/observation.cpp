#include "model/scene/observation.h"

#include <stdexcept>

namespace fourtran {

void Cloud::append(const Cloud& other, const Pose& pose) {
  for (const Point& point : other.points) points.push_back(pose * point);
  colors.insert(colors.end(), other.colors.begin(), other.colors.end());
}

Point centroidOf(Points points) {
  return Eigen::Matrix3Xd::Map(points.front().data(), 3, countOf(points)).rowwise().mean();
}

Eigen::Matrix3d covarianceOf(Points points) {
  const Eigen::Matrix3Xd centred =
      Eigen::Matrix3Xd::Map(points.front().data(), 3, countOf(points)).colwise() - centroidOf(points);
  return centred * centred.transpose() / countOf(points);
}

Observation::Observation(Cloud cloud, Lattice lattice, std::optional<SupportPlane> support)
    : cloud_(std::make_shared<const Cloud>(std::move(cloud))),
      lattice_(std::move(lattice)),
      support_(std::move(support)) {
  if (cloud_->points.size() != cloud_->colors.size()) throw std::invalid_argument("each point needs one colour");
}

Observation Observation::moved(const Pose& motion) const {
  Cloud cloud = *cloud_;
  for (Point& point : cloud.points) point = motion * point;
  return {std::move(cloud), lattice_.moved(motion), movedPlane(support_, motion)};
}

Cloud Observation::foreground() const {
  const Eigen::AlignedBox3d workspace = lattice_.bounds();
  Cloud cloud;
  for (int index = 0; index < cloud_->size(); ++index) {
    const Point& point = cloud_->points[index];
    if (workspace.contains(point) && !isSupport(point)) cloud.add(point, cloud_->colors[index]);
  }
  return cloud;
}

std::optional<SupportPlane> movedPlane(const std::optional<SupportPlane>& plane, const Pose& motion) {
  if (!plane) return {};
  return SupportPlane(motion.linear() * plane->normal(), motion * plane->projection(Point::Zero()));
}

}  // namespace fourtran

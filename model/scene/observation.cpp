#include "model/scene/observation.h"

#include <stdexcept>

namespace fourtran {

Observation::Observation(Cloud cloud, Lattice lattice, std::optional<SupportPlane> support)
    : cloud_(std::make_shared<const Cloud>(std::move(cloud))),
      lattice_(std::move(lattice)),
      support_(std::move(support)) {
  if (cloud_->points.size() != cloud_->colors.size()) throw std::invalid_argument("each point needs one colour");
}

Observation Observation::moved(const Pose& motion) const {
  Cloud cloud = *cloud_;
  for (Point& point : cloud.points) point = motion * point;
  std::optional<SupportPlane> support;
  if (support_) support.emplace(motion.linear() * support_->normal(), motion * support_->projection(Point::Zero()));
  return {std::move(cloud), lattice_.moved(motion), support};
}

}  // namespace fourtran

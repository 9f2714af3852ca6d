#include "model/policy/trilateration.h"

#include <ATen/TensorOperators.h>

#include <Eigen/Cholesky>

#include "model/policy/tensors.h"

namespace fourtran {

Point Ranges::centreOf(const Surroundings& sites, const Point& start) const {
  constexpr int kIterations = 6;
  // Distances say nothing across a flat object, and there the start holds.
  constexpr double kPull = 0.01;
  constexpr double kSofteningMetres = 0.005;
  const Rows<float> wanted = toRows(distances.detach().unsqueeze(1));
  const Rows<float> weights = toRows(sites.areas * (-2 * logErrors.detach()).exp().unsqueeze(1));
  const double pull = kPull * weights.sum();
  Point centre = start;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Eigen::Matrix3d curvature = pull * Eigen::Matrix3d::Identity();
    Point force = pull * (start - centre);
    for (int site = 0; site < countOf(sites.positions); ++site) {
      const Point offset = sites.positions[site] - centre;
      const Point outward = offset / std::hypot(offset.norm(), kSofteningMetres);
      curvature += weights(site) * outward * outward.transpose();
      force += weights(site) * (offset.norm() - wanted(site)) * outward;
    }
    centre += curvature.ldlt().solve(force);
  }
  return centre;
}

at::Tensor Ranges::lossAt(const Surroundings& sites, const Point& centre) const {
  Eigen::VectorXf known(sites.positions.size());
  for (int site = 0; site < known.size(); ++site) {
    known[site] = static_cast<float>((sites.positions[site] - centre).norm());
  }
  return ((distances - toTensor(known).squeeze(1)).abs() * (-logErrors).exp() + logErrors).mean();
}

}  // namespace fourtran

#include "model/policy/sampled_lift.h"

#include "model/base/parallel.h"
#include "model/policy/tensors.h"

namespace fourtran {
namespace {

double quadraticBSpline(double knotsFromPeak) {
  const double distance = std::abs(knotsFromPeak);
  if (distance < 0.5) return 0.75 - distance * distance;
  return distance < 1.5 ? 0.5 * (1.5 - distance) * (1.5 - distance) : 0;
}

}  // namespace

Eigen::MatrixXd momentBasisAt(const MomentBasis& basis, const Eigen::Vector3d& offset) {
  const double rho = std::hypot(offset.norm(), basis.softening);
  const double knots = (rho - basis.softening) / basis.knotSpacing();
  Eigen::RowVectorXd shells(basis.shells);
  for (int shell = 0; shell < basis.shells; ++shell) shells[shell] = quadraticBSpline(knots - (shell - 0.5));
  return basis.group->harmonics(offset / rho, basis.degree) * shells;
}

Eigen::VectorXd correlateBySampledLift(const CorrelationField& field, Level level, const Point& position,
                                       const RotationGrid& copies) {
  const MomentBasis basis = field.basis(level);
  const Rows<double> kernel = toRows(field.kernel().of(level)).cast<double>();
  const Rows<double> features = toRows(field.features().values).cast<double>();
  Eigen::VectorXd stack = Eigen::VectorXd::Zero(copies.size());
  for (int site = 0; site < features.rows(); ++site) {
    const Eigen::Vector3d offset = field.features().sites->points[site] - position;
    if (offset.norm() >= basis.radius) continue;
    // The kernel's channels, weighted by this site's features, as one function of the offset.
    Eigen::MatrixXd weighted(kernel.rows(), basis.shells);
    for (Eigen::Index shell = 0; shell < basis.shells; ++shell) {
      weighted.col(shell) = kernel.middleCols(shell * kChannels, kChannels) * features.row(site).transpose();
    }
    parallelChunks(copies.size(), 256, [&](int begin, int end) {
      for (int copy = begin; copy < end; ++copy) {
        stack[copy] += weighted.cwiseProduct(momentBasisAt(basis, copies.rotations()[copy].transpose() * offset)).sum();
      }
    });
  }
  return field.group().analyse(stack, copies, basis.degree);
}

}  // namespace fourtran

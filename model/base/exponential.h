#pragma once

#include <Eigen/Core>

namespace fourtran {

/// exp of each value, with the processor's widest vectors. Values below -40 count as that, which keeps denormal
/// numbers, which are slow, out of later sums.
Eigen::ArrayXf flooredExp(Eigen::ArrayXf values);

}  // namespace fourtran

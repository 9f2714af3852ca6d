#pragma once

#include "model/policy/correlation.h"
#include "model/policy/encoder.h"

namespace fourtran {

/// Scores every gripper pose by correlating the encoded scene with one learned kernel.
/// Turning the scene by g maps F(x) to D(g) F(g⁻¹x).
class PickNetwork {
 public:
  static constexpr std::string_view kKernel = "pick.kernel";

  static Weights initialise(const Architecture& architecture, Random& random);
  PickNetwork(Architecture architecture, const Weights& weights);

  CorrelationField field(const Voxels& voxels, const Surroundings& scene) const;

  const Encoder& encoder() const { return encoder_; }
  const SteerableKernel& kernel() const { return kernel_; }

 private:
  Architecture architecture_;
  Encoder encoder_;
  SteerableKernel kernel_;
};

}  // namespace fourtran

#pragma once

#include "model/base/statistics.h"
#include "model/policy/correlation.h"
#include "model/policy/crop.h"
#include "model/policy/encoder.h"
#include "model/policy/trilateration.h"

namespace fourtran {

/// Scores every placement of the picked object: x is where the crop's centre goes, and R is the turn it undergoes.
/// Turning the object by g1 and the rest of the scene by g2 maps F(x) to D(g2) F(g2⁻¹x) D(g1)ᵀ.
class PlaceNetwork {
 public:
  static constexpr std::string_view kLift = "place.lift";
  static constexpr std::string_view kGripper = "place.gripper";

  static Weights initialise(const Architecture& architecture, Random& random);
  PlaceNetwork(Architecture architecture, const Weights& weights);

  /// `laps` is given the time of each step.
  CorrelationField field(const Voxels& voxels, const Surroundings& scene, const Pose& pick, Laps& laps) const;

  /// φ encodes the scene, and ψ the crop.
  const Encoder& phi() const { return phi_; }
  const Encoder& psi() const { return psi_; }
  /// Only if the architecture finds its centre.
  Ranges rangesOf(const Encoder::Output& psi) const;
  Point centreOf(const Crop& crop, const Encoder::Output& psi) const;
  /// M: the moments of ψ's features about the crop's centre, as [harmonic, shell · channel].
  at::Tensor cropMoments(const Features& crop, const Point& centre) const;
  /// The paper's lift and Fourier transform, in closed form: A_l = M_l W_l + D_l(gripper) G_l.
  SteerableKernel lift(const at::Tensor& cropMoments, const Rotation& gripper) const;

 private:
  Architecture architecture_;
  Encoder phi_;
  Encoder psi_;
  /// Reads the ranges from ψ's hidden layer; its last row is the bias.
  at::Tensor ranging_;
  /// W and G, for each level.
  LevelTensors mixing_;
  LevelTensors gripper_;
};

}  // namespace fourtran

#pragma once

#include "model/field/fourier_field.h"
#include "model/policy/architecture.h"
#include "model/policy/features.h"
#include "model/policy/fused_correlation.h"
#include "model/policy/weights.h"

namespace fourtran {

/// A kernel's coefficients A over shells times harmonics, as [harmonic, shell · channel], for each level. Turning the
/// kernel multiplies A_l by D_l, so this one array stands for the whole stack of rotated copies.
using SteerableKernel = LevelTensors;

/// Multiplies each degree's rows by its own matrix of `mixing`, which is [degree, width, width]. It commutes with
/// turning.
at::Tensor mixWithinDegrees(const RotationGroup& group, const at::Tensor& coefficients, const at::Tensor& mixing);

/// Wigner-D coefficients F_l = B_l A_lᵀ / √(2l+1) as [query, coefficient], from moments B of the kernel's degree or
/// more. In the plane, the two numbers that ⟨B_m A_mᵀ, D_m⟩ depends on.
at::Tensor correlate(const RotationGroup& group, const at::Tensor& moments, const at::Tensor& kernel);

/// What a planar action is set down on, and the points of the plane, about its x, that touch. A gripper's
/// own tip has none.
struct Landing {
  Relief relief;
  std::vector<Point> footprint;
};

/// The cross-correlation of features with every rotation of a kernel, computed wherever it is asked for.
class CorrelationField final : public FourierField {
 public:
  CorrelationField(Architecture architecture, Lattice voxels, Features features, SteerableKernel kernel,
                   Pose gripperOffset = Pose::Identity(), std::optional<Landing> landing = {});

  const RotationGroup& group() const override { return *architecture_.group; }
  /// The coarse level has one cell for each 2 x 2 x 2 voxels, or 2 x 2 pixels.
  Lattice lattice(Level level) const override;
  bool continuous() const override { return true; }
  Pose gripperOffset() const override { return gripperOffset_; }
  double heightAt(const Point& position) const override;
  double restingHeight(const Action& action) const override;
  /// Brick by brick, which is the order in which `coefficients` is fastest.
  std::vector<int> support(Level level) const override;
  /// The same kernel on a quarter of the sites: one for each coarse cell. The plane is quick enough without.
  std::unique_ptr<const ActionField> draft() const override;
  int degree(Level level) const override { return architecture_.degree(level); }
  Rows<float> coefficients(Level level, Points positions) const override;

  const Features& features() const { return features_; }
  const SteerableKernel& kernel() const { return kernel_; }
  MomentBasis basis(Level level) const { return architecture_.basis(level); }

 private:
  FusedCorrelation fusedAt(Level level) const;

  Architecture architecture_;
  Lattice voxels_;
  Features features_;
  SteerableKernel kernel_;
  /// By level.
  std::array<FusedCorrelation, 2> fused_;
  Pose gripperOffset_;
  std::optional<Landing> landing_;
};

}  // namespace fourtran

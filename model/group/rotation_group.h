#pragma once

#include <string_view>

#include "model/base/arrays.h"
#include "model/base/random.h"
#include "model/group/rotation_grid.h"

namespace fourtran {

/// The highest band limit in the plane. On SO(3) it is kMaxDegree.
constexpr int kMaxPlanarDegree = 64;

/// The rotations that an action ranges over, with the Fourier analysis of functions on them. Rotations are 3 x 3
/// matrices in either group, so search, loss and views need not know which one they have.
///
/// A function is f(R) = basis(R) · coefficients, and the basis is orthonormal under the Haar measure of total 1.
class RotationGroup {
 public:
  virtual ~RotationGroup() = default;

  /// Every rotation. The basis is √(2l+1) D_l(R), row-major.
  static const RotationGroup& so3();
  /// Turns about z. The basis is 1, then √2 sin mθ and √2 cos mθ for each m.
  static const RotationGroup& so2();
  /// From "SO(3)" or "SO(2)". Throws InputError.
  static const RotationGroup& named(std::string_view name);

  virtual std::string_view name() const = 0;
  /// The world axes (0 to 2) that an action turns about, and those that it moves along.
  virtual std::span<const int> turnAxes() const = 0;
  virtual std::span<const int> shiftAxes() const = 0;
  /// Its size when turns are measured in radians.
  virtual double volume() const = 0;

  bool isPlanar() const { return turnAxes().size() == 1; }
  /// `vector`, without the components that the group does not turn about, or move along.
  Eigen::Vector3d turnPart(const Eigen::Vector3d& vector) const;
  Eigen::Vector3d shiftPart(const Eigen::Vector3d& vector) const;
  /// Its own rotation that is nearest to `rotation`.
  virtual Rotation nearestTo(const Rotation& rotation) const = 0;

  /// The harmonics S are spherical or circular. There are this many up to `degree`, which may be -1.
  virtual int harmonicCount(int degree) const = 0;
  virtual Eigen::VectorXd harmonics(const Eigen::Vector3d& vector, int degree) const = 0;
  /// The block-diagonal D with S(R p) = D S(p).
  virtual Rows<double> harmonicTurn(const Rotation& rotation, int degree) const = 0;

  virtual int coefficientCount(int degree) const = 0;
  /// How fast a basis function varies with α and with γ in R = Rz(α) Ry(β) Rz(γ).
  struct Frequencies {
    int azimuth = 0;
    int twist = 0;
  };

  virtual std::vector<Frequencies> frequencies(int degree) const = 0;
  /// One row for each rotation.
  virtual Rows<float> basis(Rotations rotations, int degree) const = 0;
  virtual Rows<double> preciseBasis(Rotations rotations, int degree) const = 0;

  /// Equal volumes about 60° / side apart, or closer.
  virtual RotationGrid equalVolumeGrid(int side) const = 0;
  /// A quadrature that is exact for functions up to `degree`.
  virtual RotationGrid exactGrid(int degree) const = 0;

  /// The coefficients of R ↦ f(left⁻¹ R right⁻¹): a peak at R moves to left · R · right.
  Eigen::VectorXd translated(const Eigen::VectorXd& coefficients, const Rotation& left, const Rotation& right) const {
    return translatedRows(coefficients.transpose(), left, right).transpose();
  }
  /// The same, for a function in each row.
  virtual Rows<double> translatedRows(Rows<double> rows, const Rotation& left, const Rotation& right) const = 0;

  /// Those of the cube's 24 rotations that it holds, the identity first.
  std::vector<Rotation> latticeRotations() const;
  /// Uniform under the Haar measure.
  Rotation randomRotation(Random& random) const;

  /// The band limit that has `count` coefficients. Throws InputError if none has.
  int degreeOf(Eigen::Index count) const;
  /// The inverse transform: f at each rotation.
  Eigen::VectorXd synthesise(const Eigen::VectorXd& coefficients, Rotations rotations) const;
  /// The forward transform of values on `grid`. It is exact on `exactGrid(2 * degree)`.
  Eigen::VectorXd analyse(const Eigen::VectorXd& values, const RotationGrid& grid, int degree) const;
};

}  // namespace fourtran

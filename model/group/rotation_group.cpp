#include "model/group/rotation_group.h"

#include <complex>
#include <format>
#include <numbers>

#include "model/base/error.h"
#include "model/group/harmonics.h"
#include "model/group/pose.h"
#include "model/group/wigner.h"

namespace fourtran {
namespace {

constexpr std::array kAxes{0, 1, 2};
/// Rotations in one table, which at degree 12 would otherwise take hundreds of megabytes.
constexpr int kTableRows = 512;

class So3 final : public RotationGroup {
 public:
  std::string_view name() const override { return "SO(3)"; }
  std::span<const int> turnAxes() const override { return kAxes; }
  std::span<const int> shiftAxes() const override { return kAxes; }
  double volume() const override { return 8 * kPi * kPi; }
  Rotation nearestTo(const Rotation& rotation) const override { return rotation; }
  int harmonicCount(int degree) const override { return fourtran::harmonicCount(degree); }
  Eigen::VectorXd harmonics(const Eigen::Vector3d& vector, int degree) const override {
    return realHarmonics(vector, degree);
  }
  Rows<double> harmonicTurn(const Rotation& rotation, int degree) const override {
    Rows<double> matrix = Rows<double>::Zero(harmonicCount(degree), harmonicCount(degree));
    Eigen::Index start = 0;
    for (const Rows<double>& block : wignerMatrices(rotation, degree)) {
      matrix.block(start, start, block.rows(), block.cols()) = block;
      start += block.rows();
    }
    return matrix;
  }
  int coefficientCount(int degree) const override { return wignerCount(degree); }
  Rows<float> basis(Rotations rotations, int degree) const override { return wignerTable<float>(rotations, degree); }
  Rows<double> preciseBasis(Rotations rotations, int degree) const override {
    return wignerTable<double>(rotations, degree);
  }
  RotationGrid equalVolumeGrid(int side) const override { return RotationGrid::equalVolume(side); }
  RotationGrid exactGrid(int degree) const override { return RotationGrid::exactTo(degree); }

  std::vector<Frequencies> frequencies(int degree) const override {
    std::vector<Frequencies> frequencies;
    for (int l = 0; l <= degree; ++l) {
      const int side = 2 * l + 1;
      for (int entry = 0; entry < side * side; ++entry) {
        frequencies.push_back({std::abs(entry / side - l), std::abs(entry % side - l)});
      }
    }
    return frequencies;
  }

  Rows<double> translatedRows(Rows<double> rows, const Rotation& left, const Rotation& right) const override {
    const int degree = degreeOf(rows.cols());
    const auto onLeft = wignerMatrices(left, degree);
    const auto onRight = wignerMatrices(right, degree);
    for (int row = 0; row < rows.rows(); ++row) {
      for (int l = 0; l <= degree; ++l) {
        auto block = Rows<double>::Map(&rows(row, wignerOffset(l)), 2 * l + 1, 2 * l + 1);
        block = onLeft[l] * block * onRight[l];
      }
    }
    return rows;
  }
};

class So2 final : public RotationGroup {
 public:
  std::string_view name() const override { return "SO(2)"; }
  std::span<const int> turnAxes() const override { return std::span(kAxes).last(1); }
  std::span<const int> shiftAxes() const override { return std::span(kAxes).first(2); }
  double volume() const override { return 2 * kPi; }
  Rotation nearestTo(const Rotation& rotation) const override {
    return turnZ(std::atan2(rotation(1, 0) - rotation(0, 1), rotation(0, 0) + rotation(1, 1)));
  }
  int harmonicCount(int degree) const override { return std::max(0, 2 * degree + 1); }
  Eigen::VectorXd harmonics(const Eigen::Vector3d& vector, int degree) const override {
    Eigen::VectorXd values = Eigen::VectorXd::Constant(harmonicCount(degree), 1 / std::sqrt(2 * kPi));
    for (Eigen::Index m = 1; m <= degree; ++m) {
      const std::complex<double> power = std::pow(std::complex(vector.x(), vector.y()), static_cast<int>(m));
      values.segment<2>(2 * m - 1) = std::numbers::inv_sqrtpi * Eigen::Vector2d(power.imag(), power.real());
    }
    return values;
  }
  Rows<double> harmonicTurn(const Rotation& rotation, int degree) const override {
    const Rows<double> identity = Rows<double>::Identity(harmonicCount(degree), harmonicCount(degree));
    return translatedRows(identity, rotation, Rotation::Identity()).transpose();
  }
  int coefficientCount(int degree) const override { return 2 * degree + 1; }
  Rows<float> basis(Rotations rotations, int degree) const override {
    return preciseBasis(rotations, degree).cast<float>();
  }
  RotationGrid equalVolumeGrid(int side) const override { return RotationGrid::planar(18 * side); }
  RotationGrid exactGrid(int degree) const override { return RotationGrid::planar(degree + 1); }

  std::vector<Frequencies> frequencies(int degree) const override {
    std::vector<Frequencies> frequencies(coefficientCount(degree));
    for (int entry = 0; entry < countOf(frequencies); ++entry) frequencies[entry].twist = (entry + 1) / 2;
    return frequencies;
  }

  Rows<double> preciseBasis(Rotations rotations, int degree) const override {
    Rows<double> table = Rows<double>::Ones(countOf(rotations), coefficientCount(degree));
    for (int row = 0; row < table.rows(); ++row) {
      for (Eigen::Index m = 1; m <= degree; ++m) {
        const double phase = static_cast<double>(m) * angleOf(rotations[row]);
        table(row, 2 * m - 1) = std::numbers::sqrt2 * std::sin(phase);
        table(row, 2 * m) = std::numbers::sqrt2 * std::cos(phase);
      }
    }
    return table;
  }

  Rows<double> translatedRows(Rows<double> rows, const Rotation& left, const Rotation& right) const override {
    for (Eigen::Index m = 1; m <= degreeOf(rows.cols()); ++m) {
      const Eigen::Rotation2Dd phase(static_cast<double>(m) * angleOf(left * right));
      rows.middleCols<2>(2 * m - 1) *= phase.toRotationMatrix();
    }
    return rows;
  }

 private:
  static double angleOf(const Rotation& turn) { return std::atan2(turn(1, 0), turn(0, 0)); }
};

}  // namespace

const RotationGroup& RotationGroup::so3() {
  static const So3 group;
  return group;
}

const RotationGroup& RotationGroup::so2() {
  static const So2 group;
  return group;
}

const RotationGroup& RotationGroup::named(std::string_view name) {
  for (const RotationGroup* group : {&so3(), &so2()}) {
    if (group->name() == name) return *group;
  }
  throw InputError(std::format("the symmetry \"{:.40}\" is neither SO(3) nor SO(2)", name));
}

Eigen::Vector3d RotationGroup::turnPart(const Eigen::Vector3d& vector) const {
  return isPlanar() ? Eigen::Vector3d(0, 0, vector.z()) : vector;
}

Eigen::Vector3d RotationGroup::shiftPart(const Eigen::Vector3d& vector) const {
  return isPlanar() ? Eigen::Vector3d(vector.x(), vector.y(), 0) : vector;
}

std::vector<Rotation> RotationGroup::latticeRotations() const {
  std::vector<Rotation> rotations = cubeRotations();
  if (isPlanar()) std::erase_if(rotations, [](const Rotation& rotation) { return rotation(2, 2) < 1; });
  return rotations;
}

Rotation RotationGroup::randomRotation(Random& random) const {
  return isPlanar() ? turnZ(random.uniform(0, 2 * kPi)) : random.rotation();
}

int RotationGroup::degreeOf(Eigen::Index count) const {
  const int highest = isPlanar() ? kMaxPlanarDegree : kMaxDegree;
  for (int degree = 0; degree <= highest; ++degree) {
    if (coefficientCount(degree) == count) return degree;
  }
  throw InputError(std::format("no band limit up to {} on {} has {} coefficients", highest, name(), count));
}

Eigen::VectorXd RotationGroup::synthesise(const Eigen::VectorXd& coefficients, Rotations rotations) const {
  const int degree = degreeOf(coefficients.size());
  Eigen::VectorXd values(rotations.size());
  for (int start = 0; start < values.size(); start += kTableRows) {
    const int rows = std::min(kTableRows, countOf(rotations) - start);
    values.segment(start, rows) = preciseBasis(rotations.subspan(start, rows), degree) * coefficients;
  }
  return values;
}

Eigen::VectorXd RotationGroup::analyse(const Eigen::VectorXd& values, const RotationGrid& grid, int degree) const {
  Eigen::VectorXd weighted = values;
  for (int index = 0; index < grid.size(); ++index) weighted[index] *= grid.weight(index);
  Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(coefficientCount(degree));
  for (int start = 0; start < grid.size(); start += kTableRows) {
    const int rows = std::min(kTableRows, grid.size() - start);
    coefficients += preciseBasis(Rotations(grid.rotations()).subspan(start, rows), degree).transpose() *
                    weighted.segment(start, rows);
  }
  return coefficients;
}

}  // namespace fourtran

#include "model/policy/fault.h"

#include <format>
#include "model/base/error.h"
#include "model/group/wigner.h"

namespace fourtran {
namespace {

class MisreadField final : public FourierField {
 public:
  MisreadField(std::shared_ptr<const FourierField> sound, Fault fault) : sound_(std::move(sound)), fault_(fault) {}

  const RotationGroup& group() const override { return sound_->group(); }
  Lattice lattice(Level level) const override { return sound_->lattice(level); }
  bool continuous() const override { return true; }
  Pose gripperOffset() const override { return sound_->gripperOffset(); }
  double heightAt(const Point& position) const override { return sound_->heightAt(position); }
  double restingHeight(const Action& action) const override { return sound_->restingHeight(action); }
  std::vector<int> support(Level level) const override { return sound_->support(level); }
  int degree(Level level) const override { return sound_->degree(level); }

  Rows<float> coefficients(Level level, Points positions) const override {
    Rows<float> rows = sound_->coefficients(level, positions);
    if (group().isPlanar()) {
      // Either mistake is a mirror image, θ → −θ. Swapping x and y also adds a quarter turn.
      rows(Eigen::placeholders::all, Eigen::seq(1, Eigen::placeholders::last, 2)) *= -1;
      return group()
          .translatedRows(rows.cast<double>(), turnZ(fault_ == Fault::Axes ? kPi / 2 : 0), Rotation::Identity())
          .cast<float>();
    }
    if (fault_ == Fault::Axes) {
      // (−z, −y, x) is a mirror image. Its negative turns every axis alike, and is a rotation.
      const Rotation toArray{{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
      return group().translatedRows(rows.cast<double>(), toArray, Rotation::Identity()).cast<float>();
    }
    for (int row = 0; row < rows.rows(); ++row) {
      for (int l = 1; l <= degree(level); ++l) {
        Rows<float>::Map(&rows(row, wignerOffset(l)), 2 * l + 1, 2 * l + 1).transposeInPlace();
      }
    }
    return rows;
  }

 private:
  std::shared_ptr<const FourierField> sound_;
  Fault fault_;
};

}  // namespace

Fault faultNamed(std::string_view name) {
  if (name.empty()) return Fault::None;
  for (const FaultName& known : kFaults) {
    if (name == known.name) return known.fault;
  }
  throw InputError(std::format("the fault \"{}\" is none of axes, convention and world-frame", name));
}

std::string nameOf(Fault fault) {
  return fault == Fault::None ? "" : std::ranges::find(kFaults, fault, &FaultName::fault)->name;
}

std::shared_ptr<const FourierField> withFault(std::shared_ptr<const FourierField> field, Fault fault) {
  if (fault != Fault::Axes && fault != Fault::Convention) return field;
  return std::make_shared<MisreadField>(std::move(field), fault);
}

}  // namespace fourtran

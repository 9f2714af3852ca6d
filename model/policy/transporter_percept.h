#pragma once

#include <mutex>

#include "model/policy/fault.h"
#include "model/policy/pick_network.h"
#include "model/policy/place_network.h"
#include "model/policy/policy.h"

namespace fourtran {

struct TransporterNetworks {
  Architecture architecture;
  PickNetwork pick;
  PlaceNetwork place;
  Fault fault = Fault::None;
};

/// The Fourier Transporter's reading of one observation.
class TransporterPercept final : public Percept {
 public:
  /// `stopwatch` has run since the points came.
  TransporterPercept(std::shared_ptr<const TransporterNetworks> networks, Voxels voxels,
                     std::optional<SupportPlane> support, const Stopwatch& stopwatch);

  std::optional<Voxels> voxels() const override { return voxels_; }
  std::shared_ptr<const ActionField> pickField() const override;
  std::shared_ptr<const ActionField> placeField(const Pose& pick) const override;
  std::string whyNoPlace() const override { return "no target in view"; }
  std::vector<Point> heldPoints(const Pose& pick) const override;

  std::optional<double> inputMilliseconds() const override { return inputMilliseconds_; }
  std::vector<StageOutline> stages() const override;
  Stage stage(int index, const Pose& pick) const override;
  /// A hand that would be in the table. The networks never see the table, and all the sides of a cube are alike to
  /// them.
  bool avoids(const Pose& pick) const override;

 private:
  /// Of the first run alone, which is the decision's own.
  void keepTimes(const Laps& laps) const;

  std::shared_ptr<const TransporterNetworks> networks_;
  Voxels voxels_;
  std::optional<SupportPlane> support_;
  Surroundings scene_;
  double inputMilliseconds_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, double> times_;
};

}  // namespace fourtran

#pragma once

#include "model/policy/decision.h"

namespace fourtran {

/// Gives the same fields whatever it is asked.
class FixedPercept final : public Percept {
 public:
  FixedPercept(std::shared_ptr<const ActionField> pick, std::shared_ptr<const ActionField> place)
      : pick_(std::move(pick)), place_(std::move(place)) {}

  std::shared_ptr<const ActionField> pickField() const override { return pick_; }
  std::shared_ptr<const ActionField> placeField(const Pose& /*pick*/) const override { return place_; }
  std::string whyNoPlace() const override { return "none was planted"; }
  std::vector<StageOutline> stages() const override { return {}; }
  Stage stage(int /*index*/, const Pose& /*pick*/) const override { return {}; }

 private:
  std::shared_ptr<const ActionField> pick_;
  std::shared_ptr<const ActionField> place_;
};

inline Decision decideOn(std::shared_ptr<const ActionField> pick, std::shared_ptr<const ActionField> place = nullptr) {
  return decide(std::make_shared<FixedPercept>(std::move(pick), std::move(place)));
}

}  // namespace fourtran

#pragma once

#include <mutex>

#include "model/io/fields/field_arrays.h"
#include "model/io/json_fields.h"
#include "model/policy/policy.h"

namespace fourtran {

/// What a policy from outside gives for the pick or for the place.
struct OutsideAnswer {
  std::shared_ptr<const ActionField> field;
  /// Among them may be its input grid, and "stage_…" for each named stage.
  NamedArrays arrays;
  Reading reading;
  int batchEntry = 0;
  Arithmetic arithmetic;

  /// With the whole field in memory.
  static OutsideAnswer load(const FieldArrays& field, const Reading& reading, int batchEntry,
                            const std::stop_token& stop);
};

/// The percept of a saved field, an exported model or a live process.
class OutsidePercept final : public Percept {
 public:
  using Place = std::function<OutsideAnswer(const Pose& pick)>;

  /// `place` is empty if there is none, for the reason given.
  OutsidePercept(OutsideAnswer pick, Place place, std::string whyNoPlace);
  /// A recording, whose place field does not depend on the pick.
  OutsidePercept(OutsideAnswer pick, const std::optional<OutsideAnswer>& place);

  std::optional<Voxels> voxels() const override;
  std::shared_ptr<const ActionField> pickField() const override { return pick_.field; }
  std::shared_ptr<const ActionField> placeField(const Pose& pick) const override;
  std::string whyNoPlace() const override { return whyNoPlace_; }
  bool placesAfterAnyPick() const override { return !recorded_; }

  Arithmetic arithmetic() const override { return pick_.arithmetic; }
  /// The pick's stages, and those of the last place that was asked for.
  std::vector<StageOutline> stages() const override;
  Stage stage(int index, const Pose& pick) const override;

 private:
  struct Volume {
    StageOutline outline;
    StoredArray array;
    OutsideAnswer owner;
  };

  std::vector<Volume> volumes() const;

  OutsideAnswer pick_;
  Place place_;
  std::string whyNoPlace_;
  bool recorded_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<OutsideAnswer> lastPlace_;
  mutable Pose lastPick_ = Pose::Identity();
};

/// From the "resolution" of a greeting or a manifest, if it has one. Throws InputError.
std::optional<PoseGap> declaredResolution(const Json& header);

/// As the float32 N x 3 arrays that outside models are given.
Rows<float> pointRows(const Cloud& cloud);
Rows<float> colorRows(const Cloud& cloud);

}  // namespace fourtran

#include "model/outside/saved_field.h"

#include "model/field/pose_field.h"
#include "model/io/arrays/array_file.h"
#include "model/io/fields/field_keys.h"

namespace fourtran {

SavedField::SavedField(FieldFile file, Lattice workspace, const Scene& scene, const std::stop_token& stop)
    : file_(std::move(file)), workspace_(std::move(workspace)) {
  aboutFile(file_.path, [&] {
    const FieldArrays field(openArrayFile(file_.path), file_.reading, workspace_);
    batchSize_ = field.batchSize();
    placement_ = field.placement();
    if (field.group().isPlanar() && !scene.objects.empty()) {
      Scene whole = scene;
      whole.sensing = Sensing::Whole;
      relief_ =
          std::make_shared<const Relief>(pixelise(observe(whole), std::max(kPixelMetres, scene.lattice.spacing / 8)));
    }
    untaken_ = read(field.arrays(), stop);
  });
}

std::shared_ptr<const Percept> SavedField::read(const NamedArrays& arrays, const std::stop_token& stop) const {
  OutsideAnswer pick =
      OutsideAnswer::load({arrays, file_.reading, workspace_, relief_}, file_.reading, file_.step, stop);
  std::optional<OutsideAnswer> place;
  Reading reading = file_.reading;
  reading.key.clear();
  if (const auto afterPick = arrays.pose("after_pick")) {
    const std::vector<Action> pose{{afterPick->translation(), afterPick->linear()}};
    place = std::exchange(pick, {std::make_shared<PoseField>(pose, pick.field->lattice(Level::Fine))});
  } else if (const NamedArrays rest = placeArrays(arrays);
             !file_.reading.key.starts_with(kPlacePrefix) && !fieldCandidates(rest, reading).empty()) {
    place = OutsideAnswer::load({rest, reading, workspace_, relief_}, reading, file_.step, stop);
  }
  return std::make_shared<OutsidePercept>(std::move(pick), place);
}

std::shared_ptr<const Percept> SavedField::percept(const std::stop_token& stop) const {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Percept> percept = untaken_ ? std::move(untaken_) : taken_.lock();
  if (!percept) percept = aboutFile(file_.path, [&] { return read(openArrayFile(file_.path), stop); });
  taken_ = percept;
  return percept;
}

}  // namespace fourtran

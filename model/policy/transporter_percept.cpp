#include "model/policy/transporter_percept.h"

#include "model/policy/lift_stages.h"
#include "model/policy/tensors.h"
#include "model/scene/hand.h"

namespace fourtran {

TransporterPercept::TransporterPercept(std::shared_ptr<const TransporterNetworks> networks, Voxels voxels,
                                       std::optional<SupportPlane> support, const Stopwatch& stopwatch)
    : networks_(std::move(networks)),
      voxels_(std::move(voxels)),
      support_(std::move(support)),
      scene_(describeSurroundings(voxels_, *networks_->architecture.group,
                                  networks_->architecture.worldFrame || networks_->fault == Fault::WorldFrame)),
      inputMilliseconds_(stopwatch.milliseconds()) {}

void TransporterPercept::keepTimes(const Laps& laps) const {
  const std::scoped_lock lock(mutex_);
  for (const auto& [name, milliseconds] : laps.times()) times_.try_emplace(name, milliseconds);
}

std::shared_ptr<const ActionField> TransporterPercept::pickField() const {
  Laps laps;
  auto field = std::make_shared<CorrelationField>(laps.after("pick encoder", networks_->pick.field(voxels_, scene_)));
  keepTimes(laps);
  return withFault(field, networks_->fault);
}

std::shared_ptr<const ActionField> TransporterPercept::placeField(const Pose& pick) const {
  Laps laps;
  auto field = std::make_shared<CorrelationField>(networks_->place.field(voxels_, scene_, pick, laps));
  keepTimes(laps);
  // With nothing in view but the held object, there is nothing to place it on.
  return field->features().sites->points.empty() ? nullptr : withFault(field, networks_->fault);
}

std::vector<Point> TransporterPercept::heldPoints(const Pose& pick) const {
  std::vector<Point> held = cropAround(scene_, pick, networks_->architecture).held.positions;
  if (voxels_.heights.empty()) return held;
  const Relief relief(voxels_);
  for (Point& point : held) point.z() += relief.heightAt(point);
  return held;
}

bool TransporterPercept::avoids(const Pose& pick) const {
  constexpr double kClearlyUnderMetres = 0.005;
  if (!support_ || networks_->architecture.group->isPlanar()) return false;
  const Mesh hand = handMesh(openingFor(voxels_.centroids, pick));
  return std::ranges::any_of(hand.vertices.points, [&](const Point& corner) {
    return support_->signedDistance(pick * corner) < -kClearlyUnderMetres;
  });
}

std::vector<StageOutline> TransporterPercept::stages() const {
  std::vector<StageOutline> outlines{
      {"pick encoder", 0, "Invariant features at the voxels whose gate is open."},
      {"φ", 1, "Features of the scene without the crop, at the voxels whose gate is open."},
      {"crop", 2, "The connected piece under the pick: occupancy, red, green and blue, and in the plane the height."},
      {"ψ", 2, "Features of the crop, at the voxels whose gate is open."},
      {"lifted copies",
       2,
       "Eight of the turned copies of ψ. Inference takes ψ's moments, which stand for them all.",
       {},
       false},
      {"κ", 2, "The fine kernel about the crop's centre. Each turn of it is correlated with φ."}};
  const std::scoped_lock lock(mutex_);
  for (StageOutline& outline : outlines) {
    if (times_.contains(outline.name)) outline.milliseconds = times_.at(outline.name);
  }
  return outlines;
}

Stage TransporterPercept::stage(int index, const Pose& pick) const {
  const auto ofFeatures = [&](const Features& features) {
    return Stage{voxels_.lattice, features.sites->points, toRows(features.values), std::vector(kChannels, 0)};
  };
  const std::string name = stages().at(index).name;
  if (name == "pick encoder") return ofFeatures(networks_->pick.encoder().encode(scene_));
  const PlaceNetwork& place = networks_->place;
  const Crop crop = cropAround(scene_, pick, networks_->architecture);
  if (name == "φ") return ofFeatures(place.phi().encode(crop.rest));
  if (name == "crop")
    return {voxels_.lattice, crop.held.positions, toRows(crop.held.inputs), std::vector(crop.held.inputs.size(1), 0)};
  const Encoder::Output psi = place.psi().run(crop.held);
  const Features held = Encoder::featuresOf(crop.held, psi);
  const Point centre = place.centreOf(crop, psi);
  if (name == "ψ") return ofFeatures(held);
  if (name == "lifted copies") return liftedCopiesOf(ofFeatures(held), centre, *networks_->architecture.group);
  return sampledKernel(place.lift(place.cropMoments(held, centre), pick.linear()).of(Level::Fine),
                       networks_->architecture.basis(Level::Fine), centre, voxels_.lattice.spacing);
}

}  // namespace fourtran

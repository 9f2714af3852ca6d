#include "render/lab_layer.h"

#include "model/symmetry/probed_field.h"
#include "render/floor_layer.h"
#include "render/record_layer.h"

namespace fourtran {

Color differenceColor(double level, const Theme& theme) {
  return signedColor(0.15 + 0.85 * level, theme);
}

LabLayer::LabLayer(vtkRenderer* renderer, vtkRenderer* overlay)
    : pick_(renderer, Finish::Glowing, forkMesh()),
      place_(pick_, Finish::Glowing),
      cubes_(overlay, Finish::Glowing),
      box_(overlay, Finish::Flat) {}

void LabLayer::show(const Picture& picture) {
  const LabScene& lab = picture.lab;
  for (const auto& [prop, pose] : {std::pair{&pick_, lab.predicted[0]}, {&place_, lab.predicted[1]}}) {
    prop->setVisible(pose && picture.layers.grippers);
    prop->setPose(pose.value_or(Pose::Identity()));
    prop->setColor(toColor(picture.theme.symmetric));
  }
  box_.setVisible(lab.box.has_value());
  if (lab.box) {
    std::vector<Point> ends;
    addBoxLines(ends, *lab.box);
    box_.setLines(ends, 2);
    box_.setPose(floorFrame(picture.scene));
    box_.setColor(toColor(picture.theme.accent));
  }
  if (const std::pair wanted{lab.difference, picture.theme}; std::exchange(built_, wanted) == wanted && lab.difference)
    return;
  Mesh mesh;
  if (lab.difference) {
    for (const FieldDifference::Probe& probe : lab.difference->probes) {
      const double level = kDifferenceScale.levelOf(probe.error);
      if (level > 0)
        addCube(mesh, probe.position, lab.difference->spacing * (0.2 + 0.7 * level),
                differenceColor(level, picture.theme));
    }
  }
  cubes_.setVisible(!mesh.triangles.empty());
  if (!mesh.triangles.empty()) cubes_.setMesh(mesh);
}

}  // namespace fourtran

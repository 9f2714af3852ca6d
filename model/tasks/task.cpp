#include "model/tasks/task.h"

namespace fourtran {

std::vector<Task::Part> Task::parts() const {
  std::vector all{object, target};
  all.insert(all.end(), others.begin(), others.end());
  return all;
}

std::vector<SceneObject> looksOf(const std::string& shape, const std::vector<Color>& colors) {
  std::vector<SceneObject> looks;
  looks.reserve(colors.size());
  for (const Color& color : colors) looks.push_back({.source = BuiltInShape{shape, color}});
  return looks;
}

std::vector<Pose> graspsAlong(const std::function<Pose(double)>& family) {
  constexpr int kEachSide = 100;
  std::vector<Pose> grasps;
  for (int step = -kEachSide; step <= kEachSide; ++step)
    grasps.push_back(family(static_cast<double>(step) / kEachSide));
  return grasps;
}

}  // namespace fourtran

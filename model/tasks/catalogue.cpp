#include "model/tasks/catalogue.h"

#include <format>

#include "model/base/error.h"
#include "model/tasks/shapes.h"

namespace fourtran {
namespace {

/// From above, pinching a round wall on its -x side.
Pose wallGrasp(double radius, double height) {
  return poseOf({-radius, 0, height}, turnZ(-kPi / 2) * turnX(kPi));
}

std::vector<Color> distractorColors() {
  return {{0.88F, 0.86F, 0.80F}, {0.86F, 0.66F, 0.28F}, {0.58F, 0.48F, 0.72F},
          {0.56F, 0.64F, 0.34F}, {0.60F, 0.62F, 0.66F}, {0.84F, 0.58F, 0.56F}};
}

Color teal() {
  return {0.10F, 0.62F, 0.60F};
}

Task placeCups() {
  Task task{.name = "place-cups",
            .hint = "Drag a ring to turn the teal mug, or drag any object to move it. The policy follows.",
            .object = {"Teal mug", "mug", {teal()}, {-0.065, -0.125, 230}},
            .target = {"Mug tree", "mug-tree", {{0.72F, 0.53F, 0.34F}}, {0.053, 0.125, -70}, 0.03},
            .distractors = {{"Second mug", "mug", distractorColors(), {-0.15, 0.1, 20}},
                            {"Third mug", "mug", distractorColors(), {0.15, -0.04, 30}}},
            .preferredGrasp = wallGrasp(0.031, 0.069),
            .graspSwing = radians(40)};
  // The handle points up, and rests on the spoke. The mug may face either way.
  const Pose byHandle = poseOf({-0.0485, 0, -0.043});
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    for (const double facing : {kPi / 2, -kPi / 2}) {
      task.goals.push_back(spokeFrame(spoke) * poseOf({0.062, 0, 0}, turnZ(facing) * turnY(-kPi / 2)) * byHandle);
    }
  }
  return task;
}

Task gearInsertion() {
  return {.name = "gear-insertion",
          .hint = "Turn the teal gear and the pick follows. Turn the slot and the place follows.",
          .object = {"Teal gear", "gear", {teal()}, {-0.084, -0.1, 190}},
          .target = {"Slot", "gear-slot", {{0.42F, 0.46F, 0.53F}}, {0.077, 0.092, 155}},
          .distractors = {{"Small gear", "small-gear", distractorColors(), {-0.169, 0.063, 0}},
                          {"Block", "block", distractorColors(), {0.13, -0.11, 20}}},
          .preferredGrasp = wallGrasp(0.03, 0.033),
          .graspSwing = radians(40),
          .goals = {seatedGear()}};
}

}  // namespace

const std::vector<Task>& bundledTasks() {
  static const std::vector<Task> tasks{placeCups(), gearInsertion()};
  return tasks;
}

const Task* findTask(std::string_view name) {
  const auto found = std::ranges::find(bundledTasks(), name, &Task::name);
  return found == bundledTasks().end() ? nullptr : &*found;
}

const Task& taskNamed(std::string_view name) {
  if (const Task* task = findTask(name)) return *task;
  std::string names;
  for (const Task& task : bundledTasks()) names += (names.empty() ? "" : ", ") + task.name;
  throw InputError(std::format("there is no task called \"{}\"; the tasks are {}", name, names));
}

}  // namespace fourtran

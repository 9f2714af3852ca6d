#include "model/tasks/catalogue.h"

#include <format>

#include "model/base/error.h"
#include "model/tasks/bundled/bundled.h"
#include "model/tasks/shapes.h"

namespace fourtran {

const std::vector<Task>& bundledTasks() {
  static const std::vector<Task> tasks{placeCups(), gearInsertion(), stackBlocks(),    stackCups(),
                                       stackWine(), putPlate(),      blockInsertion(), assemblingKits()};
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

std::shared_ptr<const Geometry> makeShape(const BuiltInShape& shape) {
  ShapeMakers makers = commonShapes();
  for (const Task& task : bundledTasks()) {
    makers.insert(task.shapes.begin(), task.shapes.end());
    for (const auto& [family, make] : task.families) {
      if (!shape.name.starts_with(family + ':')) continue;
      return std::make_shared<const Geometry>(
          std::vector{make(shape.name.substr(family.size() + 1), shape.color).mesh()});
    }
  }
  const auto maker = makers.find(shape.name);
  if (maker == makers.end()) throw InputError(std::format("there is no built-in shape called \"{}\"", shape.name));
  return std::make_shared<const Geometry>(std::vector{maker->second(shape.color).mesh()});
}

}  // namespace fourtran

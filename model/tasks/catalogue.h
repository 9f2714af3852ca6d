#pragma once

#include "model/tasks/layout.h"

namespace fourtran {

/// The bundled tasks. The first is the one that the window opens on.
const std::vector<Task>& bundledTasks();

/// Null if there is none of that name.
const Task* findTask(std::string_view name);

/// Throws InputError, listing the tasks, if there is none of that name.
const Task& taskNamed(std::string_view name);

/// One of the shapes that the tasks are made of. Throws InputError if there is none of that name.
std::shared_ptr<const Geometry> makeShape(const BuiltInShape& shape);

}  // namespace fourtran

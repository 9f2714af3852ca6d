#pragma once

#include "model/tasks/task.h"

namespace fourtran {

/// The bundled tasks. The first is the one that the window opens on.
const std::vector<Task>& bundledTasks();

/// Null if there is none of that name.
const Task* findTask(std::string_view name);

/// Throws InputError, listing the tasks, if there is none of that name.
const Task& taskNamed(std::string_view name);

}  // namespace fourtran

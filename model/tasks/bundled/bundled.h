#pragma once

#include "model/tasks/task.h"

namespace fourtran {

/// Each is one file of this folder, with the shapes that are its own.
Task placeCups();
Task gearInsertion();
Task stackBlocks();
Task stackCups();
Task stackWine();
Task putPlate();
Task blockInsertion();
Task assemblingKits();

}  // namespace fourtran

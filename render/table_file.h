#pragma once

#include "model/inspect/point_table.h"
#include "model/io/files.h"

namespace fourtran {

/// By the extension: `.npz`, `.csv`, or for ParaView `.vti` if it has a grid and else `.vtp`. Throws FileError.
void writeTable(const Path& path, const PointTable& table);

}  // namespace fourtran

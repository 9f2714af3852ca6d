#pragma once

#include "model/scene/lattice.h"

namespace fourtran {

/// A number for the brick of eight cells that holds the point. A brick's cells share most of their sites.
int brickAt(const Lattice& lattice, const Point& point);

/// The cells within `reach` of a site, and those between two such in a column along z, brick by brick.
std::vector<int> cellsWithin(const Lattice& lattice, Points sites, double reach);

}  // namespace fourtran

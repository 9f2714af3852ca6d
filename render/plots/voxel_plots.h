#pragma once

#include "model/field/rotation_function.h"
#include "render/picture.h"
#include "render/plots/plot.h"

namespace fourtran {

enum class PlotKind : std::uint8_t { Map, Ball, Poles, Power, Blocks };
/// As the command line names them.
constexpr std::array kPlotNames{"map", "ball", "poles", "power", "blocks"};

/// The plots of one voxel, or of two that share their temperature.
struct VoxelPlots {
  std::vector<Spot> spots;
  double temperature = 1;
  /// One for each kind that was asked for, with a plot for each spot.
  std::vector<PlotRow> rows;

  /// It may wait for another process, and throw InputError.
  static VoxelPlots of(std::vector<Spot> spots, const Lens& lens, std::span<const PlotKind> kinds);
};

RotationFunction functionAt(const Spot& spot, const Lens& lens);

double sharedPeak(const PlotRow& row);

}  // namespace fourtran

#pragma once

#include "model/policy/decision.h"

namespace fourtran {

/// Numbers at points in the world, for other programs.
struct PointTable {
  struct Column {
    std::string name;
    /// One heading for each of its parts, as a spreadsheet has them.
    std::vector<std::string> headings;
    /// One row for each point.
    Rows<double> values;
  };

  /// The first holds the points.
  std::vector<Column> columns;
  /// Set if the points are its cells, with x running fastest.
  std::optional<Lattice> grid;
  std::vector<std::pair<std::string, Pose>> poses;

  /// Every cell of the heat, with the gripper's best orientation at the likeliest. What is not known is NaN.
  /// This and the next may wait for another process, and throw InputError.
  static PointTable ofField(const Choice& choice);
  /// Up to `count` distinct gripper poses for each phase, of which the first is the one that is taken.
  static PointTable ofPoses(const Decision& decision, int count);
  static PointTable ofCloud(const Cloud& cloud);
};

}  // namespace fourtran

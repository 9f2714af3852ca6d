#include "model/inspect/point_table.h"

#include "model/base/statistics.h"
#include "model/inspect/alternatives.h"

namespace fourtran {
namespace {

PointTable::Column unknownColumn(const std::string& name, int rows, std::vector<std::string> headings = {}) {
  if (headings.empty()) headings = {name};
  return {name, headings, Rows<double>::Constant(rows, countOf(headings), NAN)};
}

/// Positions, then the gripper's orientation as a quaternion and as the two axes that a viewer would draw.
PointTable tableOfPoses(int rows) {
  return {{unknownColumn("position", rows, {"x", "y", "z"}),
           unknownColumn("quaternion", rows, {"qx", "qy", "qz", "qw"}),
           unknownColumn("approach", rows, {"approach_x", "approach_y", "approach_z"}),
           unknownColumn("closing", rows, {"closing_x", "closing_y", "closing_z"})}};
}

void setOrientation(PointTable& table, int row, const Rotation& rotation) {
  table.columns[1].values.row(row) = Eigen::Quaterniond(rotation).coeffs();
  table.columns[2].values.row(row) = rotation.col(2);
  table.columns[3].values.row(row) = rotation.col(1);
}

/// With no cell left as a draft.
Heat completeHeat(const Choice& choice) {
  Heat heat = choice.heat;
  if (heat.drafted.empty()) return heat;
  const std::vector cells(std::from_range, std::views::iota(0, heat.lattice.cellCount()));
  heat.logProbability = logProbabilitiesOf(*choice.field, heat, cells);
  heat.normalise();
  return heat;
}

}  // namespace

PointTable PointTable::ofField(const Choice& choice) {
  constexpr int kGridSide = 8;
  constexpr int kMostOriented = 1000;
  const Heat heat = completeHeat(choice);
  const Lattice& lattice = heat.lattice;
  const auto rowOf = [&](int cell) {
    const Cell at = lattice.cellOf(cell);
    return at.x() + lattice.size.x() * (at.y() + lattice.size.y() * at.z());
  };
  PointTable table = tableOfPoses(lattice.cellCount());
  table.grid = lattice;
  Column logs = unknownColumn("log_probability", lattice.cellCount());
  for (int cell = 0; cell < lattice.cellCount(); ++cell) {
    table.columns[0].values.row(rowOf(cell)) = lattice.centreOf(lattice.cellOf(cell));
    if (heat.statusOf(cell) == Heat::Status::Known) logs.values(rowOf(cell), 0) = heat.logProbability[cell];
    if (heat.statusOf(cell) == Heat::Status::RuledOut)
      logs.values(rowOf(cell), 0) = -std::numeric_limits<double>::infinity();
  }
  table.columns.push_back(
      {"probability", {"probability"}, logs.values.unaryExpr([](double log) { return std::exp(log); })});
  table.columns.push_back(std::move(logs));

  std::vector<int> cells;
  std::vector<Point> centres;
  for (const int cell : largest(heat.logProbability, kMostOriented)) {
    if (heat.statusOf(cell) != Heat::Status::Known) continue;
    cells.push_back(cell);
    centres.push_back(lattice.centreOf(lattice.cellOf(cell)));
  }
  const ActionField& field = *choice.field;
  const std::vector<RotationSummary> summaries = field.summarise(Level::Coarse, centres, kGridSide);
  for (int index = 0; index < countOf(cells); ++index) {
    const Rotation& best = field.grid(kGridSide).rotations()[summaries[index].bestRotation];
    setOrientation(table, rowOf(cells[index]), field.gripperPose({centres[index], best}).linear());
  }
  return table;
}

PointTable PointTable::ofPoses(const Decision& decision, int count) {
  std::vector<std::tuple<Phase, int, Alternative>> actions;
  std::vector<std::pair<std::string, Pose>> taken;
  for (const Phase phase : kPhases) {
    const Choice* choice = decision.choice(phase);
    if (choice == nullptr) continue;
    taken.emplace_back(nameOf(phase), choice->gripper());
    std::vector<Alternative> all = alternativesOf(*choice, count);
    if (choice->chosen) all.insert(all.begin(), {*choice->chosen, NAN});
    for (int rank = 0; rank < countOf(all); ++rank) actions.emplace_back(phase, rank, all[rank]);
  }
  PointTable table = tableOfPoses(countOf(actions));
  table.poses = std::move(taken);
  for (const char* name : {"is_place", "rank", "nats"}) table.columns.push_back(unknownColumn(name, countOf(actions)));
  for (int row = 0; row < countOf(actions); ++row) {
    const auto& [phase, rank, action] = actions[row];
    table.columns[0].values.row(row) = action.gripper.translation();
    setOrientation(table, row, action.gripper.linear());
    table.columns[4].values(row, 0) = static_cast<int>(phase);
    table.columns[5].values(row, 0) = rank;
    table.columns[6].values(row, 0) = action.nats;
  }
  return table;
}

PointTable PointTable::ofCloud(const Cloud& cloud) {
  PointTable table{{unknownColumn("points", cloud.size(), {"x", "y", "z"}),
                    unknownColumn("colors", cloud.size(), {"red", "green", "blue"})}};
  for (int row = 0; row < cloud.size(); ++row) {
    table.columns[0].values.row(row) = cloud.points[row];
    table.columns[1].values.row(row) = cloud.colors[row].cast<double>();
  }
  return table;
}

}  // namespace fourtran

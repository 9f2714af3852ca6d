#pragma once

#include "model/policy/decision.h"

namespace fourtran {

enum class HeatMeasure : std::uint8_t {
  /// log p(cell): the joint probability, summed over rotations.
  Marginal,
  /// The logarithm of p(cell) times the highest density of p(R | cell), in multiples of uniform.
  Maximum,
  /// Of p(R | cell), in nats.
  Entropy,
};

/// The plane of cells that holds a world coordinate.
struct Slice {
  int axis = 2;
  double at = 0;

  bool operator==(const Slice&) const = default;
};

struct HeatOptions {
  HeatMeasure measure = HeatMeasure::Marginal;
  /// The likeliest cells are drawn until they hold this much.
  double mass = 0.95;
  std::optional<Slice> slice;

  bool operator==(const HeatOptions&) const = default;
};

struct CellValue {
  Point centre;
  Heat::Status status = Heat::Status::Known;
  /// If it is known.
  double value = 0;
  /// From 0 for the least of the chosen cells to 1 for the first.
  double prominence = 0;
  /// In the plane: of whatever lies on the table there.
  double height = 0;
};

/// The values at the two ends of a colour scale.
struct HeatRange {
  double low = 0;
  double high = 0;

  bool isFlat() const { return high - low < 1e-4; }
  double levelOf(double value) const { return isFlat() ? 0.5 : std::clamp((value - low) / (high - low), 0.0, 1.0); }
  HeatRange joined(const HeatRange& other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
  bool operator==(const HeatRange&) const = default;
};

/// The cells of a field's heat that are to be shown, each with one number.
struct HeatSurvey {
  static constexpr int kMostCells = 1500;

  HeatOptions options;
  double spacing = 0;
  /// None if no cell stands out.
  std::vector<CellValue> cells;
  /// What they hold together.
  double mass = 0;
  std::vector<CellValue> slice;
  std::vector<Point> notFinite;
  HeatRange range;
  bool planar = false;

  /// Those that are drawn as tiles. Null if cubes are drawn.
  const std::vector<CellValue>* tiles() const { return !slice.empty() ? &slice : planar ? &cells : nullptr; }

  /// It may wait for another process. Throws InputError, and Cancelled when stopped.
  static HeatSurvey of(const Choice& choice, const HeatOptions& options, const std::stop_token& stop = {});
};

/// The fewest cells that hold `mass`, likeliest first, and at most `most`. None if all are equally likely.
std::vector<int> cellsHolding(const Choice& choice, double mass, int most);

/// The same for those that are at least `ratio` times as likely as the first. Far below it, the order is mostly noise.
std::vector<int> cellsDownTo(const Choice& choice, double ratio, int most);

/// Where each of `logs` lies between the least of them and the greatest, from 0 to 1. A thousandth of the greatest is
/// 0.
std::vector<double> prominences(const std::vector<double>& logs);

}  // namespace fourtran

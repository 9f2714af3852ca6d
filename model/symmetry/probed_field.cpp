#include "model/symmetry/probed_field.h"

#include <set>
#include "model/base/random.h"
#include "model/base/statistics.h"
#include "model/field/binned_field.h"
#include "model/field/fourier_field.h"

namespace fourtran {
namespace {

constexpr int kSampledBins = 96;
/// A masked logit counts as this far below the background, or it would be all that a norm saw.
constexpr double kDeepestNats = 100;

std::vector<Point> voxelsAround(std::span<const Action> modes, const Lattice& lattice) {
  const Lattice block{.size = Cell::Constant(5)};
  std::set<int> cells;
  for (const Action& mode : modes) {
    for (int index = 0; index < block.cellCount(); ++index) {
      const Cell offset = block.cellOf(index) - Cell::Constant(2);
      const Cell cell = lattice.nearestCell(mode.position) + offset;
      if (offset.squaredNorm() <= 4 && lattice.contains(cell)) cells.insert(lattice.indexOf(cell));
    }
  }
  return lattice.centresOf(std::vector(cells.begin(), cells.end()));
}

double relativeNorm(double squaredError, double squaredSize) {
  return squaredError == 0 ? 0 : std::sqrt(squaredError / squaredSize);
}

/// A row that has turned to NaN is as wrong as can be.
Eigen::ArrayXd squaredErrors(const Rows<double>& difference) {
  const Eigen::ArrayXd squares = difference.rowwise().squaredNorm();
  return squares.isNaN().select(INFINITY, squares);
}

std::vector<double> errorsByDegree(const RotationGroup& group, const Rows<double>& difference,
                                   const Rows<double>& expected) {
  std::vector<double> errors;
  for (int l = 0, first = 0; first < expected.cols(); first = group.coefficientCount(l++)) {
    const int count = group.coefficientCount(l) - first;
    // A degree that holds only rounding has no error of its own.
    errors.push_back(
        relativeNorm(squaredErrors(difference.middleCols(first, count)).sum(),
                     std::max(expected.middleCols(first, count).squaredNorm(), 1e-6 * expected.squaredNorm())));
  }
  return errors;
}

bool areBinsOf(const ActionField& field, Rotations rotations) {
  const std::vector<Rotation>& bins = field.grid(1).rotations();
  return std::ranges::all_of(rotations | std::views::take(12), [&](const Rotation& rotation) {
    return radiansBetween(bins[nearestBin(bins, rotation)], rotation) < 1e-3;
  });
}

}  // namespace

ProbedField::ProbedField(const Choice& choice, std::span<const Action> modes)
    : field_(choice.field),
      probes_(voxelsAround(modes, field_->lattice(Level::Fine))),
      aroundModes_(countOf(probes_)),
      bestRotation_(choice.best().rotation) {
  const Lattice lattice = field_->lattice(Level::Fine);
  const Lattice& coarse = choice.heat.lattice;
  Random random(0);
  for (int probe = 0; probe < 128; ++probe) {
    // Most are from among the very likeliest.
    const auto rank = static_cast<int>(std::pow(random.uniform(), 2) * countOf(choice.likeliestCells));
    probes_.push_back(
        lattice.centreOf(lattice.nearestCell(coarse.centreOf(coarse.cellOf(choice.likeliestCells[rank])))));
  }
  for (int probe = 0; probe < 384; ++probe)
    probes_.push_back(lattice.centreOf(lattice.cellOf(random.below(lattice.cellCount()))));
  read();
}

ProbedField::ProbedField(std::shared_ptr<const ActionField> field, std::vector<Point> centres)
    : field_(std::move(field)), probes_(std::move(centres)), aroundModes_(countOf(probes_)) {
  read();
}

void ProbedField::read() {
  if (dynamic_cast<const FourierField*>(field_.get()) == nullptr) {
    const std::vector<Rotation>& all = field_->grid(1).rotations();
    Random random(0);
    bins_ = all.size() <= kSampledBins ? all : std::vector{all[nearestBin(all, bestRotation_)]};
    while (bins_.size() < std::min<std::size_t>(kSampledBins, all.size()))
      bins_.push_back(all[random.below(countOf(all))]);
  }
  std::vector<double> levels;
  const Rows<double> raw = bins_.empty() ? rowsOf(*field_, Level::Fine, probes_, {})
                                         : Rows<double>(field_->scores(Level::Fine, probes_, bins_).cast<double>());
  for (const double score : bins_.empty() ? Eigen::VectorXd(raw.col(0)) : Eigen::VectorXd(raw.reshaped())) {
    if (std::isfinite(score) && !isImpossible(score)) levels.push_back(score);
  }
  background_ = levels.empty() ? 0 : median(levels);
  rows_[1] = rowsOf(*field_, Level::Fine, probes_, bins_);
  if (field_->lattice(Level::Coarse) != field_->lattice(Level::Fine))
    rows_[0] = rowsOf(*field_, Level::Coarse, probes_, bins_);
}

Rows<double> ProbedField::rowsOf(const ActionField& field, Level level, Points positions, Rotations bins) const {
  if (!bins.empty()) {
    return (field.scores(level, positions, bins).cast<double>().array() - background_)
        .max<Eigen::PropagateNaN>(-kDeepestNats);
  }
  const auto* fourier = dynamic_cast<const FourierField*>(&field);
  if (fourier == nullptr || fourier->degree(level) != static_cast<const FourierField&>(*field_).degree(level)) {
    throw InputError("the policy gave another kind of field for the moved scene than for the reference");
  }
  Rows<double> rows = fourier->coefficients(level, positions).cast<double>();
  rows.col(0).array() -= background_;
  return rows;
}

bool ProbedField::isFlat() const {
  const double largest = rows_[1].array().isFinite().select(rows_[1].array().abs(), 0).maxCoeff();
  return largest <= 1e-5 * std::abs(background_) + 1e-12;
}

bool ProbedField::ignoresRotation() const {
  const auto modes = rows_[1].topRows(aroundModes_);
  const double varying =
      bins_.empty() ? modes.rightCols(modes.cols() - 1).norm() : (modes.colwise() - modes.col(0)).norm();
  return varying <= 1e-5 * modes.norm();
}

FieldLaw ProbedField::lawFor(const ActionField& moved, const Pose& motion) const {
  // A gripper's pose is (x, R) · offset, and a place field's offset changes with the pick.
  const Pose between = field_->gripperOffset() * moved.gripperOffset().inverse();
  return {motion * poseOf(bestRotation_ * between.translation()), motion.linear(), between.linear()};
}

Rows<double> ProbedField::expected(Level level, std::span<const int> probes, const FieldLaw& law) const {
  const Rows<double> rows = rows_.at(static_cast<int>(level))(probes, Eigen::placeholders::all);
  return bins_.empty() ? field_->group().translatedRows(rows, law.left, law.right) : rows;
}

FieldDifference ProbedField::differenceFrom(const ActionField& moved, const FieldLaw& law, Extent extent) const {
  const Lattice from = field_->lattice(Level::Fine);
  const Lattice to = moved.lattice(Level::Fine);
  std::vector<Rotation> bins = bins_;
  for (Rotation& bin : bins) bin = law.left * bin * law.right;
  FieldDifference difference{.spacing = to.spacing,
                             .onLattice = from.mapsOnto(to, law.positions) && (bins.empty() || areBinsOf(moved, bins))};

  std::vector<int> kept;
  std::vector<Point> positions;
  for (int probe = 0; probe < (extent == Extent::Everywhere ? countOf(probes_) : aroundModes_); ++probe) {
    const Point position = law.positions * probes_[probe];
    if (to.depthOf(position) < 0 || !rows_[1].row(probe).allFinite()) continue;
    kept.push_back(probe);
    positions.push_back(difference.onLattice && !moved.resolvesPosition() ? to.centreOf(to.nearestCell(position))
                                                                          : position);
  }
  if (kept.empty()) return difference;

  const Rows<double> wanted = expected(Level::Fine, kept, law);
  const Rows<double> off = rowsOf(moved, Level::Fine, positions, bins) - wanted;
  const Eigen::ArrayXd squares = squaredErrors(off);
  const auto atModes = std::ranges::lower_bound(kept, aroundModes_) - kept.begin();
  if (atModes > 0)
    difference.aroundModes = relativeNorm(squares.head(atModes).sum(), wanted.topRows(atModes).squaredNorm());
  const Eigen::ArrayXd sizes = rows_[1].topRows(aroundModes_).rowwise().squaredNorm();
  const double typical = sizes.isFinite().select(sizes, 0).mean();
  // With the modes outside the grid, what is left may be all background.
  const double size = std::max(wanted.squaredNorm(), typical);
  std::array<double, 2> regions{};
  for (int row = 0; row < squares.size(); ++row) {
    const int depth = std::min(from.depthOf(probes_[kept[row]], law.positions.linear()),
                               to.depthOf(positions[row], law.positions.linear()));
    difference.probes.push_back({positions[row], relativeNorm(squares[row], typical), depth});
    regions.at(static_cast<int>(depth < from.borderDepth())) += squares[row];
  }
  difference.interior = relativeNorm(regions[0], size);
  difference.border = relativeNorm(regions[1], size);
  difference.everywhere = std::hypot(difference.interior, difference.border);
  if (bins.empty()) difference.byDegree = errorsByDegree(field_->group(), off, wanted);
  if (rows_[0].size() > 0 && extent == Extent::Everywhere) {
    const Rows<double> coarse = expected(Level::Coarse, kept, law);
    const double error = squaredErrors(rowsOf(moved, Level::Coarse, positions, bins) - coarse).sum();
    difference.everywhere = std::max(difference.everywhere, relativeNorm(error, coarse.squaredNorm()));
  }
  return difference;
}

}  // namespace fourtran

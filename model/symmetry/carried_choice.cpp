#include "model/symmetry/carried_choice.h"

#include <set>
#include "model/base/statistics.h"
#include "model/field/fourier_field.h"
#include "model/field/pose_field.h"
#include "model/inspect/heat_survey.h"

namespace fourtran {
namespace {

/// What carried fields have in common. Gripper poses move by `motion`, and the offset stays.
template <class Field>
class Carried : public Field {
 public:
  Carried(std::shared_ptr<const Field> source, const Pose& motion, const ActionField& like)
      : source_(std::move(source)),
        motion_(motion),
        lattices_{like.lattice(Level::Coarse), like.lattice(Level::Fine)},
        layout_(like.layout()) {}

  const RotationGroup& group() const final { return source_->group(); }
  Lattice lattice(Level level) const final { return lattices_.at(static_cast<int>(level)); }
  ArrayLayout layout() const final { return layout_; }
  bool continuous() const final { return source_->continuous(); }
  bool resolvesPosition() const final { return source_->resolvesPosition(); }
  bool sharesRotations() const final { return source_->sharesRotations(); }
  Pose gripperOffset() const final { return source_->gripperOffset(); }
  double heightAt(const Point& position) const final { return source_->heightAt(motion_.inverse() * position); }
  double restingHeight(const Action& action) const final {
    return source_->restingHeight(
        {motion_.inverse() * action.position, motion_.linear().transpose() * action.rotation});
  }

 protected:
  std::vector<Point> back(Points positions) const {
    std::vector<Point> before(positions.begin(), positions.end());
    for (Point& position : before) position = motion_.inverse() * position;
    return before;
  }

  std::shared_ptr<const Field> source_;
  Pose motion_;

 private:
  std::array<Lattice, 2> lattices_;
  ArrayLayout layout_;
};

class CarriedCoefficients final : public Carried<FourierField> {
 public:
  using Carried::Carried;

  int degree(Level level) const override { return source_->degree(level); }

  Rows<float> coefficients(Level level, Points positions) const override {
    return group()
        .translatedRows(source_->coefficients(level, back(positions)).cast<double>(), motion_.linear(),
                        Rotation::Identity())
        .cast<float>();
  }
};

std::vector<Rotation> turnedBy(const Rotation& turn, Rotations rotations) {
  std::vector<Rotation> turned(rotations.begin(), rotations.end());
  for (Rotation& rotation : turned) rotation = turn * rotation;
  return turned;
}

class CarriedBins final : public Carried<ActionField> {
 public:
  CarriedBins(const std::shared_ptr<const ActionField>& source, const Pose& motion, const ActionField& like)
      : Carried(source, motion, like),
        bins_(RotationGrid::ofBins(turnedBy(motion.linear(), source->grid(1).rotations()))) {}

  std::string description() const override { return source_->description(); }
  const RotationGrid& grid(int /*side*/) const override { return bins_; }

  Rows<float> scores(Level level, Points positions, Rotations rotations) const override {
    return source_->scores(level, back(positions), turnedBy(motion_.linear().transpose(), rotations));
  }

  Eigen::VectorXf scoresOnGrid(Level level, const Point& position, int side) const override {
    return source_->scoresOnGrid(level, motion_.inverse() * position, side);
  }

  std::vector<RotationSummary> summarise(Level level, Points positions, int side) const override {
    return source_->summarise(level, back(positions), side);
  }

 private:
  RotationGrid bins_;
};

std::vector<Action> carriedActions(std::vector<Action> actions, const Pose& motion) {
  for (Action& action : actions) action = {motion * action.position, motion.linear() * action.rotation, action.score};
  return actions;
}

Heat carriedHeat(const Choice& reference, const Pose& motion, const ActionField& carried) {
  const Lattice& from = reference.heat.lattice;
  Heat heat{carried.lattice(Level::Coarse)};
  const Lattice& to = heat.lattice;
  const Lattice corners{.size = Cell::Constant(2)};
  std::set<int> reached;
  double mass = 0;
  for (const int cell : cellsHolding(reference, 0.9999, HeatSurvey::kMostCells)) {
    mass += std::exp(reference.heat.logProbability[cell]);
    const Point centre = motion * from.centreOf(from.cellOf(cell));
    for (int corner = 0; corner < corners.cellCount(); ++corner) {
      const Point near = centre + 0.98 * to.spacing * (corners.cellOf(corner).cast<double>().array() - 0.5).matrix();
      reached.insert(to.indexOf(to.nearestCell(near)));
    }
  }
  const std::vector<int> cells(reached.begin(), reached.end());
  const std::vector<RotationSummary> summaries = carried.summarise(Level::Coarse, to.centresOf(cells), 4);
  heat.logProbability.assign(to.cellCount(), cells.empty() ? 0 : kImpossible);
  for (int index = 0; index < countOf(cells); ++index) {
    if (std::isfinite(summaries[index].logMarginal)) heat.logProbability[cells[index]] = summaries[index].logMarginal;
  }
  heat.normalise();
  if (!cells.empty()) {
    for (const int cell : cells) heat.logProbability[cell] += static_cast<float>(std::log(mass));
    heat.logTotal -= std::log(mass);
    heat.listedAbove = std::ranges::min(gather(heat.logProbability, cells));
  }
  heat.leaders = carriedActions(reference.heat.leaders, motion);
  return heat;
}

}  // namespace

Choice carriedChoice(const Choice& reference, const Pose& motion, const ActionField& like) {
  Choice carried{.peaks = carriedActions(reference.peaks, motion)};
  if (isBarePoses(*reference.field)) {
    carried.field =
        std::make_shared<PoseField>(carriedActions(reference.heat.leaders, motion), like.lattice(Level::Fine));
  } else if (const auto fourier = std::dynamic_pointer_cast<const FourierField>(reference.field)) {
    carried.field = std::make_shared<CarriedCoefficients>(fourier, motion, like);
  } else {
    carried.field = std::make_shared<CarriedBins>(reference.field, motion, like);
  }
  std::optional<Heat> own = carried.field->ownHeat();
  carried.heat = own ? std::move(*own) : carriedHeat(reference, motion, *carried.field);
  carried.likeliestCells = largest(carried.heat.logProbability, countOf(reference.likeliestCells));
  return carried;
}

Decision predictedDecision(const Reference& reference, const Outcome& outcome, const Decision& moved) {
  const Decision& pinned = reference.decision();
  Decision predicted{moved.percept, carriedChoice(pinned.pick, outcome.g1, *moved.pick.field)};
  if (pinned.place && reference.places()) {
    predicted.place = carriedChoice(*pinned.place, outcome.g2, *(moved.place ? moved.place->field : moved.pick.field));
  }
  return predicted;
}

}  // namespace fourtran

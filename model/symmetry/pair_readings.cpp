#include "model/symmetry/pair_readings.h"

#include <format>
#include <numeric>
#include "model/base/error.h"
#include "model/base/statistics.h"
#include "model/io/fields/field_keys.h"
#include "model/io/fields/placement.h"
#include "model/io/fields/rotation_arrays.h"
#include "model/symmetry/probed_field.h"

namespace fourtran {
namespace {

/// Of each field, that are compared.
constexpr int kMostNumbers = 4'000'000;

/// The 48 ways in which an array's axes can lie along the world's, or the 8 that keep to the plane.
std::vector<Eigen::Matrix3i> axisOrders(bool planar) {
  std::vector<Eigen::Matrix3i> orders;
  for (const Rotation& rotation : cubeRotations())
    orders.insert(orders.end(), {rotation.cast<int>(), -rotation.cast<int>()});
  if (planar) std::erase_if(orders, [](const Eigen::Matrix3i& order) { return order(2, 2) != 1; });
  return orders;
}

Rotation exactTurn(const Rotation& given) {
  Rotation rotation = given.array().round();
  if (!given.isApprox(rotation, 1e-3)) {
    throw InputError(
        "the rotation is not one of the cube's 24, so it takes no voxel to a voxel. Turn the input by quarter turns, "
        "as torch.rot90 does");
  }
  if (rotation.isIdentity()) throw InputError("the rotation is the identity, under which every reading fits");
  return rotation;
}

/// One side of a pair. Its numbers are read once, and then understood in any way.
class SavedOutput {
 public:
  SavedOutput(const NamedArrays& arrays, const Reading& reading, int batchEntry)
      : arrays_(arrays), reading_(withAnyConvention(arrays, reading)) {
    reading_.axes = "x,y,z";
    reading_.voxelSize = 1;
    reading_.origin = Point::Zero();
    const FieldArrays field(arrays_, reading_, {});
    if (field.form() == FieldForm::Poses) throw InputError("it holds bare poses, which have no grid to turn");
    rows_ = field.rows(batchEntry, {});
    shape_ = field.shape();
    planar_ = field.group().isPlanar();
    if (planar_) {
      conventions_ = field.form() == FieldForm::Coefficients
                         ? std::vector<std::string>{"fourtran", "escnn"}
                         : std::vector<std::string>{"channels", "channels-clockwise"};
    } else if (field.form() != FieldForm::Coefficients) {
      conventions_ = {""};
    } else if (field.values().type.complex) {
      conventions_ = {"complex"};
    }
  }

  const std::vector<std::string>& conventions() const { return conventions_; }
  bool isPlanar() const { return planar_; }
  int width() const { return rows_->width(); }
  bool hasNaN() const { return rows_->at(voxels(kMostNumbers / width())).hasNaN(); }

  std::shared_ptr<const ActionField> readAs(const PairReading& way) const {
    Reading reading = reading_;
    reading.convention = way.convention;
    reading.axes = way.axes;
    return FieldArrays(arrays_, reading, {}).over(rows_);
  }

  /// Array indices of up to `count` voxels: half where the numbers are largest, and half spread evenly.
  std::vector<Cell> voxels(int count) const {
    const Lattice indices{.size = shape_};
    std::vector<Cell> spread;
    for (int voxel = 0; voxel < indices.cellCount(); voxel += indices.cellCount() > 200'000 ? 7 : 1)
      spread.push_back(indices.cellOf(voxel));
    if (countOf(spread) <= count) return spread;
    std::vector<float> sizes;
    for (std::span<const Cell> left = spread; !left.empty();
         left = left.subspan(std::min<std::size_t>(4096, left.size()))) {
      for (const float size :
           Eigen::VectorXf(rows_->at(left.first(std::min<std::size_t>(4096, left.size()))).rowwise().norm())) {
        sizes.push_back(std::isnan(size) ? 0 : size);
      }
    }
    std::vector<Cell> chosen = gather(spread, largest(sizes, count / 2));
    Random random(0);
    while (countOf(chosen) < count) chosen.push_back(spread[random.below(countOf(spread))]);
    return chosen;
  }

 private:
  NamedArrays arrays_;
  Reading reading_;
  std::shared_ptr<const VoxelRows> rows_;
  Cell shape_;
  bool planar_ = false;
  std::vector<std::string> conventions_{"fourtran", "escnn", "e3nn", "e3nn-irreps"};
};

void requireAlike(const SavedOutput& before, const SavedOutput& after) {
  if (before.width() != after.width() || before.conventions() != after.conventions()) {
    throw InputError(std::format("the two fields have {} and {} numbers at a voxel, so they are not from one network",
                                 before.width(), after.width()));
  }
  for (const SavedOutput* output : {&before, &after}) {
    if (output->hasNaN())
      throw InputError(std::format("the {} field holds NaN", output == &before ? "first" : "second"));
  }
}

double errorOfPair(const SavedOutput& before, const SavedOutput& after, const Rotation& rotation,
                   const PairReading& way, std::span<const Cell> voxels) {
  const auto reference = before.readAs(way);
  const auto moved = after.readAs(way);
  std::vector<Point> centres;
  for (const Cell& voxel : voxels) centres.push_back(reference->layout().centreAt(voxel));
  const ProbedField probed(reference, std::move(centres));
  if (probed.isFlat()) throw NoAction("the first field is flat, and any law holds for a flat field");
  const Pose motion =
      poseOf(moved->lattice(Level::Fine).centre, rotation) * poseOf(-reference->lattice(Level::Fine).centre);
  FieldLaw law = probed.lawFor(*moved, motion);
  // The grids' own units are unknown, so an offset's shift is of no use.
  law.positions = motion;
  const FieldDifference difference = probed.differenceFrom(*moved, law, ProbedField::Extent::Everywhere);
  return difference.onLattice && !std::isnan(difference.everywhere) ? difference.everywhere : INFINITY;
}

}  // namespace

Reading withAnyConvention(const NamedArrays& arrays, Reading reading) {
  // Both files are known to be fields, so three axes can only be a planar one's.
  if (arrays.entries().size() == 1 && arrays.entries().front().rank() == 3) reading.planar = true;
  const auto fields = fieldCandidates(arrays, reading);
  if (isSaidPlanar(arrays, reading) ||
      (fields.size() == 1 && fields.front()->rank() == 3 && !arrays.find({"position_logits"}))) {
    reading.convention = FieldArrays(arrays, reading, {}).form() == FieldForm::Coefficients ? "fourtran" : "channels";
    return reading;
  }
  // Logits have none, and naming one would make coefficients of them.
  reading.convention = findBins(arrays) == nullptr && arrays.find({"position_logits"}) == nullptr ? "fourtran" : "";
  return reading;
}

std::vector<PairReading> readingsOf(std::span<const SavedPair> pairs, double tolerance) {
  std::vector<PairReading> readings;
  for (const SavedPair& pair : pairs) {
    const Rotation rotation = exactTurn(pair.rotation);
    const SavedOutput before(pair.before, pair.readings[0], pair.batchEntry);
    const SavedOutput after(pair.after, pair.readings[1], pair.batchEntry);
    requireAlike(before, after);
    if (before.isPlanar() && rotation(2, 2) < 1)
      throw InputError("the fields are planar, so the rotation must be a turn about z");
    if (readings.empty()) {
      for (const std::string& convention : before.conventions()) {
        for (const Eigen::Matrix3i& order : axisOrders(before.isPlanar()))
          readings.push_back({convention, axesText(order)});
      }
    } else if (readings.front().convention != before.conventions().front()) {
      throw InputError("the pairs hold different kinds of field, so they are not from one network");
    }
    const std::vector<Cell> few = before.voxels(256);
    const std::vector<Cell> many = before.voxels(std::max(256, kMostNumbers / before.width()));
    for (PairReading& reading : readings) {
      if (std::isinf(reading.error)) continue;
      double error = errorOfPair(before, after, rotation, reading, few);
      if (error <= 10 * tolerance) error = errorOfPair(before, after, rotation, reading, many);
      reading.error = std::max(reading.error, error);
    }
  }
  std::ranges::stable_sort(readings, {},
                           [&](const PairReading& reading) { return std::max(reading.error, tolerance); });
  return readings;
}

}  // namespace fourtran

#include "model/io/fields/field_arrays.h"

#include <format>

#include "model/field/binned_field.h"
#include "model/field/euler_field.h"
#include "model/field/pose_field.h"
#include "model/field/stored_field.h"
#include "model/io/fields/array_rows.h"
#include "model/io/fields/field_keys.h"
#include "model/io/fields/rotation_arrays.h"

namespace fourtran {
namespace {

/// Without any batch axis, and with axes of length 1 added up to four.
Shape fourAxesOf(const StoredArray& values) {
  if (values.rank() == 1) return {values.shape[0], 1, 1, 1};
  if (values.rank() == 3) return {1, values.shape[0], values.shape[1], values.shape[2]};
  return {values.shape.end() - 4, values.shape.end()};
}

FieldForm formOf(const StoredArray& values, const NamedArrays& arrays, const Reading& reading) {
  const std::string name = leafOf(values.key);
  if (name == "poses") return FieldForm::Poses;
  if (name == "position_logits") return FieldForm::EulerHeads;
  const StoredArray* bins = findBins(arrays);
  if (name == "logits" && bins != nullptr) return FieldForm::RotationLogits;
  if (name == "logits" && reading.convention.empty() && values.rank() != 3 && !isSaidPlanar(arrays, reading)) {
    throw InputError(R"("logits" need the rotations that they score, as "rotations" of shape K x 3 x 3)");
  }
  const bool fitsBins = bins && bins->rank() > 1 && values.rank() >= 4 &&
                        (fourAxesOf(values).front() == bins->shape[0] || values.shape.back() == bins->shape[0]);
  return fitsBins && reading.convention.empty() && !arrays.find({"convention"}) ? FieldForm::RotationLogits
                                                                                : FieldForm::Coefficients;
}

/// From a planar array without a batch axis.
Array asFourAxes(Array array, bool widthLast) {
  array = array.rank() == 2 ? array.lifted() : widthLast ? array.withAxisFirst(2) : array;
  array.shape.push_back(1);
  array.strides.push_back(0);
  return array;
}

void requireLogits(const NumericArray& logits, std::string_view name) {
  if (!std::ranges::all_of(logits.values, [](double logit) { return logit < 1e30; })) {
    throw InputError(std::format("\"{}\" holds NaN or infinity", name));
  }
}

}  // namespace

FieldArrays::FieldArrays(NamedArrays arrays, Reading reading, Lattice workspace, std::shared_ptr<const Relief> relief)
    : arrays_(std::move(arrays)),
      reading_(std::move(reading)),
      workspace_(std::move(workspace)),
      relief_(std::move(relief)),
      values_(chooseField(arrays_, reading_)),
      form_(formOf(values_, arrays_, reading_)) {
  if (values_.type.complex && form_ != FieldForm::Coefficients) {
    throw InputError(std::format("{} is complex, and must be real", values_.title()));
  }
  if (form_ == FieldForm::Poses) return;
  planar_ = form_ != FieldForm::EulerHeads &&
            (values_.rank() == 3 || channelsOfRavensMap(values_.shape) > 0 || isSaidPlanar(arrays_, reading_));
  // An entry that has no shape says why when it is read.
  if (values_.rank() == 0) values_.load({});
  planar_ ? findPlanarAxes() : findAxes();
}

void FieldArrays::findPlanarAxes() {
  if (values_.rank() < 2 || values_.rank() > 4 || values_.type.complex || form_ != FieldForm::Coefficients) {
    throw InputError(std::format(
        "{} has shape {}. A planar field is real, with one axis of scores and two spatial axes, and lists no rotations",
        values_.title(), shapeText(values_.shape)));
  }
  if (batchSize() < 1 || values_.shape[0] > 100'000) throw InputError("a batch must have from 1 to 100,000 entries");
  Shape shape = values_.rank() == 2 ? Shape{1, values_.shape[0], values_.shape[1]}
                                    : Shape(values_.shape.end() - 3, values_.shape.end());
  // An image has more pixels across than it has channels.
  widthLast_ = values_.rank() > 2 && (reading_.coefficients.empty()
                                          ? shape.back() < std::min(shape[0], shape[1]) && !arrays_.find({"convention"})
                                          : reading_.coefficients == "last");
  if (widthLast_) std::rotate(shape.begin(), shape.begin() + 2, shape.end());
  if (shape[0] < 1 || shape[0] > 3600) throw InputError("a planar field must have from 1 to 3,600 numbers at a pixel");
  width_ = static_cast<int>(shape[0]);
  shape_ = spatialShape({shape[1], shape[2], 1});
  const std::string stated = statedConvention(arrays_, reading_);
  if (stated.empty() ? width_ % 2 == 0 || leafOf(values_.key) == "logits" : isChannels(conventionNamed(stated)))
    form_ = FieldForm::RotationLogits;
}

Eigen::SparseMatrix<double> FieldArrays::toBasis() const {
  return planar_ ? toPlanarBasis(convention(), degree()) : toOwnBasis(convention(), degree(), values_.type.complex);
}

void FieldArrays::findAxes() {
  if (values_.rank() != 4 && values_.rank() != 5 && values_.rank() != (form_ == FieldForm::EulerHeads ? 3 : 1)) {
    throw InputError(std::format("{} has shape {}, and needs one axis of scores and three spatial axes",
                                 values_.title(), shapeText(values_.shape)));
  }
  if (values_.rank() == 5 && (values_.shape[0] < 1 || values_.shape[0] > 100'000)) {
    throw InputError("a batch must have from 1 to 100,000 entries");
  }
  Shape shape = fourAxesOf(values_);
  std::int64_t bins = 1;
  if (form_ == FieldForm::RotationLogits) bins = countOf(readBins(*findBins(arrays_)));
  const auto fits = [&](std::int64_t count) {
    return form_ == FieldForm::Coefficients ? isCoefficientCount(count) : count == bins;
  };
  const bool first = fits(shape.front()) && reading_.coefficients != "last";
  const bool last = fits(shape.back()) && reading_.coefficients != "first";
  if (!first && !last) {
    throw InputError(
        std::format("{} has shape {}, and needs {} on its {} axis", values_.title(), shapeText(values_.shape),
                    form_ == FieldForm::Coefficients ? "1, 10, 35, 84, 165, … coefficients (band limit 16 at most)"
                                                     : std::format("{} logits", bins),
                    reading_.coefficients.empty() ? "first or last" : reading_.coefficients));
  }
  // A file that names its convention, or has the documented keys for logits, follows the documented layout.
  const bool documented = arrays_.find({"convention"}) != nullptr || leafOf(values_.key).ends_with("logits");
  widthLast_ = !first || (last && shape.front() == 1 && shape.back() > 1 && !documented);
  if (first && last && !documented && std::min(shape.front(), shape.back()) > 1) askWhichEnd(shape);
  if (widthLast_) std::rotate(shape.begin(), shape.begin() + 3, shape.end());
  width_ = static_cast<int>(shape.front());
  shape_ = spatialShape(shape);
}

void FieldArrays::askWhichEnd(const Shape& shape) const {
  const auto reading = [](std::int64_t width, const Shape& sides) {
    return std::format("{} numbers at each of {} x {} x {} voxels", width, sides[0], sides[1], sides[2]);
  };
  throw Ambiguity(
      {std::format("{} has shape {}, so either end could be its coefficients", values_.title(),
                   shapeText(values_.shape)),
       "--coefficients",
       &Reading::coefficients,
       {{"first", reading(shape.front(), {shape.begin() + 1, shape.end()})}, {"last", reading(shape.back(), shape)}}});
}

Convention FieldArrays::convention() const {
  const std::string name = statedConvention(arrays_, reading_);
  if (name.empty() && form_ == FieldForm::RotationLogits) return Convention::Channels;
  // Only one convention is complex.
  if (name.empty() && values_.type.complex) return Convention::Complex;
  if (name.empty()) throw Ambiguity(conventionQuestion(planar_));
  const Convention named = conventionNamed(name);
  if (values_.type.complex && named != Convention::Complex) {
    throw InputError(std::format("{} is complex, but the {} convention is real", values_.title(), name));
  }
  return named;
}

double FieldArrays::scoreScale() const {
  const double scale =
      reading_.scoreScale ? *reading_.scoreScale : arrays_.numbers("score_scale", 1).value_or(std::vector{1.0}).front();
  if (!(scale >= 1e-6 && scale <= 1e6)) {
    throw InputError(std::format("the score scale is {}, and must be from 1e-6 to 1e6", scale));
  }
  return scale;
}

Placement FieldArrays::placement() const {
  if (form_ == FieldForm::Poses) return {{workspace_}};
  if (form_ == FieldForm::Coefficients && convention() == Convention::Escnn && shape_ != Cell::Ones() &&
      !statedAxes(arrays_, reading_)) {
    if (planar_) {
      throw Ambiguity(
          {"the file does not say which way its rows and columns run, and escnn's own order is not a height map's",
           "--axes",
           &Reading::axes,
           {{"-y,x", "as escnn's R2Conv lays out its input and output"},
            {"y,x", "the array was rearranged to follow a height map"}}});
    }
    throw Ambiguity({"the file does not say which way its spatial axes point, and escnn's own order is not x, y, z",
                     "--axes",
                     &Reading::axes,
                     {{"-z,-y,x", "as escnn's R3Conv lays out its input and output"},
                      {"x,y,z", "the array was rearranged to follow the world's axes"}}});
  }
  return planar_ ? placePixels(shape_, arrays_, reading_, workspace_)
                 : placeVoxels(shape_, arrays_, reading_, workspace_);
}

Array FieldArrays::loadValues(int batchEntry, const std::stop_token& stop) const {
  if (batchEntry < 0 || batchEntry >= batchSize()) {
    throw InputError(std::format("there is no step {}: the batch has {}, counted from 0", batchEntry, batchSize()));
  }
  Array array = values_.load(stop);
  if (planar_) return asFourAxes(array.rank() == 4 ? array.select(0, batchEntry) : array, widthLast_);
  if (array.rank() == 1) return array.lifted().lifted().lifted().withAxisFirst(3);
  if (array.rank() == 3) return array.lifted();
  if (array.rank() == 5) array = array.select(0, batchEntry);
  return widthLast_ ? array.withAxisFirst(3) : array;
}

std::shared_ptr<const ActionField> FieldArrays::load(int batchEntry, const std::stop_token& stop) const {
  if (form_ == FieldForm::Poses) return loadPoses();
  // Any question comes before the long read.
  placement();
  return over(rows(batchEntry, stop));
}

std::shared_ptr<const VoxelRows> FieldArrays::rows(int batchEntry, const std::stop_token& stop) const {
  return std::make_shared<ArrayRows>(loadValues(batchEntry, stop));
}

std::shared_ptr<const ActionField> FieldArrays::over(std::shared_ptr<const VoxelRows> rows) const {
  VoxelArray array{
      placement().layout, std::move(rows),
      arrays_.pose("gripper_offset").value_or(poseOf(Point::Zero(), planar_ ? pointingDown() : Rotation::Identity())),
      relief_};
  const auto scale = static_cast<float>(scoreScale());
  if (form_ == FieldForm::EulerHeads) return std::make_shared<EulerField>(std::move(array), eulerHeads(), scale);
  if (form_ == FieldForm::RotationLogits && planar_) {
    std::vector<Rotation> turns = RotationGrid::planar(width_).rotations();
    if (convention() == Convention::ChannelsClockwise) std::reverse(turns.begin() + 1, turns.end());
    return std::make_shared<BinnedField>(std::move(array), std::move(turns), scale, group());
  }
  if (form_ == FieldForm::RotationLogits) {
    return std::make_shared<BinnedField>(std::move(array), readBins(*findBins(arrays_)), scale);
  }
  return std::make_shared<StoredField>(group(), std::move(array), scoreScale() * toBasis());
}

Rows<float> FieldArrays::eulerHeads() const {
  const StoredArray& entry = arrays_.at("euler_logits");
  const std::int64_t count = elementCount(entry.shape);
  // PerAct gives the three heads end to end.
  const bool fits =
      entry.rank() > 0 && count % 3 == 0 && (entry.shape.back() == count || entry.shape.back() == count / 3);
  if (!fits || count < 3 || count > 3L * EulerField::kMostBins || batchSize() > 1) {
    throw InputError(
        std::format("\"euler_logits\" has shape {}, and must be 3 x B, for one observation, with at most {} bins",
                    shapeText(entry.shape), EulerField::kMostBins));
  }
  const NumericArray heads = entry.numbers();
  requireLogits(heads, entry.key);
  return Rows<double>::Map(heads.values.data(), 3, count / 3).cwiseMax(kImpossible).cast<float>();
}

std::shared_ptr<const ActionField> FieldArrays::loadPoses() const {
  const std::vector<Pose> poses = readPoses(values_);
  const StoredArray* entry = arrays_.find({"scores"});
  const NumericArray scores = entry ? entry->numbers() : NumericArray{.values = std::vector(poses.size(), 0.0)};
  if (scores.values.size() != poses.size()) {
    throw InputError(std::format("there are {} poses but {} scores", poses.size(), scores.values.size()));
  }
  requireLogits(scores, "scores");
  const Pose offset = arrays_.pose("gripper_offset").value_or(Pose::Identity());
  const double scale = scoreScale();
  std::vector<Action> actions;
  for (const Pose& pose : poses) {
    const Pose gripper = pose * offset;
    actions.push_back({gripper.translation(), gripper.linear(),
                       std::max<double>(scale * scores.values[actions.size()], kImpossible)});
  }
  return std::make_shared<PoseField>(std::move(actions), workspace_);
}

Rows<float> FieldArrays::samplingTable(Rotations rotations) const {
  return (group().preciseBasis(rotations, degree()) * toBasis().transpose()).cast<float>();
}

Eigen::VectorXd FieldArrays::sample(int batchEntry, const Cell& index, Rotations rotations) const {
  if (form_ == FieldForm::Poses) throw InputError("it holds bare poses, which have no voxels to sample");
  if (planar_ && !std::ranges::all_of(rotations, [](const Rotation& rotation) { return rotation(2, 2) > 1 - 1e-4; })) {
    throw InputError(
        "it is planar, so every rotation must be a turn about z. The gripper's own orientation is that turn, pointed "
        "down");
  }
  if (!Lattice{.size = shape_}.contains(index)) {
    throw InputError(std::format("the voxel is outside the array's {} x {} x {}", shape_.x(), shape_.y(), shape_.z()));
  }
  if (form_ != FieldForm::Coefficients) {
    const Point centre = placement().layout.centreAt(index);
    return load(batchEntry, {})->scores(Level::Fine, {&centre, 1}, rotations).row(0).cast<double>();
  }
  const Eigen::SparseMatrix<double> change = scoreScale() * toBasis();
  const NumericArray row =
      loadValues(batchEntry, {}).select(1, index.x()).select(1, index.y()).select(1, index.z()).numbers();
  const auto stored = Eigen::VectorXd::Map(row.values.data(), std::ssize(row.values));
  if (!stored.allFinite()) throw InputError("that voxel holds NaN or infinity");
  return group().synthesise(change.transpose() * stored, rotations);
}

}  // namespace fourtran

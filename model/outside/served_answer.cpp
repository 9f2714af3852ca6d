#include "model/outside/served_answer.h"

#include "model/io/fields/array_rows.h"

namespace fourtran {
namespace {

/// The rows of a field that another process holds. Those of the leaders came with its digest.
class RemoteRows final : public VoxelRows {
 public:
  RemoteRows(const FieldArrays& field, const NamedArrays& digest, FollowUp followUp)
      : indices_{.size = field.shape()},
        width_(field.width() * field.values().type.parts()),
        followUp_(std::move(followUp)) {
    digest_.voxels = voxelsIn(digest.at("digest_voxels"));
    digest_.leaders = voxelsIn(digest.at("digest_leaders"));
    if (const StoredArray* broken = digest.find({"digest_not_finite"})) digest_.notFinite = voxelsIn(*broken);
    const std::vector<double> logs = digest.at("digest_log_probability").numbers().values;
    if (logs.size() != digest_.voxels.size() || !std::ranges::all_of(logs, [](double log) { return log < 1; })) {
      throw InputError("the reply's probabilities are malformed");
    }
    for (const double log : logs)
      digest_.logProbability.push_back(static_cast<float>(std::max<double>(log, kImpossible)));
    leaderRows_ = rowsIn(digest, countOf(digest_.leaders));
    for (int row = 0; row < leaderRows_.rows(); ++row) rowOfLeader_[digest_.leaders[row]] = row;
  }

  int width() const override { return width_; }
  const Digest* digest() const override { return &digest_; }

  Rows<float> at(std::span<const Cell> indices) const override {
    Rows<float> rows(countOf(indices), width_);
    std::vector<int> missing;
    NumericArray wanted;
    for (int row = 0; row < rows.rows(); ++row) {
      const int voxel = indices_.indexOf(indices[row]);
      if (const auto known = rowOfLeader_.find(voxel); known != rowOfLeader_.end()) {
        rows.row(row) = leaderRows_.row(known->second);
      } else {
        missing.push_back(row);
        wanted.values.push_back(voxel);
      }
    }
    if (missing.empty()) return rows;
    wanted.shape = {countOf(missing)};
    const Reply reply = followUp_({{"op", "rows"}}, {NpzMember::whole("voxels", formatNpy(wanted))});
    rows(missing, Eigen::placeholders::all) = rowsIn(reply.arrays, countOf(missing));
    return rows;
  }

 private:
  std::vector<int> voxelsIn(const StoredArray& entry) const {
    std::vector<int> voxels;
    for (const double voxel : entry.numbers().values) {
      if (!(voxel >= 0 && voxel < indices_.cellCount())) throw InputError("the reply names a voxel outside its field");
      voxels.push_back(static_cast<int>(voxel));
    }
    if (voxels.empty()) throw InputError("the reply names no voxel");
    return voxels;
  }

  Rows<float> rowsIn(const NamedArrays& arrays, int count) const {
    const NumericArray rows = arrays.at("rows").numbers();
    if (rows.shape != Shape{count, width_}) throw InputError("the reply's rows are not those that were asked for");
    return Rows<double>::Map(rows.values.data(), count, width_).cast<float>();
  }

  Lattice indices_;
  int width_;
  FollowUp followUp_;
  Digest digest_;
  Rows<float> leaderRows_;
  std::map<int, int> rowOfLeader_;
};

StoredArray heldEntry(const std::string& key, const Json& held, const FollowUp& followUp) {
  Shape shape;
  for (const Json& side : field(held, "shape")) shape.push_back(integerField({{"shape", side}}, "shape", 0, 1 << 30));
  elementCount(shape);
  const ElementType type{Number::Float, field(held, "complex") == true};
  return {key, type, shape, [=](const std::stop_token& stop) {
            const Reply reply = followUp({{"op", "array"}, {"key", key}}, {});
            const StoredArray& sent = reply.arrays.at("values");
            if (sent.shape != shape) throw InputError("the reply's array is not the one that was asked for");
            return sent.load(stop);
          }};
}

}  // namespace

OutsideAnswer readServedAnswer(const Reply& reply, const Lattice& workspace, const FollowUp& followUp) {
  NamedArrays arrays = reply.arrays;
  for (const auto& [key, held] : field(reply.header, "held").items()) arrays.set(heldEntry(key, held, followUp));
  const FieldArrays described(std::move(arrays), {}, workspace);
  if (described.form() == FieldForm::Poses) return OutsideAnswer::load(described, {}, 0, {});

  NamedArrays digest = reply.arrays;
  if (digest.find({"digest_voxels"}) == nullptr) {
    // The helper knows no Wigner-D matrices: it is sent them once, in the model's own convention.
    std::vector<NpzMember> tables;
    for (const auto& [name, side] : {std::pair{"coarse", 2}, {"fine", 4}}) {
      const Rows<float> table = described.samplingTable(RotationGrid::equalVolume(side).rotations());
      tables.push_back(NpzMember::whole(name, formatNpyFloats(table)));
    }
    digest = followUp({{"op", "digest"}}, std::move(tables)).arrays;
  }
  return {described.over(std::make_shared<RemoteRows>(described, digest, followUp)), described.arrays()};
}

}  // namespace fourtran

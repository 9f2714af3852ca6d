#pragma once

#include <memory>

#include "model/field/heat.h"
#include "model/scene/height_map.h"

namespace fourtran {

/// What the holder of a field that is too large to send has worked out about it. Voxels are in the array's C order.
struct Digest {
  /// The likeliest voxels, and the logarithm of each one's probability.
  std::vector<int> voxels;
  std::vector<float> logProbability;
  /// The voxels with the best scores, whose rows came with the digest.
  std::vector<int> leaders;
  /// Those that hold NaN or infinity.
  std::vector<int> notFinite;
};

/// A row of numbers at each voxel of an array, which may be in memory or in another process.
class VoxelRows {
 public:
  virtual ~VoxelRows() = default;

  virtual int width() const = 0;

  /// One row for each of the array's `indices`. It may block, and throw InputError.
  virtual Rows<float> at(std::span<const Cell> indices) const = 0;

  /// The array's spatial axes, from the slowest in memory to the fastest.
  virtual Cell storageOrder() const { return {0, 1, 2}; }

  /// Null if every row is at hand.
  virtual const Digest* digest() const { return nullptr; }
};

/// Rows, and where they lie in the world.
struct VoxelArray {
  ArrayLayout layout;
  std::shared_ptr<const VoxelRows> rows;
  Pose gripperOffset = Pose::Identity();
  /// Of the scene that a planar array lies on, if that is known. The gripper rests on it unless its offset has a
  /// height.
  std::shared_ptr<const Relief> relief;

  /// One row of `values` for each cell of `lattice`, in its order. Throws InputError if their numbers differ.
  static VoxelArray of(const Lattice& lattice, Rows<float> values);

  /// Logits of the voxel that holds each position. Minus infinity, which masks an action, becomes `kImpossible`.
  Rows<float> logitsAt(Points positions) const;

  /// Interpolated linearly between the voxels' centres.
  Rows<float> blendedAt(Points positions) const;

  std::vector<int> cellsInStorageOrder() const;

  /// From the rows' digest, if they have one.
  std::optional<Heat> digestedHeat(const ActionField& field) const;
};

/// What every field on an array of voxels has in common. It has one level, and its actions lie at voxels' centres.
template <class Field>
class OnVoxels : public Field {
 public:
  Lattice lattice(Level /*level*/) const final { return array_.layout.lattice; }
  ArrayLayout layout() const final { return array_.layout; }
  bool resolvesPosition() const final { return false; }
  Pose gripperOffset() const final { return array_.gripperOffset; }
  double heightAt(const Point& position) const final { return array_.relief ? array_.relief->heightNear(position) : 0; }
  double restingHeight(const Action& action) const final {
    return array_.gripperOffset.translation().z() == 0 ? heightAt(action.position) : 0;
  }
  std::vector<int> support(Level /*level*/) const final { return array_.cellsInStorageOrder(); }
  std::optional<Heat> ownHeat() const final { return array_.digestedHeat(*this); }

 protected:
  explicit OnVoxels(VoxelArray array) : array_(std::move(array)) {}
  const VoxelArray& array() const { return array_; }

 private:
  VoxelArray array_;
};

}  // namespace fourtran

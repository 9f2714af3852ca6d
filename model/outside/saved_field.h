#pragma once

#include "model/io/scene_file.h"
#include "model/outside/outside_percept.h"

namespace fourtran {

/// The fields of a file. This is not a Policy, since it is the same whatever is observed: no check can be run on it.
///
/// It keeps its numbers only until they are first taken, and then reads the file again whenever no one still holds
/// them, so an undo history does not fill the memory. Everything here throws FileError, Ambiguity or Cancelled.
class SavedField {
 public:
  /// `workspace` places a field that does not say where it is, and a planar one lies on `scene`.
  SavedField(FieldFile file, Lattice workspace, const Scene& scene, const std::stop_token& stop = {});

  const FieldFile& file() const { return file_; }
  int batchSize() const { return batchSize_; }
  const Placement& placement() const { return placement_; }

  std::shared_ptr<const Percept> percept(const std::stop_token& stop) const;

 private:
  std::shared_ptr<const Percept> read(const NamedArrays& arrays, const std::stop_token& stop) const;

  FieldFile file_;
  Lattice workspace_;
  std::shared_ptr<const Relief> relief_;
  int batchSize_ = 1;
  Placement placement_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Percept> untaken_;
  mutable std::weak_ptr<const Percept> taken_;
};

}  // namespace fourtran

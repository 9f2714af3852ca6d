#pragma once

#include "model/io/data/steps.h"
#include "model/outside/saved_field.h"

namespace fourtran {

/// What is shown of a saved field, a folder of them, or a data set: the step, and the field if it has one.
struct Recording {
  /// The file or folder. Empty if none is open.
  Path path;
  Reading reading;
  std::vector<StepSource> steps;
  int index = 0;
  std::shared_ptr<const SavedField> field;
  /// A sentence on what had to be assumed.
  std::string note;
  /// `stampOf` the path and of the shown step's file, from before they were read.
  std::size_t stamp = 0;
  std::size_t stepStamp = 0;

  const StepSource& shown() const { return steps.at(index); }

  /// Whether `object` is the shown step's observation.
  bool owns(const SceneObject& object) const;
};

/// Changes when a file is written, or the files in a folder are.
std::size_t stampOf(const Path& path);

/// These throw FileError or Ambiguity, and some Cancelled.

/// Lists the steps. It starts on `step` if that is given, on the newest of a folder of bare fields, and else on the
/// first.
Recording listRecording(const Path& path, const Reading& reading, std::optional<int> step = {});

/// Whether its step brings an observation, and so is a scene in itself.
bool bringsScene(const Recording& recording);

/// Reads the shown step: its observation into `scene`, which holds no other step's, and its field into `recording`.
void readShownStep(Recording& recording, Scene& scene, const std::stop_token& stop = {});

/// Only the field, for a scene that has its objects already.
void readShownField(Recording& recording, const Scene& scene, const Lattice& workspace,
                    const std::stop_token& stop = {});

/// As it is on disk now. It stays on its step, unless that was the last: then it moves on to the new last.
Recording relisted(const Recording& recording);

}  // namespace fourtran

#pragma once

#include "model/io/arrays/array_file.h"

namespace fourtran {

/// What an exported model says about itself. Reading it runs none of the model's code.
struct ExportManifest {
  ExportFormat format = ExportFormat::TorchScript;
  /// "cpu" or "cuda": where it was traced or compiled.
  std::string device;
  std::string symmetry;
  std::optional<PoseGap> resolution;
  /// The names of the tensors that each function returns, in order. A model that only picks has none for the place.
  std::vector<std::string> pickOutputs;
  std::vector<std::string> placeOutputs;
  /// Constants under "pick/" and "place/", the sample input under "sample/", and its outputs under "expected/".
  NamedArrays arrays;
};

/// Throws InputError, saying how to make a proper export, if the bytes are anything else.
ExportManifest readExportManifest(const ByteSource& bytes);

}  // namespace fourtran

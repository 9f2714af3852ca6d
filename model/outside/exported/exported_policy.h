#pragma once

#include "model/io/files.h"
#include "model/policy/policy.h"

namespace fourtran {

/// Runs a TorchScript or AOTInductor export through LibTorch. The file is code, and loading it runs it: its sample is
/// replayed, and must give the output that it gave in Python. `device` is "cpu", "cuda", or "auto" for the device that
/// it was made on, if that is at hand. Throws FileError.
std::shared_ptr<const Policy> loadExportedPolicy(const Path& path, const std::string& device);

}  // namespace fourtran

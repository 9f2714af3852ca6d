#pragma once

#include "model/io/arrays/named_arrays.h"
#include "model/io/arrays/zip_archive.h"

namespace fourtran {

/// Whether files of this extension hold arrays, or a model that PyTorch exported.
bool isArrayExtension(std::string_view extension);

/// Reads the headers of an `.npy`, `.npz`, `torch.save` file, pickle or safetensors file, telling them apart by their
/// first bytes. Nothing in them is ever run. Throws InputError.
NamedArrays openArrays(const ByteSource& bytes);

/// Throws FileError.
NamedArrays openArrayFile(const Path& path);

enum class ExportFormat : std::uint8_t {
  TorchScript,
  AotInductor,
  /// What `torch.export.save` writes, which LibTorch cannot run.
  Uncompiled,
};

/// Nothing unless the archive holds code.
std::optional<ExportFormat> exportFormatOf(const ZipMembers& members);

/// Whether these are a network's weights.
bool isStateDict(const NamedArrays& arrays);

/// How to get such a network into the app.
constexpr std::string_view kStateDictAdvice =
    "A state dict holds weights but not the network. Load it in Python, then either call fourtran.serve(pick) and give "
    "--serve \"python your_script.py\", or call fourtran.export(\"model.pt\", pick, ...) and open that file. See "
    "docs/your-model.md";

/// Lists its tensors, and gives the advice.
InputError stateDictError(const NamedArrays& arrays);

}  // namespace fourtran

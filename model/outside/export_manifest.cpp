#include "model/outside/export_manifest.h"

#include "model/io/json_fields.h"
#include "model/outside/outside_percept.h"

namespace fourtran {

ExportManifest readExportManifest(const ByteSource& bytes) {
  const ZipMembers members = openZip(bytes);
  const std::optional<ExportFormat> format = exportFormatOf(members);
  const ByteSource* manifest = findMember(members, "/extra/fourtran.npz");
  if (!format || format == ExportFormat::Uncompiled || manifest == nullptr) {
    throw InputError(
        std::format("{}. In Python, call fourtran.export(\"model.pt\", pick, points=..., colors=...), or connect the "
                    "model live with "
                    "fourtran.serve. See docs/your-model.md",
                    format == ExportFormat::Uncompiled
                        ? "this is a torch.export program that was not compiled, which LibTorch cannot run"
                        : "this model does not say how it takes points, what its output means, or where its grid is"));
  }
  ExportManifest read{.format = *format, .arrays = openArrays(ByteSource::of(manifest->whole()))};
  const Json header = parseJson(read.arrays.text("header").value_or("{}"));
  if (const int version = integerField(header, "version", 1, 1'000'000); version > 1) {
    throw InputError(std::format("the export has format version {}, and this release reads 1", version));
  }
  read.device = textField(header, "device");
  read.symmetry = textField(header, "symmetry");
  read.resolution = declaredResolution(header);
  read.pickOutputs = textListField(header, "pick_outputs");
  read.placeOutputs = textListField(header, "place_outputs");
  return read;
}

}  // namespace fourtran

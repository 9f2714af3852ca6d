#include "model/io/file_kind.h"

#include "model/io/arrays/array_file.h"
#include "model/io/checkpoint_file.h"
#include "model/io/data/steps.h"
#include "model/io/fields/field_keys.h"
#include "model/io/image_file.h"
#include "model/io/mesh_file.h"
#include "model/io/session_pack.h"

namespace fourtran {
namespace {

FileKind kindOfArrays(const ByteSource& bytes, const Reading& reading) {
  if (bytes.peek(0, 2) == "PK" && exportFormatOf(openZip(bytes))) return FileKind::Export;
  const NamedArrays arrays = openArrays(bytes);
  if (isCheckpoint(arrays)) return FileKind::Checkpoint;
  if (isStateDict(arrays)) return FileKind::StateDict;
  return fieldCandidates(arrays, reading).empty() ? FileKind::Geometry : FileKind::Field;
}

}  // namespace

FileKind kindOf(const Path& path, const Reading& reading) {
  if (isFolder(path)) return FileKind::Folder;
  const std::string extension = extensionOf(path);
  if (extension == ".json" || isReport(path) || isPack(path)) return FileKind::Scene;
  if (isArrayExtension(extension))
    return aboutFile(path, [&] { return kindOfArrays(ByteSource::ofFile(path), reading); });
  if (isCloudExtension(extension) || isMeshExtension(extension) || isImageExtension(extension))
    return FileKind::Geometry;
  ByteSource::ofFile(path);
  throw FileError(
      path,
      "this kind of file cannot be opened. Sessions are .json, .fourtran or a check's .html; meshes .obj, .stl, .ply, "
      ".dae, .glb, .gltf or "
      ".off; clouds .pcd, .ply, .xyz or .csv; depth images .png; and clouds, height maps, fields and "
      "models .npy, .npz, .pt, .pt2, .pkl or "
      ".safetensors");
}

}  // namespace fourtran

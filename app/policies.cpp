#include "app/policies.h"

#include <QResource>

#include "model/io/arrays/array_file.h"
#include "model/io/checkpoint_file.h"
#include "model/io/file_kind.h"
#include "model/outside/exported/exported_policy.h"
#include "model/policy/fourier_transporter.h"
#include "model/tasks/catalogue.h"

namespace fourtran {

bool looksLikeTask(const std::string& word) {
  return findTask(word) != nullptr || (word.find_first_of("/.") == std::string::npos && !isOnDisk(word));
}

Checkpoint loadCheckpoint(const std::string& name) {
  if (!looksLikeTask(name)) return readCheckpoint(name);
  const QResource bundled(QString::fromStdString(std::format(":/checkpoints/{}.safetensors", taskNamed(name).name)));
  return parseCheckpoint(bundled.uncompressedData().toStdString());
}

bool isCode(const std::string& name) {
  return !looksLikeTask(name) && isArrayExtension(extensionOf(name)) && kindOf(name) == FileKind::Export;
}

NamedPolicy loadPolicy(const std::string& name, const RunOptions& options, Fault fault) {
  const std::string fullName = findTask(name) ? name : std::filesystem::absolute(name).string();
  if (!looksLikeTask(name) && isArrayExtension(extensionOf(name))) {
    const FileKind kind = kindOf(name);
    if (kind == FileKind::Export && fault != Fault::None)
      throw FileError(name, "a fault can be planted in a checkpoint, but not in an exported model");
    if (kind == FileKind::Export) return {fullName, loadExportedPolicy(name, options.device)};
    if (kind == FileKind::StateDict) throw FileError(name, stateDictError(openArrayFile(name)).what());
    if (kind == FileKind::Field) throw FileError(name, "this is a saved field, not a checkpoint; give it without -c");
  }
  const Checkpoint checkpoint = loadCheckpoint(name);
  return {fullName, aboutFile(name, [&] { return makeFourierTransporter(checkpoint, fault); }), {}, fault};
}

}  // namespace fourtran

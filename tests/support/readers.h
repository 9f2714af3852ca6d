#pragma once

#include <map>

#include "model/io/arrays/array_file.h"
#include "model/io/arrays/pickled_arrays.h"
#include "model/io/checkpoint_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/data/pcd.h"
#include "model/io/data/rlbench.h"
#include "model/io/data/text_cloud.h"
#include "model/io/fields/field_keys.h"
#include "model/io/scene_file.h"
#include "model/io/truncation.h"
#include "model/outside/export_manifest.h"
#include "model/outside/served_answer.h"
#include "model/policy/decision.h"
#include "model/scene/workspace.h"

namespace fourtran::readers {

/// Every reader that is written here, run as far as the app would run it. Each gives a result or throws InputError,
/// whatever the bytes. The fuzzer and the property tests share them, and their seeds in tests/data/seeds.

/// Valid input that is merely large would only slow the search down.
inline bool isSmall(const NamedArrays& arrays) {
  return std::ranges::all_of(arrays.entries(),
                             [](const StoredArray& entry) { return elementCount(entry.shape) < 20'000; });
}

inline void loadAll(const NamedArrays& arrays) {
  for (const StoredArray& entry : arrays.entries()) {
    if (!entry.text && elementCount(entry.shape) < 20'000) entry.load({}).numbers();
  }
}

inline void useAnswer(const OutsideAnswer& answer) {
  const Decision decision = decide(std::make_shared<OutsidePercept>(answer, nullptr, ""));
  decision.percept->voxels();
  if (!decision.percept->stages().empty()) decision.percept->stage(0, Pose::Identity());
}

inline void container(const std::string& bytes) {
  loadAll(openArrays(ByteSource::of(bytes)));
}

/// The pickle of a `torch.save` file, without the archive whose checksums would reject nearly every change.
inline void tensorPickle(const std::string& bytes) {
  ZipMembers storages;
  for (const char* name : {"a/data/0", "a/data/1", "a/data/2"})
    storages.emplace_back(name, ByteSource::of(std::string(96, '\0')));
  NamedArrays arrays;
  addPickledArrays(arrays, "", Pickle(bytes), storages);
  loadAll(arrays);
}

inline void meaningOfArrays(const std::string& bytes) {
  const NamedArrays arrays = openArrays(ByteSource::of(bytes));
  if (!isSmall(arrays)) return;
  if (holdsObservation(arrays, {})) readArrayStep(arrays, {});
  if (fieldCandidates(arrays, {}).empty()) return;
  const FieldArrays field(arrays, {}, {.size = {4, 4, 4}, .spacing = 1000});
  placeArrays(arrays);
  useAnswer(OutsideAnswer::load(field, {}, 0, {}));
}

inline void servedReply(const std::string& bytes) {
  const Reply reply = Reply::parse(bytes);
  for (const auto& [key, held] : field(reply.header, "held").items()) {
    if (formatJson(held).size() > 40) return;
  }
  if (!isSmall(reply.arrays)) return;
  useAnswer(readServedAnswer(reply, {.size = {4, 4, 4}, .spacing = 1000},
                             [&](const Json&, const std::vector<NpzMember>&) { return Reply(reply); }));
}

inline void frames(const std::string& bytes) {
  FrameReader reader([](const std::string&) {}, [](std::string_view) {});
  for (std::size_t at = 0; at < bytes.size(); at += 7) reader.feed(std::string_view(bytes).substr(at, 7));
}

inline void rlbench(const std::string& bytes) {
  const RlbenchLog log(bytes);
  for (const RlbenchLog::Grasp& grasp : log.grasps()) log.cameras(log.clearestFrame(grasp));
}

inline void scene(const std::string& bytes) {
  // A scene may name any file, which is not this reader's business.
  if (bytes.find_first_of("/\\") == std::string::npos) parseScene(bytes, "/no/such/folder");
}

inline void meshChecks(const std::string& bytes) {
  requireWholeImage(bytes);
  requireWholeMesh(bytes.starts_with('p') ? ".ply" : bytes.starts_with('v') ? ".obj" : ".stl", bytes);
}

inline const std::map<std::string, void (*)(const std::string&)>& all() {
  static const std::map<std::string, void (*)(const std::string&)> table{
      {"npy", container},
      {"zip", container},
      {"safetensors", container},
      {"pickle", tensorPickle},
      {"arrays", meaningOfArrays},
      {"reply", servedReply},
      {"frames", frames},
      {"rlbench", rlbench},
      {"scene", scene},
      {"mesh", meshChecks},
      {"manifest", [](const std::string& bytes) { readExportManifest(ByteSource::of(bytes)); }},
      {"checkpoint", [](const std::string& bytes) { parseCheckpoint(bytes); }},
      {"pcd", [](const std::string& bytes) { parsePcd(bytes); }},
      {"table", [](const std::string& bytes) { parseTextCloud(".csv", bytes); }}};
  return table;
}

}  // namespace fourtran::readers

#include "model/io/data/steps.h"

#include "model/io/arrays/array_file.h"
#include "model/io/data/cloud_file.h"
#include "model/io/data/edf.h"
#include "model/io/data/height_map_file.h"
#include "model/io/data/pcd.h"
#include "model/io/data/rlbench.h"
#include "model/io/data/text_cloud.h"
#include "model/io/image_file.h"
#include "model/io/text.h"
#include "model/scene/workspace.h"

namespace fourtran {
namespace {

/// In natural order. Hidden ones are files still being written, or the twins that macOS leaves in copies.
std::vector<Path> visibleEntries(const Path& folder) {
  std::error_code problem;
  std::vector<Path> paths;
  for (std::filesystem::directory_iterator entry(folder, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    if (!entry->path().filename().string().starts_with('.')) paths.push_back(entry->path());
    if (paths.size() > 100'000) throw FileError(folder, "the folder holds more than the limit of 100,000 entries");
  }
  if (problem) throw FileError(folder, "cannot be read as a folder: " + problem.message());
  std::ranges::sort(paths, naturallyBefore, [](const Path& path) -> const std::string& { return path.native(); });
  return paths;
}

/// As deep as RLBench's task/variation/episodes/episode.
std::vector<Path> episodesIn(const Path& folder) {
  std::vector<Path> level{folder};
  for (int depth = 0; depth < 4 && level.size() < 100'000; ++depth) {
    std::vector<Path> episodes;
    std::ranges::copy_if(level, std::back_inserter(episodes),
                         [](const Path& path) { return isEdfDemonstration(path) || isRlbenchEpisode(path); });
    if (!episodes.empty()) return episodes;
    for (const Path& parent : std::exchange(level, {})) {
      try {
        std::ranges::copy_if(visibleEntries(parent), std::back_inserter(level), isFolder);
      } catch (const FileError&) {
        if (depth == 0) throw;
      }
    }
  }
  return {};
}

std::vector<StepSource> filesIn(const Path& folder, bool (*hasExtension)(std::string_view)) {
  std::vector<StepSource> steps;
  for (const Path& path : visibleEntries(folder)) {
    if (hasExtension(extensionOf(path)) && isFile(path)) steps.push_back({path});
  }
  return steps;
}

std::vector<StepSource> episodeSteps(const Path& folder) {
  std::vector<StepSource> steps;
  for (const Path& episode : episodesIn(folder)) {
    const int count = isRlbenchEpisode(episode) ? countRlbenchSteps(episode) : 1;
    for (int index = 0; index < count; ++index) steps.push_back({episode, index});
  }
  return steps;
}

}  // namespace

bool isCloudExtension(std::string_view extension) {
  return extension == ".pcd" || isTextCloudExtension(extension) || isArrayExtension(extension);
}

Path enclosingData(const Path& path) {
  const Path name = path.filename();
  const bool isPart = name == "data.yaml" || name == "metadata.yaml" || name == "poses.pt" || name == "low_dim_obs.pkl";
  if (isPart ? !isFile(path) : !isFolder(path)) return path;
  Path folder = isPart ? std::filesystem::absolute(path).parent_path() : std::filesystem::absolute(path);
  if (isEdfCloud(folder)) return folder / "points.pt";
  if (name == "data.yaml") return folder;
  for (int level = 0; level < 3; ++level, folder = folder.parent_path()) {
    if (isEdfDemonstration(folder) || isRlbenchEpisode(folder)) return level == 0 && !isPart ? path : folder;
  }
  return path;
}

std::vector<StepSource> listSteps(const Path& folder) {
  std::vector<StepSource> steps =
      filesIn(folder, [](std::string_view extension) { return isArrayExtension(extension) && extension != ".pkl"; });
  if (steps.empty()) steps = episodeSteps(folder);
  if (steps.empty())
    steps = filesIn(folder, [](std::string_view extension) { return extension == ".pcd" || extension == ".ply"; });
  if (steps.empty()) steps = filesIn(folder, isCloudExtension);
  if (steps.empty()) {
    throw FileError(folder,
                    "the folder holds no field, cloud or demonstration, and no Diffusion-EDFs or RLBench episode");
  }
  return steps;
}

Step readStep(const StepSource& source, const Reading& reading) {
  const Path& path = source.path;
  if (isRlbenchEpisode(path)) return readRlbenchStep(path, source.index, reading.frame);
  if (isEdfDemonstration(path)) return readEdfDemonstration(path, reading.frame);
  const Path folder = std::filesystem::absolute(path).parent_path();
  if ((path.filename() == "points.pt" || path.filename() == "colors.pt") && isEdfCloud(folder))
    return {readEdfCloud(folder)};
  return aboutFile(path, [&]() -> Step {
    const std::string extension = extensionOf(path);
    if (isImageExtension(extension)) return readDepthImage(readFile(path), reading);
    if (extension == ".pcd") return {parsePcd(readFile(path))};
    if (isTextCloudExtension(extension)) return {parseTextCloud(extension, readFile(path))};
    return readArrayStep(openArrayFile(path), reading, source.index);
  });
}

std::vector<Demonstration> readDataSet(const Path& folder) {
  std::vector<StepSource> sources = filesIn(folder, [](std::string_view extension) { return extension == ".npz"; });
  std::ranges::sort(sources, {}, &StepSource::path);
  if (sources.empty()) sources = episodeSteps(folder);
  if (sources.empty()) {
    throw FileError(folder, "the folder holds no .npz demonstration, and no Diffusion-EDFs or RLBench episode");
  }
  std::vector<Demonstration> demonstrations;
  for (const StepSource& source : sources) {
    Step step = readStep(source, {});
    if (!step.record.pick || !step.record.place) {
      throw FileError(source.path, R"(a demonstration needs both "pick" and "place" poses)");
    }
    if (!step.region && isOversized(mainExtent(step.cloud.points))) {
      throw FileError(source.path, "the cloud is too large for a workspace; crop it, or convert it to metres");
    }
    const Workspace workspace = workspaceOf(step, step.cloud.points);
    if (source.index == 0) demonstrations.emplace_back();
    demonstrations.back().push_back({{Observation(std::move(step.cloud), workspace.lattice, workspace.support)},
                                     *step.record.pick,
                                     *step.record.place,
                                     source.path.string()});
  }
  return demonstrations;
}

}  // namespace fourtran

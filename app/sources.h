#pragma once

#include <map>

#include "app/policies.h"
#include "app/recording.h"
#include "model/io/ambiguity.h"
#include "model/io/scene_file.h"
#include "model/tasks/layout.h"
#include "render/look.h"

namespace fourtran {

/// What the word SCENE stands for, in the window and in every command. All throw InputError.

struct OpenedScene;
/// Each is titled by its name. Null if there are none.
using Bookmarks = std::shared_ptr<const std::vector<OpenedScene>>;

struct OpenedScene {
  Scene scene;
  /// For a title.
  std::string name;
  /// The checkpoint that goes with it, if it says.
  std::string checkpoint;
  /// Set if it is a scene file.
  Path path;
  /// Set if it is a task's episode.
  const Task* task = nullptr;
  std::optional<std::uint64_t> seed;
  Recording recording;
  /// As a scene file has them.
  std::optional<Scene> reference;
  Fault fault = Fault::None;
  std::optional<Look> look;
  Bookmarks bookmarks;
  /// Set for a bookmark that could not be opened. It says why, and is saved again as it was.
  std::shared_ptr<const SceneFile> unopened;
};

/// A line on each such bookmark.
std::string unopenedBookmarks(const OpenedScene& opened);

/// What a session's file holds of it.
SceneFile fileOf(const OpenedScene& opened);

/// What the user has said about how to read the files.
struct OpenOptions {
  Reading reading;
  /// By name; each takes the place of `reading` for its file.
  std::map<std::string, Reading> readings;
  std::optional<int> step;

  const Reading& of(const std::string& name) const { return readings.contains(name) ? readings.at(name) : reading; }
};

/// Makes `name` the path of any Ambiguity, so that an answer about one file of a folder holds for them all.
template <class Work>
void askingAbout(const std::string& name, Work work) {
  try {
    work();
  } catch (const Ambiguity& ambiguity) {
    throw Ambiguity(ambiguity.question(), name);
  }
}

/// With no seed, the task's showcase.
OpenedScene openEpisode(const Task& task, std::optional<std::uint64_t> seed = {});

/// Whether `name` is a whole scene (`TASK`, `TASK:SEED`, a scene file or a pack) rather than an object for one.
bool namesScene(const std::string& name);

/// At most one whole scene; any meshes and clouds, which are added to it or else to `base`; and at most one saved field
/// or folder. An Ambiguity's path is the name that it is about.
OpenedScene openScene(std::vector<std::string> names, OpenOptions options = {}, OpenedScene base = {},
                      const std::stop_token& stop = {});

/// The scene without the observation of the shown step.
Scene withoutStep(const OpenedScene& opened);

}  // namespace fourtran

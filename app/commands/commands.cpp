#include "app/commands/commands.h"

#include <unistd.h>

#include <iostream>

#include "model/scene/workspace.h"

namespace fourtran {

void SceneArguments::declare(CLI::App& command) {
  command.add_option("SCENE", names, "A scene file or TASK:SEED, and any meshes or clouds to put in it")->required();
  command.add_option("-c,--checkpoint", checkpoint, "A file, or a bundled task's name. By default, the scene's own");
  command.add_option("--sensing", sensing, "How the scene is observed. By default, as it says")
      ->check(CLI::IsMember({"cameras", "whole"}));
  command.add_option("--phase", phase, "Which field to draw or save")
      ->check(CLI::IsMember({"pick", "place"}))
      ->capture_default_str();
}

std::pair<Scene, Decision> SceneArguments::infer() const {
  OpenedScene opened = openScene(names);
  if (!sensing.empty()) opened.scene.sensing = sensing == "whole" ? Sensing::Whole : Sensing::Cameras;
  if (checkpoint.empty() && opened.checkpoint.empty()) {
    throw InputError("this scene names no checkpoint; give one with -c");
  }
  if (const std::string note = strayObjectNote(opened.scene); !note.empty()) std::cerr << "fourtran: " << note << '\n';
  Decision decision =
      decide(*loadPolicy(checkpoint.empty() ? opened.checkpoint : checkpoint).policy, observe(opened.scene));
  return {std::move(opened.scene), std::move(decision)};
}

CLI::Option* declareTaskOrData(CLI::App& command, std::string& task, std::string& data) {
  auto* source = command.add_option_group("Episodes")->require_option(1);
  source->add_option("--data", data, "A folder of .npz demonstrations");
  return source->add_option("--task", task, "A bundled task");
}

void reportProgress(int done, int total, const std::string& text) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  if (!terminal && 10L * done / total == 10L * (done - 1) / total) return;
  std::cerr << std::format("{}{}/{} {}{}{}", terminal ? "\r" : "", done, total, text, terminal ? "\x1b[K" : "",
                           !terminal || done == total ? "\n" : "");
}

}  // namespace fourtran

#include "app/commands/commands.h"
#include "model/io/fields/field_file.h"

namespace fourtran {
namespace {

struct InferOptions {
  SceneArguments scene;
  std::string fieldPath;
  std::string level = "fine";
};

Json runInfer(const InferOptions& options) {
  if (!options.fieldPath.empty()) {
    if (extensionOf(options.fieldPath) != ".npz") throw FileError(options.fieldPath, "a field is saved as .npz");
    requireWritable(options.fieldPath);
  }
  const SceneArguments::Inferred inferred = options.scene.infer();
  const Decision& decision = inferred.answer.decision;
  if (!options.fieldPath.empty()) {
    writeFieldFile(options.fieldPath, decision, options.scene.chosenPhase(),
                   options.level == "fine" ? Level::Fine : Level::Coarse);
  }
  return {{"pick", toJson(decision.pick.gripper())},
          {"place", decision.place ? toJson(decision.place->gripper()) : Json()},
          {"milliseconds", decision.milliseconds}};
}

}  // namespace

Command addInfer(CLI::App& app) {
  const auto options = std::make_shared<InferOptions>();
  CLI::App& command = *app.add_subcommand("infer", "Print the gripper's pick and place poses for a scene");
  options->scene.declare(command);
  options->scene.declarePhase(command);
  auto* save =
      command.add_option("--save-field", options->fieldPath, "Write the coefficients of every voxel to this .npz");
  command.get_option("--phase")->needs(save);
  command.add_option("--level", options->level, "Which level to save")
      ->check(CLI::IsMember({"fine", "coarse"}))
      ->needs(save)
      ->capture_default_str();
  return [options] { return runInfer(*options); };
}

}  // namespace fourtran

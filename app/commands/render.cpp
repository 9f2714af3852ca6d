#include <QBuffer>

#include "app/commands/commands.h"
#include "app/qt_application.h"
#include "render/seen_voxels.h"
#include "render/snapshot.h"

namespace fourtran {
namespace {

struct RenderOptions {
  SceneArguments scene;
  std::string output;
  std::string view = "scene";
  std::string theme = "dark";
  std::vector<int> voxel;
  int width = 1280;
  int height = 800;
  bool voxels = false;
  bool raw = false;
};

Picture pictureFor(const RenderOptions& options, const Answer& answer) {
  Picture picture{.scene = answer.scene,
                  .answer = std::make_shared<const Answer>(answer),
                  .voxels = options.voxels ? seenVoxels(answer.decision, {}) : nullptr,
                  .phase = options.scene.chosenPhase(),
                  .layers = {.voxels = options.voxels},
                  .theme = options.theme == "dark" ? Theme::dark() : Theme::light()};
  if (options.voxels && !picture.voxels) throw InputError("--voxels: the policy does not say what it saw");
  if (options.voxel.empty()) return picture;
  const ArrayLayout layout = (picture.choice() ? *picture.choice() : answer.decision.pick).field->layout();
  if (!layout.indices().contains(Cell(options.voxel.data()))) {
    throw InputError(std::format("--voxel is outside the lattice of {} x {} x {}", layout.shape().x(),
                                 layout.shape().y(), layout.shape().z()));
  }
  picture.pinnedVoxel = layout.cellAt(Cell(options.voxel.data()));
  return picture;
}

Json runRender(const RenderOptions& options) {
  if (extensionOf(options.output) != ".png") throw FileError(options.output, "pictures are written as .png");
  requireWritable(options.output);
  const SceneArguments::Inferred inferred = options.scene.infer();
  const Picture picture = pictureFor(options, inferred.answer);
  const auto application = headlessApplication();
  const QImage image = options.view == "scene" ? sceneSnapshot(picture, {options.width, options.height})
                                               : mapSnapshot(picture, options.width, !options.raw);
  QBuffer png;
  image.save(&png, "PNG");
  writeFile(options.output, png.data().toStdString());
  return {{"path", options.output}};
}

}  // namespace

Command addRender(CLI::App& app) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App& command = *app.add_subcommand("render", "Draw a scene with its answer, or one voxel's rotation map");
  options->scene.declare(command);
  command.add_option("-o,--output", options->output, "The .png to write")->required();
  declareVoxel(command, options->voxel, "I,J,K of the voxel to map or mark. By default, the best action's");
  command.add_flag("--voxels", options->voxels, "Draw the voxels that the policy saw, in place of the meshes");
  command.add_flag("--raw", options->raw, "Keep the map at temperature 1, however sharp its peak");
  command.option_defaults()->always_capture_default();
  command.add_option("--view", options->view, "What to draw")->check(CLI::IsMember({"scene", "map"}));
  command.add_option("--theme", options->theme, "Its colours")->check(CLI::IsMember({"dark", "light"}));
  command.add_option("--width", options->width, "In pixels")->check(CLI::Range(400, 8192));
  command.add_option("--height", options->height, "In pixels. A map's follows from its width")
      ->check(CLI::Range(200, 8192));
  return [options] { return runRender(*options); };
}

}  // namespace fourtran

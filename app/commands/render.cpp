#include <QBuffer>

#include "app/commands/commands.h"
#include "app/qt_application.h"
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

Picture pictureFor(const RenderOptions& options) {
  auto [scene, decision] = options.scene.infer();
  Picture picture{.scene = scene,
                  .answer = std::make_shared<const Answer>(scene, std::move(decision)),
                  .phase = options.scene.chosenPhase(),
                  .layers = {.voxels = options.voxels},
                  .theme = options.theme == "dark" ? Theme::dark() : Theme::light()};
  if (options.voxel.empty()) return picture;
  picture.pinnedVoxel = Cell(options.voxel.data());
  const Lattice lattice = picture.answer->decision.pick.field->lattice(Level::Fine);
  if (!lattice.contains(*picture.pinnedVoxel)) {
    throw InputError(std::format("--voxel is outside the lattice of {} x {} x {}", lattice.size.x(), lattice.size.y(),
                                 lattice.size.z()));
  }
  return picture;
}

Json runRender(const RenderOptions& options) {
  if (extensionOf(options.output) != ".png") throw FileError(options.output, "pictures are written as .png");
  requireWritable(options.output);
  const Picture picture = pictureFor(options);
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
  command.add_option("--voxel", options->voxel, "I,J,K of the voxel to map or mark. By default, the best action's")
      ->delimiter(',')
      ->expected(3)
      ->allow_extra_args(false);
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

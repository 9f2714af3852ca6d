#include <QBuffer>

#include "app/commands/commands.h"
#include "app/commands/view_arguments.h"
#include "app/qt_application.h"
#include "app/surveyor.h"
#include "model/inspect/orientation_summary.h"
#include "render/plots/pipeline_plot.h"
#include "render/plots/plot_file.h"
#include "render/snapshot.h"

namespace fourtran {
namespace {

struct RenderOptions {
  SceneArguments scene;
  ViewArguments look;
  std::string output;
  std::string view = "scene";
  std::string theme;
  int width = 1280;
  int height = 800;
  bool close = false;
};

Theme themeFor(const RenderOptions& options) {
  if (options.theme == "dark" || (options.theme.empty() && options.view == "scene")) return Theme::dark();
  return options.theme == "light" || options.view == "scene" ? Theme::light() : Theme::paper();
}

void writeScene(const RenderOptions& options, Picture picture) {
  picture.findings = surveyOf(picture);
  if (picture.rival) picture.rival->findings = surveyOf(picture.ofRival());
  QBuffer png;
  sceneSnapshot(picture, {options.width, options.height}, options.close).save(&png, "PNG");
  writeFile(options.output, png.data().toStdString());
}

Json describeVoxel(const Spot& spot, const OrientationSummary& summary, Level level) {
  Json modes = Json::array();
  for (const Mode& mode : summary.modes) {
    modes.push_back({{"mass", mode.mass},
                     {"density", mode.density},
                     {"spread_degrees", toJson(Point(mode.spread * degrees(1)))},
                     {"ring_axis", mode.ringAxis ? toJson(*mode.ringAxis) : Json()},
                     {"pose", toJson(spot.gripperFor(mode.gripper, level))}});
  }
  const Cell index = spot.index();
  return {{"voxel", {index.x(), index.y(), index.z()}}, {"entropy", summary.entropy}, {"modes", modes}};
}

Json writeVoxelPlots(const RenderOptions& options, const Picture& picture) {
  const auto kind = static_cast<PlotKind>(std::ranges::find(kPlotNames, options.view) - kPlotNames.begin());
  const VoxelPlots plots = VoxelPlots::of(picture.spots(), picture.lens, {&kind, 1});
  std::vector<PlotStyle> styles;
  Json voxels = Json::array();
  for (const Spot& spot : plots.spots) {
    const RotationFunction function = functionAt(spot, picture.lens);
    const bool finite = function.state() == RotationFunction::State::Finite;
    const OrientationSummary summary = finite ? OrientationSummary::of(function) : OrientationSummary();
    styles.push_back({.theme = picture.theme, .hues = picture.lens.hues, .modes = summary.modes});
    voxels.push_back(describeVoxel(spot, summary, picture.lens.rotations.level));
  }
  writePlots(options.output, plots.rows.front(), styles, options.width);
  return {{"temperature", plots.temperature}, {"voxels", voxels}};
}

Json runRender(const RenderOptions& options) {
  const bool isScene = options.view == "scene";
  if (const std::string extension = extensionOf(options.output);
      isScene ? extension != ".png" : !isPlotExtension(extension)) {
    throw FileError(options.output, "the scene is written as .png, and a plot as .png, .svg or .pdf");
  }
  requireWritable(options.output);
  const SceneArguments::Inferred inferred = options.scene.infer();
  Picture picture = options.look.pictureOf(options.scene, inferred);
  picture.theme = themeFor(options);
  const bool ofVoxel = options.close || (!isScene && options.view != "pipeline");
  if (ofVoxel && picture.choice() == nullptr) throw InputError("the policy gave no place field for this scene");
  const auto application = headlessApplication();
  Json result{{"path", options.output}};
  if (isScene) {
    writeScene(options, picture);
    return result;
  }
  result["numbers"] = options.output + ".csv";
  if (options.view == "pipeline") {
    writePlots(options.output, {std::make_shared<PipelinePlot>(picture.answer->decision)},
               std::array{PlotStyle{.theme = picture.theme}}, options.width);
  } else {
    result.update(writeVoxelPlots(options, picture));
  }
  return result;
}

}  // namespace

Command addRender(CLI::App& app) {
  const auto options = std::make_shared<RenderOptions>();
  CLI::App& command =
      *app.add_subcommand("render", "Draw a scene with its answer, a plot of one voxel, or the pipeline");
  options->scene.declare(command);
  options->scene.declarePhase(command);
  options->look.declare(command);
  command.add_option("-o,--output", options->output, "The .png to write; for a plot, also .svg or .pdf")->required();
  command.add_flag("--close", options->close, "Draw the scene from close to the voxel");
  command
      .add_option("--theme", options->theme, "By default a scene is dark, and a plot is for paper: dark ink on nothing")
      ->check(CLI::IsMember({"dark", "light", "paper"}));
  command.option_defaults()->always_capture_default();
  std::vector<std::string> views{"scene", "pipeline"};
  views.insert(views.begin() + 1, kPlotNames.begin(), kPlotNames.end());
  command.add_option("--view", options->view, "What to draw")->check(CLI::IsMember(views));
  command.add_option("--width", options->width, "Of a PNG, in pixels")->check(CLI::Range(400, 8192));
  command.add_option("--height", options->height, "In pixels. A plot's follows from its width")
      ->check(CLI::Range(200, 8192));
  return [options] { return runRender(*options); };
}

}  // namespace fourtran

#include "app/commands/commands.h"
#include "app/commands/view_arguments.h"
#include "app/lab_picture.h"
#include "app/qt_application.h"
#include "app/show/share.h"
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
  std::string view;
  std::string turn = "picked";
  std::string about = "z";
  std::string theme;
  int width = 1280;
  int height = 800;
  bool close = false;
};

/// Nothing for a plot. Without a view, it follows the extension.
std::optional<Shared> sharedAs(const RenderOptions& options) {
  const std::string extension = extensionOf(options.output);
  const std::string& view = options.view;
  if (extension == ".html" && (view.empty() || view == "sweep")) return Shared::SweepPage;
  if (view == "rollout" || (view.empty() && (extension == ".mp4" || extension == ".gif"))) return Shared::Rollout;
  if (view == "orbit") return Shared::Orbit;
  if (view == "sweep") return Shared::Sweep;
  return view.empty() || view == "scene" ? std::optional(Shared::Picture) : std::nullopt;
}

Theme themeFor(const std::string& name, bool isScene) {
  if (name == "dark" || (name.empty() && isScene)) return Theme::dark();
  return name == "light" || isScene ? Theme::light() : Theme::paper();
}

void writeScene(const RenderOptions& options, Shared what, Subject subject) {
  const QSize size(options.width, options.height);
  Picture& picture = subject.picture;
  OpenedScene& session = subject.session;
  if (what == Shared::Picture || what == Shared::Orbit) {
    if (session.look && session.look->lab && session.reference && subject.policy && !picture.rival) {
      picture = labPicture(picture, *subject.policy, referenceFor(*subject.policy, *session.reference, {}),
                           *session.reference, {});
    }
    survey(picture);
  }
  if (options.close) {
    const Viewpoint from = subject.camera().value_or(Viewpoint::framing(picture, size));
    session.look = Look{from.closeTo(picture.spots().at(0))};
  }
  subject.sweep.mover = options.turn == "picked"   ? Mover::Picked
                        : options.turn == "target" ? Mover::Target
                                                   : Mover::Whole;
  subject.sweep.axis = Point::Unit(options.about.front() - 'x');
  share(what, options.output, subject, size, [](int done, int total) { reportProgress(done, total, "Drawing"); });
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

Json runRender(RenderOptions& options) {
  const std::optional<Shared> shared = sharedAs(options);
  if (shared) {
    requireShareable(*shared, options.output, {options.width, options.height});
  } else if (!isPlotExtension(extensionOf(options.output))) {
    throw FileError(options.output, "a plot is written as .png, .svg or .pdf");
  }
  requireWritable(options.output);
  const SceneArguments::Inferred inferred = options.scene.infer();
  Subject subject = options.look.subjectOf(options.scene, inferred);
  Picture& picture = subject.picture;
  picture.theme = themeFor(options.theme, shared.has_value());
  const bool ofVoxel = options.close || (!shared && options.view != "pipeline");
  if (ofVoxel && picture.choice() == nullptr) throw InputError("the policy gave no place field for this scene");
  const auto application = headlessApplication();
  Json result{{"path", options.output}};
  if (shared) {
    writeScene(options, *shared, subject);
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
  CLI::App& command = *app.add_subcommand(
      "render", "Draw a scene with its answer, a plot of one voxel, the pipeline, a movie or a page");
  options->scene.declare(command);
  options->scene.declarePhase(command);
  options->look.declare(command);
  command
      .add_option("-o,--output", options->output,
                  "A .png or .jpg; a plot also .svg or .pdf; a movie .mp4 or .gif; a sweep also .html")
      ->required();
  command.add_flag("--close", options->close, "Draw the scene from close to the voxel");
  command
      .add_option("--theme", options->theme, "By default a scene is dark, and a plot is for paper: dark ink on nothing")
      ->check(CLI::IsMember({"dark", "light", "paper"}));
  command.option_defaults()->always_capture_default();
  std::vector<std::string> views{"scene", "pipeline", "rollout", "orbit", "sweep"};
  views.insert(views.begin() + 1, kPlotNames.begin(), kPlotNames.end());
  command
      .add_option("--view", options->view,
                  "What to draw. By default the scene; in a movie the rollout; in a page the sweep")
      ->check(CLI::IsMember(views));
  command.add_option("--turn", options->turn, "What a sweep turns")
      ->check(CLI::IsMember({"picked", "target", "whole"}));
  command.add_option("--about", options->about, "The world axis that it turns about")
      ->check(CLI::IsMember({"x", "y", "z"}));
  const CLI::Range sides(Snapshots::kShortestSide, Snapshots::kLongestSide);
  command.add_option("--width", options->width, "In pixels")->check(sides);
  command.add_option("--height", options->height, "In pixels. A plot's follows from its width")->check(sides);
  return [options] { return runRender(*options); };
}

}  // namespace fourtran

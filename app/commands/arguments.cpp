#include "app/commands/arguments.h"

#include <iostream>

#include "model/scene/workspace.h"

namespace fourtran {
namespace {

constexpr const char* kReadingGroup = "READING FILES";

void warn(const std::string& note) {
  if (!note.empty()) std::cerr << "fourtran: " << note << '\n';
}

}  // namespace

void declareFieldReading(CLI::App& command, OpenOptions& options) {
  Reading& reading = options.reading;
  for (CLI::Option* option : {
           command.add_option("--key", reading.key, "Which array is the field, or the cloud"),
           command.add_option(
               "--convention", reading.convention,
               "fourtran, escnn, e3nn, e3nn-irreps or complex; in the plane also channels or channels-clockwise"),
           command.add_flag("--planar", reading.planar, "The field has two spatial axes, perhaps behind a batch axis"),
           command.add_option("--coefficients", reading.coefficients, "Which end of the array holds them")
               ->check(CLI::IsMember({"first", "last"})),
           command.add_option("--score-scale", reading.scoreScale, "Multiplies the field, as by 1/sqrt(N)"),
           command.add_option("--step", options.step, "Which step of a folder, or entry of a batch, counted from 0"),
       }) {
    option->group(kReadingGroup);
  }
}

void declareReading(CLI::App& command, OpenOptions& options) {
  declareFieldReading(command, options);
  Reading& reading = options.reading;
  const auto setOrigin = [&reading](const std::array<double, 3>& origin) { reading.origin = Point(origin.data()); };
  for (CLI::Option* option : {
           command.add_option("--axes", reading.axes, "Where a grid's three axes point, as in --axes=-z,-y,x"),
           command
               .add_option_function<std::array<double, 3>>("--origin", setOrigin, "X,Y,Z of the first voxel's centre")
               ->delimiter(','),
           command.add_option("--voxel-size", reading.voxelSize, "In metres"),
           command.add_option("--unit", reading.unit, "Of meshes and clouds")
               ->check(CLI::IsMember({"m", "cm", "mm", "in"})),
           command.add_option("--up", reading.up, "Their axis that points up")
               ->check(CLI::IsMember({"x", "y", "z", "-x", "-y", "-z"})),
           command.add_option("--color", reading.colorImage,
                              "An image with the colours of a depth image or height map"),
           command
               .add_option("--depth-scale", reading.depthScale,
                           "Metres in each of its units: by default 1, or for whole numbers 0.001")
               ->check(CLI::Range(1e-9, 1e3)),
           command.add_option("--focal-length", reading.focalLength, "In pixels, if a depth image has perspective")
               ->check(CLI::Range(1.0, 1e6)),
           command.add_option("--frame", reading.frame, "Which frame of an episode is observed"),
       }) {
    option->group(kReadingGroup);
  }
}

void PolicyArguments::declare(CLI::App& app) {
  auto* file =
      app.add_option("-c,--checkpoint", checkpoint, "A checkpoint, an exported model, or a bundled task's name");
  auto* serve =
      app.add_option("--serve", command, "A shell command that calls fourtran.serve, in place of -c")->excludes(file);
  app.add_option("--device", options.device, "Where an exported model runs")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->excludes(serve)
      ->capture_default_str();
  app.add_option("--timeout", options.timeoutSeconds, "Seconds that a served command has to start, and for each answer")
      ->check(CLI::Range(0.1, 1e6))
      ->capture_default_str();
}

NamedPolicy PolicyArguments::load(const OpenedScene& scene) const {
  const std::string& named = scene.checkpoint;
  if (!command.empty()) {
    const auto print = [](std::string_view text) { std::cerr << text; };
    return {.policy = std::make_shared<const ServedPolicy>(command, options.timeoutSeconds, print), .command = command};
  }
  if (!checkpoint.empty()) return loadPolicy(checkpoint, options, fault);
  if (named.empty()) throw InputError("this scene names no checkpoint; give one with -c, or a command with --serve");
  if (isCode(named)) {
    throw FileError(named, "the scene names this exported model, which is code. To run it, give it with -c");
  }
  return loadPolicy(named, options, fault == Fault::None ? scene.fault : fault);
}

CLI::Option* SceneArguments::declare(CLI::App& command) {
  CLI::Option* scene = command.add_option(
      "SCENE", names, "A scene file or TASK:SEED, and any meshes or clouds to put in it; a saved field; or a data set");
  policy.declare(command);
  command.add_option("--sensing", sensing, "How the scene is observed. By default, as it says")
      ->check(CLI::IsMember(kSensingNames));
  declareReading(command, reading);
  return scene->required();
}

void SceneArguments::declarePhase(CLI::App& command) {
  command.add_option("--phase", phase, "Which field to draw or save. By default, the pick's")
      ->check(CLI::IsMember({"pick", "place"}));
}

OpenedScene SceneArguments::open() const {
  OpenedScene opened = openScene(names, reading);
  if (!sensing.empty()) opened.scene.sensing = sensingNamed(sensing);
  warn(opened.recording.note);
  warn(unopenedBookmarks(opened));
  warn(strayObjectNote(opened.scene));
  return opened;
}

SceneArguments::Inferred SceneArguments::infer() const {
  const OpenedScene opened = open();
  Inferred inferred{.answer = {opened.scene}, .opened = opened};
  if (const auto& field = opened.recording.field; field && !policy.given()) {
    inferred.answer.decision = aboutFile(field->file().path, [&] { return decide(field->percept({})); });
  } else {
    inferred.policy = policy.load(opened);
    inferred.answer.decision = decide(*inferred.policy.policy, observeFor(*inferred.policy.policy, opened.scene));
  }
  warn(inferred.answer.caution());
  return inferred;
}

CLI::Option* declareTaskOrData(CLI::App& command, std::string& task, std::string& data) {
  auto* source = command.add_option_group("Episodes")->require_option(1);
  source->add_option("--data", data, "A folder of .npz demonstrations, or of Diffusion-EDFs or RLBench episodes");
  return source->add_option("--task", task, "A bundled task");
}

CLI::Option* declareVoxel(CLI::App& command, std::vector<int>& voxel, const std::string& help) {
  return command.add_option("--voxel", voxel, help)->delimiter(',')->expected(2, 3)->allow_extra_args(false);
}

Cell voxelIndex(const std::vector<int>& given, const Cell& shape) {
  if (given.size() != 3 && shape.z() > 1) throw InputError("a voxel has three indices, I,J,K");
  return {given.at(0), given.at(1), given.size() == 3 ? given[2] : 0};
}

}  // namespace fourtran

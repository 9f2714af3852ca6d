#include "app/commands/view_arguments.h"

#include "model/io/text.h"
#include "render/stage_voxels.h"

namespace fourtran {
namespace {

/// An option whose words stand for values.
template <class Value>
CLI::Option* addChoice(CLI::App& command, const char* name, Value& value,
                       const std::vector<std::pair<std::string, Value>>& words, const char* help) {
  const auto set = [&value, words](const std::string& word) {
    value = std::ranges::find(words, word, &std::pair<std::string, Value>::first)->second;
  };
  return command.add_option_function<std::string>(name, set, help)->check(CLI::IsMember(words));
}

Point voxelNamed(const std::vector<int>& index, const Choice& choice, const char* option) {
  const ArrayLayout layout = choice.field->layout();
  if (!layout.indices().contains(voxelIndex(index, layout.shape()))) {
    throw InputError(std::format("{} is outside the lattice of {} x {} x {}", option, layout.shape().x(),
                                 layout.shape().y(), layout.shape().z()));
  }
  return layout.centreAt(voxelIndex(index, layout.shape()));
}

Slice sliceNamed(const std::string& text, const Spot& spot) {
  const auto axis = static_cast<int>(std::string_view("xyz").find(text.front()));
  const std::optional<double> at = text.size() == 1 ? 0 : text[1] == '=' ? parseNumber(text.substr(2)) : std::nullopt;
  if (axis < 0 || !at || !std::isfinite(*at))
    throw InputError("--slice takes x, y or z, or a place in metres such as z=0.05");
  const Eigen::AlignedBox3d bounds = spot.choice().heat.lattice.bounds();
  if (text.size() > 1 && (*at < bounds.min()[axis] || *at > bounds.max()[axis])) {
    throw InputError(std::format("--slice is outside the field, which runs from {:.3f} to {:.3f} m", bounds.min()[axis],
                                 bounds.max()[axis]));
  }
  return {axis, text.size() == 1 ? spot.point[axis] : *at};
}

std::shared_ptr<const StageVoxels> stageFor(const Decision& decision, const Layers& layers) {
  const std::vector<std::string> names = stageNamesOf(decision);
  if (std::ranges::count(names, layers.stage) == 0) {
    throw InputError(std::format("--stage: there is no \"{}\"; the policy has {}", layers.stage,
                                 joined(std::span(names).subspan(1), ", ")));
  }
  std::optional<StageVoxels> stage = StageVoxels::of(decision, layers.stage, layers.channel);
  if (!stage) throw InputError("--voxels: the policy does not say what it saw");
  if (layers.channel >= stage->channels)
    throw InputError(std::format("--channel: they run from 0 to {}", stage->channels - 1));
  return std::make_shared<const StageVoxels>(std::move(*stage));
}

}  // namespace

void ViewArguments::declare(CLI::App& command) {
  RotationView& view = lens.rotations;
  CLI::Option* pin = command.add_option("--compare-voxel", pinned, "I,J,K of a second voxel to plot beside it")
                         ->delimiter(',')
                         ->expected(2, 3)
                         ->allow_extra_args(false);
  CLI::Option* temperature =
      command.add_option("--temperature", view.temperature, "By default, the lowest that shows the peaks' shape")
          ->check(CLI::Range(0.01, 1e6));
  for (CLI::Option* option : {
           declareVoxel(command, voxel, "I,J,K of the voxel to plot or mark. By default, the best action's"),
           pin,
           command.add_option("--compare", rival, "A second checkpoint, to draw beside it")->excludes(pin),
           temperature,
           command.add_flag("--raw", raw, "The same as --temperature 1")->excludes(temperature),
           command.add_option("--band-limit", view.bandLimit, "Leave out higher degrees")
               ->check(CLI::Range(0, kMaxPlanarDegree)),
           addChoice(command, "--axis", view.axis, {{"x", 0}, {"y", 1}, {"z", 2}},
                     "The gripper's axis that the map and glyphs show"),
           addChoice(command, "--level", lens.rotations.level, {{"fine", Level::Fine}, {"coarse", Level::Coarse}},
                     "Of the plots and the glyphs"),
           addChoice(command, "--hues", lens.hues, {{"wheel", Hues::Wheel}, {"safe", Hues::ColorBlindSafe}},
                     "For twist; safe is for colour-blind readers"),
           command.add_flag("--euler-heads", lens.eulerHeads,
                            "Overlay what three independent Euler heads would make of it"),
       }) {
    options_.push_back(option->group("DISTRIBUTIONS"));
  }
  for (CLI::Option* option : {
           addChoice(command, "--heat", lens.heat.measure,
                     {{"sum", HeatMeasure::Marginal}, {"max", HeatMeasure::Maximum}, {"entropy", HeatMeasure::Entropy}},
                     "Over rotations"),
           command.add_option("--mass", lens.heat.mass, "The share of the probability that the drawn cells hold")
               ->check(CLI::Range(0.01, 1.0)),
           command.add_option("--slice", slice, "x, y or z for the plane through the voxel, or a place such as z=0.05"),
           command.add_option("--glyphs", lens.glyphs.count, "How many")->check(CLI::Range(0, GlyphOptions::kMost)),
           addChoice(command, "--glyph-style", lens.glyphs.style,
                     {{"lobes", GlyphStyle::Lobes}, {"frames", GlyphStyle::Frames}}, "Their form"),
           command.add_option("--actions", lens.actions, "How many distinct ones")
               ->check(CLI::Range(1, kMostAlternatives)),
           command.add_flag("--voxels", voxels, "Draw the voxels that the policy saw, in place of the meshes"),
           command.add_option("--stage", layers.stage, "Draw this stage in their place"),
           command.add_option("--channel", layers.channel, "Only this channel of it")->check(CLI::NonNegativeNumber),
       }) {
    options_.push_back(option->group("THE SCENE"));
  }
}

Subject ViewArguments::subjectOf(const SceneArguments& scene, const SceneArguments::Inferred& inferred) {
  const Look look = inferred.opened.look.value_or(Look());
  layers = look.layers;
  lens = look.lens;
  voxels = layers.voxels;
  if (!voxels) {
    layers.stage.clear();
    layers.channel.reset();
  }
  for (CLI::Option* option : options_) {
    if (option->count() == 0) continue;
    option->run_callback();
    if (option->get_name() == "--glyphs") layers.glyphs = true;
  }
  Subject subject{pictureOf(scene.chosenPhase(look.phase), scene, inferred), inferred.opened, inferred.policy.policy};
  if (voxel.empty()) subject.picture.selectedVoxel = look.voxel;
  return subject;
}

Picture ViewArguments::pictureOf(Phase phase, const SceneArguments& scene,
                                 const SceneArguments::Inferred& inferred) const {
  const Answer& answer = inferred.answer;
  Picture picture{.scene = answer.scene,
                  .answer = std::make_shared<const Answer>(answer),
                  .policyName = inferred.policy.policy ? inferred.policy.title() : "saved field",
                  .saved = !inferred.policy.policy,
                  .phase = phase,
                  .layers = layers,
                  .lens = lens};
  if (raw) picture.lens.rotations.temperature = 1;
  picture.layers.glyphs = layers.glyphs && lens.glyphs.count > 0;
  picture.layers.voxels = voxels || !layers.stage.empty() || layers.channel;
  if (picture.layers.voxels) picture.voxels = stageFor(answer.decision, layers);
  if (!voxel.empty())
    picture.selectedVoxel =
        voxelNamed(voxel, picture.choice() != nullptr ? *picture.choice() : answer.decision.pick, "--voxel");
  if (!rival.empty()) {
    const NamedPolicy second = loadPolicy(rival, scene.policy.options);
    picture.rival = Rival{
        second.title(),
        std::make_shared<const Answer>(answer.scene, decide(*second.policy, observeFor(*second.policy, answer.scene)))};
  }
  if (picture.choice() == nullptr) return picture;
  if (lens.eulerHeads && (!picture.choice()->field->continuous() || picture.hasPlanarField())) {
    throw InputError(
        "--euler-heads needs a field of coefficients over SO(3), and this one has bins or poses, or is planar");
  }
  if (!slice.empty()) picture.lens.heat.slice = sliceNamed(slice, picture.spots().front());
  if (!pinned.empty())
    picture.pinned = Spot{picture.answer, picture.phase, voxelNamed(pinned, *picture.choice(), "--compare-voxel"),
                          "B, " + picture.policyName};
  return picture;
}

}  // namespace fourtran

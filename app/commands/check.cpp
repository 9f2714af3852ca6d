#include <QGuiApplication>
#include "app/check_json.h"
#include "app/commands/check_pair.h"
#include "app/commands/commands.h"
#include "app/qt_application.h"
#include "app/report.h"
#include "model/io/scene_file.h"
#include "model/io/text.h"

namespace fourtran {
namespace {

struct CheckArguments {
  SceneArguments scene;
  PairArguments saved;
  CheckOptions options;
  std::string report;
};

Json checkScene(const CheckArguments& arguments, bool json) {
  if (arguments.scene.names.empty()) throw InputError("give a SCENE, or two saved outputs with --pair; see --help");
  if (!arguments.report.empty()) {
    if (!isReport(arguments.report)) throw FileError(arguments.report, "a report's name ends in .html");
    requireWritable(arguments.report);
  }
  const OpenedScene opened = arguments.scene.open();
  if (opened.recording.field && !arguments.scene.policy.given()) {
    throw InputError(
        "a saved field cannot be run on a moved scene. Give a policy with -c or --serve, or two saved fields with "
        "--pair");
  }
  const NamedPolicy policy = arguments.scene.policy.load(opened);
  const Check check = Check::of(*policy.policy, opened.scene, arguments.options,
                                [](int done, int total) { reportProgress(done, total, "trials"); });
  Json result = json ? toJson(check) : briefJson(check);
  if (!arguments.report.empty()) {
    const auto application = headlessApplication();
    writeReport(arguments.report, {check, opened.name, policy});
    result["report"] = arguments.report;
  }
  return result;
}

void declareTolerances(CLI::App& command, CheckOptions& options) {
  ChosenTolerances& chosen = options.tolerances;
  const auto addGap = [&](const char* name, std::optional<std::array<double, 2>>& gap, const char* help) {
    return command.add_option_function<std::array<double, 2>>(
                      name, [&gap](const auto& given) { gap = given; }, help)
        ->delimiter(',')
        ->type_name("MM,DEGREES");
  };
  for (CLI::Option* option : {
           command.add_option("--lattice-tolerance", chosen.lattice,
                              "On a field's relative error under lattice rotations"),
           command.add_option("--field-tolerance", chosen.field,
                              "On the median of the same around the modes, under other motions"),
           addGap("--median-gap", chosen.median, "On the median gap between an action and its symmetric answer"),
           addGap("--tail-gap", chosen.tail, "On that gap's 95th percentile"),
       }) {
    option
        ->check(CLI::Validator(
            [](const std::string& word) {
              return parseNumber(word).value_or(0) > 0 ? "" : "it must be a number above zero";
            },
            ""))
        ->group("TOLERANCES, WHICH BY DEFAULT FOLLOW FROM THE POLICY");
  }
}

}  // namespace

Command addCheck(CLI::App& app) {
  const auto arguments = std::make_shared<CheckArguments>();
  CLI::App& command =
      *app.add_subcommand("check", "Test whether a policy is equivariant, and if not, say where and why");
  CLI::Option* scene = arguments->scene.declare(command)->required(false);
  CLI::Option* pair = arguments->saved.declare(command)->excludes(scene, "--checkpoint", "--serve");
  CheckOptions& options = arguments->options;
  CLI::Option* pairs = command.add_option("--pairs", options.pairs, "How many arbitrary pairs (g1, g2) to try")
                           ->check(CLI::Range(1, 10'000))
                           ->capture_default_str();
  const auto plant = [arguments](const std::string& name) { arguments->scene.policy.fault = faultNamed(name); };
  for (CLI::Option* option : {
           pairs,
           command
               .add_flag_callback(
                   "--thorough", [&options] { options.pairs = CheckOptions::kThoroughPairs; }, "Try 100 pairs")
               ->excludes(pairs),
           command.add_option("--seed", options.seed, "Decides the pairs")->capture_default_str(),
           command
               .add_option_function<std::string>("--fault", plant,
                                                 "Plant axes, convention or world-frame in the checkpoint")
               ->excludes("--serve"),
           command.add_option("--report", arguments->report,
                              "Write an .html file with the plots and the worst case, which the window opens"),
           command.add_flag("--ignore-border", options.ignoreBorder,
                            "Judge lattice rotations by the grid's interior alone"),
       }) {
    option->excludes(pair);
  }
  declareTolerances(command, options);
  pair->excludes("--field-tolerance", "--median-gap", "--tail-gap");
  return [arguments, &command] {
    const auto& [sceneArguments, saved, chosen, report] = *arguments;
    return saved.files.empty() ? checkScene(*arguments, command.count("--json") > 0)
                               : saved.check(sceneArguments.reading, chosen.tolerances.lattice);
  };
}

}  // namespace fourtran

#include "app/commands/commands.h"
#include "app/show/share.h"
#include "model/io/session_pack.h"

namespace fourtran {
namespace {

struct ExportOptions {
  SceneArguments scene;
  std::string output;
  std::string what;
  int actions = 1;
};

Shared exportedAs(const ExportOptions& options) {
  if (options.what == "session" || options.what.empty()) {
    if (isPack(options.output)) return Shared::Pack;
    if (!options.what.empty() || extensionOf(options.output) == ".json") return Shared::Session;
    throw InputError("say with --what whether it is the field, its coefficients, the poses or the cloud");
  }
  const std::map<std::string, Shared> kinds{{"field", Shared::Field},
                                            {"coefficients", Shared::Coefficients},
                                            {"poses", Shared::Poses},
                                            {"cloud", Shared::Cloud}};
  return kinds.at(options.what);
}

/// Nothing is run for it.
Subject sessionOf(const SceneArguments& scene) {
  if (!scene.policy.command.empty())
    throw InputError("no file holds a command, so --serve cannot be part of a session");
  Subject subject{.session = scene.open()};
  if (const std::string& given = scene.policy.checkpoint; !given.empty()) {
    subject.session.checkpoint = isCode(given) ? std::filesystem::absolute(given).string() : loadPolicy(given).name;
    subject.session.fault = Fault::None;
    subject.session.recording.field.reset();
  }
  return subject;
}

Json runExport(const ExportOptions& options) {
  const Shared what = exportedAs(options);
  requireShareable(what, options.output, {});
  if (what == Shared::Session || what == Shared::Pack) {
    share(what, options.output, sessionOf(options.scene), {}, {});
  } else {
    const auto [policy, answer, opened] = options.scene.infer();
    const Picture picture{.scene = answer.scene,
                          .answer = std::make_shared<const Answer>(answer),
                          .phase = options.scene.chosenPhase(opened.look.value_or(Look()).phase),
                          .lens = {.actions = options.actions}};
    share(what, options.output, {picture, opened, policy.policy}, {}, {});
  }
  return {{"path", options.output}};
}

}  // namespace

Command addExport(CLI::App& app) {
  const auto options = std::make_shared<ExportOptions>();
  CLI::App& command =
      *app.add_subcommand("export", "Write a field, poses or the cloud for other programs, or pack a session");
  options->scene.declare(command);
  options->scene.declarePhase(command);
  command
      .add_option(
          "-o,--output", options->output,
          "An .npz or .csv; for ParaView, a field's .vti or else a .vtp; a session's .json, or its pack's .fourtran")
      ->required();
  command.add_option("--what", options->what, "Needed unless it is the session")
      ->check(CLI::IsMember({"field", "coefficients", "poses", "cloud", "session"}));
  command.add_option("--actions", options->actions, "How many distinct poses for each phase")
      ->check(CLI::Range(1, kMostAlternatives))
      ->capture_default_str();
  return [options] { return runExport(*options); };
}

}  // namespace fourtran

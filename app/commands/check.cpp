#include "app/check_json.h"
#include "app/commands/arguments.h"
#include "app/commands/commands.h"

namespace fourtran {
namespace {

struct CheckArguments {
  SceneArguments scene;
  CheckOptions options;
  bool thorough = false;
};

Json runCheck(const CheckArguments& arguments) {
  const OpenedScene opened = arguments.scene.open();
  CheckOptions options = arguments.options;
  if (arguments.thorough) options.pairs = 100;
  return toJson(Check::of(*arguments.scene.policy.load(opened).policy, opened.scene, options));
}

}  // namespace

Command addCheck(CLI::App& app) {
  const auto arguments = std::make_shared<CheckArguments>();
  CLI::App& command =
      *app.add_subcommand("check", "Test whether a policy is equivariant, and if not, say where and why");
  arguments->scene.declare(command);
  command.add_flag("--thorough", arguments->thorough);
  command.add_option("--seed", arguments->options.seed);
  command.add_option_function<std::string>(
      "--fault", [arguments](const std::string& name) { arguments->scene.policy.fault = faultNamed(name); });
  return [arguments] { return runCheck(*arguments); };
}

}  // namespace fourtran

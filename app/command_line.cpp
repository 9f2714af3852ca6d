#include "app/command_line.h"

#include <iostream>

#include "app/commands/commands.h"
#include "app/launch.h"
#include "model/base/error.h"

namespace fourtran {
namespace {

constexpr int kCheckFailed = 1;
constexpr int kBadInput = 2;
constexpr int kInternalFault = 3;

bool isTable(const Json& value) {
  if (!value.is_array() || value.empty()) return false;
  // Sentences get a line each.
  return value.front().is_structured() || (value.front().is_string() && value.front().get<std::string>().size() > 30);
}

/// A value or a list of them, with numbers to five digits.
std::string plainLine(const Json& value) {
  std::string line;
  for (const Json& item : value) {
    if (!line.empty()) line += ' ';
    if (item.is_number_float()) {
      line += value.is_array() ? std::format("{:9.5f}", item.get<double>()) : std::format("{:.5g}", item.get<double>());
    } else {
      line += item.is_string() ? item.get<std::string>() : formatJson(item);
    }
  }
  return line.empty() ? "none" : line;
}

/// For people: one key a line, and matrices by rows.
void printPlain(const Json& value, const std::string& indent) {  // NOLINT(misc-no-recursion)
  if (value.is_null()) {
    std::cout << indent << "none\n";
  } else if (value.is_object()) {
    for (const auto& [key, item] : value.items()) {
      const bool nested = item.is_object() || isTable(item);
      std::cout << indent << key << (nested ? ":\n" : ": ");
      printPlain(item, nested ? indent + "  " : "");
    }
  } else if (isTable(value)) {
    for (const Json& row : value) {
      if (row.is_object() && &row != &value.front()) std::cout << '\n';
      printPlain(row, indent);
    }
  } else {
    std::cout << indent << plainLine(value) << '\n';
  }
}

}  // namespace

int runCommandLine(int argc, char** argv) {
  // Idle threads would otherwise spin for 200 ms, on the cores that drawing needs.
  setenv("KMP_BLOCKTIME", "1", 0);  // NOLINT(concurrency-mt-unsafe)

  CLI::App app("FourTran Studio: a debugger for SE(3)-equivariant pick-and-place policies.", "fourtran");
  app.set_version_flag("--version", FOURTRAN_VERSION);
  std::vector<std::string> files;
  app.add_option("FILE", files,
                 "With no subcommand, opens the window on these: a scene or TASK:SEED, a checkpoint, meshes, a cloud, "
                 "a saved field, a folder of steps");
  PolicyArguments policy;
  policy.declare(app);
  OpenOptions reading;
  declareReading(app, reading);
  Launch launch;
  app.add_flag("--present", launch.present, "Open it full screen, for an audience");
  app.add_flag("--tour", launch.tour, "Start the guided tour, of the files or else of the gear");
  app.add_flag("--from-desktop", launch.fromDesktop)->group("");
  app.add_flag("--quit-when-drawn", launch.quitsWhenDrawn)->group("");
  app.require_subcommand(0, 1);

  // Read here, so that even a mistake in the other arguments is reported as JSON.
  const bool json = std::ranges::any_of(std::span(argv, argc), [](std::string_view word) { return word == "--json"; });
  std::map<const CLI::App*, Command> commands;
  for (const auto add : {addInfo, addInfer, addSample, addCheck, addTrain, addEval, addRender, addExport, addBench}) {
    Command command = add(app);
    CLI::App* added = app.get_subcommands({}).back();
    added->add_flag("--json", "Print one JSON object");
    commands[added] = std::move(command);
  }
  const auto fail = [&](int status, const std::string& message) {
    std::cerr << "fourtran: " << message << '\n';
    if (json) std::cout << formatJson({{"error", message}}) << '\n';
    return status;
  };

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      launch.request = {.names = files, .options = reading, .checkpoint = policy.checkpoint};
      launch.command = policy.command;
      launch.options = policy.options;
      return runStudio(launch);
    }
    if (!files.empty()) throw InputError(std::format("\"{}\" was not expected; see --help", files.front()));
    for (const CLI::Option* option : app.get_options()) {
      if (option->count() > 0) throw InputError(std::format("{} must come after the subcommand", option->get_name()));
    }
    const Json result = commands.at(app.get_subcommands().front())();
    if (json) {
      std::cout << formatJson(result) << '\n';
    } else {
      printPlain(result, "");
    }
    return result.value("passed", true) ? 0 : kCheckFailed;
  } catch (const CLI::Success& helpOrVersion) {
    return app.exit(helpOrVersion);
  } catch (const CLI::ParseError& error) {
    return fail(kBadInput, std::format("{}; see --help", error.what()));
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const std::exception& error) {
    return fail(kInternalFault, std::format("internal error: {}", error.what()));
  }
}

}  // namespace fourtran

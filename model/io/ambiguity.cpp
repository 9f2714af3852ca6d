#include "model/io/ambiguity.h"

#include <format>

#include "model/io/text.h"

namespace fourtran {
namespace {

std::string askOnCommandLine(const Question& question, const std::filesystem::path& path) {
  std::vector<std::string> values;
  values.reserve(question.choices.size());
  for (const Question::Choice& choice : question.choices) {
    // With "=", a value that starts with a minus is not taken for an option.
    values.push_back(std::format("{}{}{}", question.option, choice.value.starts_with('-') ? '=' : ' ', choice.value));
  }
  return std::format("{}{}{}. Give one of: {}", path.string(), path.empty() ? "" : ": ", question.cause,
                     joined(values, " | "));
}

}  // namespace

Ambiguity::Ambiguity(Question question, std::filesystem::path path)
    : InputError(askOnCommandLine(question, path)), question_(std::move(question)), path_(std::move(path)) {}

}  // namespace fourtran

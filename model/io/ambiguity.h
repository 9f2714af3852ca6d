#pragma once

#include <filesystem>
#include <vector>

#include "model/base/error.h"
#include "model/base/reading.h"

namespace fourtran {

/// Something that only the user can settle about a file.
struct Question {
  struct Choice {
    std::string value;
    std::string meaning;
  };

  std::string cause;
  /// The command-line option that answers it, and where the answer goes.
  std::string option;
  std::string Reading::* answer = nullptr;
  std::vector<Choice> choices;
};

/// A file can be read in several ways. A command stops with this message; the window asks the question.
class Ambiguity : public InputError {
 public:
  explicit Ambiguity(Question question, std::filesystem::path path = {});

  const Question& question() const { return question_; }
  const std::filesystem::path& path() const { return path_; }

 private:
  Question question_;
  std::filesystem::path path_;
};

}  // namespace fourtran

#pragma once

#include <QGuiApplication>
#include <clocale>
#include <filesystem>
#include <string>
#include <vector>

namespace fourtran {

/// A Qt application that is given none of the user's arguments, and leaves C's numbers with a decimal point.
template <class Application>
class QtApplication {
 public:
  explicit QtApplication(std::vector<std::string> qtOptions = {})
      : words_(std::move(qtOptions)), application_(count_, pointers_.data()) {
    // Qt adopts the user's locale, and a decimal comma would break the parsers and shaders of C libraries.
    std::setlocale(LC_NUMERIC, "C");  // NOLINT(concurrency-mt-unsafe)
  }

 private:
  std::vector<char*> pointers() {
    // Qt finds the program's folder from this.
    words_.insert(words_.begin(), std::filesystem::read_symlink("/proc/self/exe"));
    std::vector<char*> pointers(words_.size() + 1);
    std::ranges::transform(words_, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
  }

  std::vector<std::string> words_;
  std::vector<char*> pointers_ = pointers();
  int count_ = static_cast<int>(words_.size());
  Application application_;
};

/// Gives fonts to painters, with no display.
inline QtApplication<QGuiApplication> headlessApplication() {
  return QtApplication<QGuiApplication>({"-platform", "offscreen"});
}

}  // namespace fourtran

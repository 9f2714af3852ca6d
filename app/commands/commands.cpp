#include "app/commands/commands.h"

#include <unistd.h>

#include <iostream>

namespace fourtran {

void reportProgress(int done, int total, const std::string& text) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  if (!terminal && 10L * done / total == 10L * (done - 1) / total) return;
  std::cerr << std::format("{}{}/{} {}{}{}", terminal ? "\r" : "", done, total, text, terminal ? "\x1b[K" : "",
                           !terminal || done == total ? "\n" : "");
}

}  // namespace fourtran

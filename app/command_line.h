#pragma once

namespace fourtran {

/// Runs a subcommand, or opens the window. Returns the exit status: 0 if done, 1 if a check failed, 2 for bad input or
/// usage, and 3 for a fault of the program's own. Every error is caught here.
int runCommandLine(int argc, char** argv);

}  // namespace fourtran

// Parses the command line. Only parser.cpp knows the CLI11 library.
#pragma once

#include <vector>

#include "tools/cli/command.hpp"

namespace merels {

// Runs the command that `line` names, or answers --help or --version, and returns the exit status.
// The line begins with the program's name. Bad usage throws an Error.
int parse_and_run(const std::vector<Command>& commands, const std::vector<const char*>& line);

}  // namespace merels

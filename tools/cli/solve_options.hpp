// The options that `solve` and `plan` share.
#pragma once

#include "solver/solve.hpp"
#include "tools/cli/command.hpp"

namespace merels {

// --threads, which other commands take too.
Option threads_option();
int read_threads(const Arguments& arguments);

// The shared options, and then `more`.
std::vector<Option> solve_options(std::initializer_list<Option> more);

SolveOptions read_solve_options(const Arguments& arguments);

}  // namespace merels

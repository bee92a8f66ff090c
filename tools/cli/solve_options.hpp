// The options that `solve` and `plan` share.
#pragma once

#include "solver/solve.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {

// Declares --distance, --max-total, --threads and --memory.
void add_solve_options(CommandLine& line, SolveOptions& options);

// Once the line is read, adds the folder, the rules, and what the environment says.
void complete_solve_options(const DatabaseOptions& where, SolveOptions& options);

}  // namespace merels

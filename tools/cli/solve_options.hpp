// The options that `solve` and `plan` share.
#pragma once

#include "solver/solve.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {

// Declares --distance, --max-total, --threads and --memory.
void add_solve_options(CommandLine& line, SolveOptions& options);

// Once the line is read, adds the folder, the rules, and what the environment says.
void complete_solve_options(const DatabaseOptions& where, SolveOptions& options);

// Six men's morris and its like have boards of their own, which --stones does not choose. For a
// game that could be taken for one of them, this gives lines that say so, to go below its rules.
std::string note_on_board(const Rules& rules);

}  // namespace merels

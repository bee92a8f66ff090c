// Runs the solver for the command line: when it is told to, or when a question needs it.
#pragma once

#include <string>

#include "db/table/missing_table.hpp"
#include "solver/solve.hpp"

namespace merels {

// Returns a sentence that says how many tables were made, and how long that took.
std::string solve_with_progress(const SolveOptions& options,
                                const std::function<void(const Estimate&)>& on_start = {});

// At a terminal, asks whether to make the table, and if so makes it. Returns whether it has. Once
// the user has declined, it asks no more.
bool offer_to_solve(const MissingTable& table);

}  // namespace merels

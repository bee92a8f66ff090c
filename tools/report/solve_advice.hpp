// Says what a missing table takes to make.
#pragma once

#include <optional>
#include <string>

#include "db/table/missing_table.hpp"
#include "solver/solve.hpp"

namespace merels {

// The smallest solve that makes the table, unless its path is that of a compact file or looks so.
std::optional<SolveOptions> solve_for(const MissingTable& table);

// "solving the whole game takes about a minute and up to 2.8 GB of disk"
std::string cost_text(const SolveOptions& options);

}  // namespace merels

// Finds the positions that play can reach, from the start downwards. docs/internals/reachable.md
// explains how.
#pragma once

#include <functional>
#include <set>

#include "solver/moves/context.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

// Makes the `missing` tables among reachable_tables(), and reports each. The others must be in the
// folder.
void find_reachable(const std::set<TableId>& missing, int threads, SolverContext& context,
                    FolderWriter& writer, const std::function<void(const TableId&)>& on_done,
                    StopFlag stop);

// Reads one of those tables as a plane in which `mover` is to move.
Plane read_reachable(SolverContext& context, TaskLoop& tasks, const Table& table, Role mover);

}  // namespace merels

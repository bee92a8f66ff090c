// The rules of the game, said in pulls.
//
// A move either *stays* in its pair of subspaces (a slide or flight that takes nothing) or is an
// *exit* into a pair that is already solved (a placement or a capture).
#pragma once

#include <functional>

#include "db/index/table_id.hpp"
#include "solver/moves/context.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// Gives the finished plane of a subspace, with the role of its side to move.
using Finished = std::function<SharedPlane(const Subspace&, Role)>;

// The plane of a subspace as it would be if conversions were the only moves.
Plane pull_conversions(SolverContext& context, TaskLoop& tasks, const Subspace& subspace,
                       Role mover, CellWidth cell_width, const Finished& finished);

// The moves that stay, pulled from the other side's plane.
PullList quiet_moves(const Rules& rules, const Subspace& subspace, Role mover,
                     const SharedPlane& other);

}  // namespace merels

// The rules of the game, expressed as lists of pulls.
//
// A move is either *quiet* or a *conversion*. A quiet move, which is a slide or flight that takes
// nothing, stays within its pair of subspaces. A conversion, which is a placement or a capture,
// leads into a subspace that is already solved.
#pragma once

#include <functional>

#include "db/index/table_id.hpp"
#include "solver/moves/context.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// Gives the finished plane of a subspace in which the given role is to move.
using FinishedPlanes = std::function<SharedPlane(const Subspace&, Role)>;

// How many stones a placement can take, or with `placed` at 0, a slide or a flight.
int most_captures_by(const Rules& rules, const Subspace& subspace, int placed);

// The plane of a subspace as it would be if conversions were the only moves.
Plane pull_conversions(SolverContext& context, TaskLoop& tasks, const Subspace& subspace,
                       Role mover, CellWidth cell_width, const FinishedPlanes& finished);

// The pulls for the quiet moves of `mover`. `other` is the plane with the other side to move.
PullList quiet_moves(const Rules& rules, const Subspace& subspace, Role mover,
                     const SharedPlane& other);

}  // namespace merels

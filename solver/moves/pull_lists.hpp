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

// Carries out a list of pulls for every position with these stone counts.
Plane pull_plane(SolverContext& context, TaskLoop& tasks, Stage stage, StoneCounts counts,
                 CellWidth cell_width, const PullList& pull_list, Finish finish);

// The plane of a subspace as it would be if conversions were the only moves.
Plane pull_conversions(SolverContext& context, TaskLoop& tasks, const Subspace& subspace,
                       Role mover, CellWidth cell_width, const FinishedPlanes& finished);

// Adds the pulls for those moves of an action that take none of the `victims` stones on the board.
void add_moves_that_take_nothing(PullList& pull_list, const Rules& rules, int victims,
                                 const SharedPlane& source, PullAction action);

// The pulls for the quiet moves of `mover`. `other` is the plane with the other side to move.
PullList quiet_moves(const Rules& rules, const Subspace& subspace, Role mover,
                     const SharedPlane& other);

}  // namespace merels

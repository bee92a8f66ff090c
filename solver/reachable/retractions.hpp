// The rules of the game backwards, as lists of pulls. In these planes a set bit means that play can
// reach the position, so a position is set if taking back some move leads to one that is.
#pragma once

#include <functional>

#include "solver/moves/pull_lists.hpp"

namespace merels {

// Gives the positions of a subspace from which play can go on, with the given role to move. Here a
// null plane means that there are none, as when the game has no such subspace.
using EarlierPlanes = std::function<SharedPlane(const Subspace&, Role)>;

// The positions of a subspace that arise at the start, or by a placement or a capture.
Plane pull_entries(SolverContext& context, TaskLoop& tasks, const Subspace& subspace, Role mover,
                   const EarlierPlanes& earlier);

// The pulls that take back the quiet moves into a subspace. `before` has the other side to move.
PullList quiet_retractions(const Rules& rules, const Subspace& subspace, Role mover,
                           const SharedPlane& before);

// Sets the cells of `plane` that the pulls find, and flags the matrices that gain any. If
// `changed` is given, only the sources' matrices that it flags can hold anything new.
void join_pulls(SolverContext& context, TaskLoop& tasks, const PullList& pull_list,
                const MatrixFlags* changed, Plane& plane, MatrixFlags& gained);

}  // namespace merels

// Turns a plane of bits into the one that shows the same positions with the roles exchanged.
#pragma once

#include "solver/moves/context.hpp"

namespace merels {

// The result has a cell set if `plane` has, with the attacker's stones as the defender's.
Plane with_roles_exchanged(SolverContext& context, TaskLoop& tasks, const Plane& plane);

}  // namespace merels

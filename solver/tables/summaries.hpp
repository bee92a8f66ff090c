// The counts that go at the front of a table file.
#pragma once

#include "solver/planes/plane.hpp"
#include "solver/simd/counter.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// Counts the positions that the attacker wins, in a plane of bits. If there is a plane `among`,
// only the positions that it has set are counted.
Summary summarise_outcomes(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover,
                           const Plane* among = nullptr);

// The same for each distance in a plane of bytes. It also finds one of the longest.
Summary summarise_dtw(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover,
                      const Plane* among = nullptr);

}  // namespace merels

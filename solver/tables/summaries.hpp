// The counts that go at the front of a table file.
#pragma once

#include "solver/planes/plane.hpp"
#include "solver/simd/counter.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

Summary summarise_outcomes(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover);
Summary summarise_dtw(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover);

}  // namespace merels

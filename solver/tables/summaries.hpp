// The counts that go at the front of a table file.
#pragma once

#include "solver/counter.hpp"
#include "solver/crew.hpp"
#include "solver/plane.hpp"

namespace merels {

Summary summarise_outcomes(const Counter& counter, Crew& crew, const Plane& plane, Role mover);
Summary summarise_dtw(const Counter& counter, Crew& crew, const Plane& plane, Role mover);

}  // namespace merels

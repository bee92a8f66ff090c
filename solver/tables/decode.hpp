// Turns table files back into planes.
#pragma once

#include "db/table.hpp"
#include "solver/crew.hpp"
#include "solver/workshop.hpp"

namespace merels {

// The plane of bits or, with `dtw`, of bytes.
Plane reload(Workshop& workshop, Crew& crew, const Table& outcomes, const Table* dtw);

}  // namespace merels

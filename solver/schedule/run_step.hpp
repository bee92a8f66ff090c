#pragma once

#include <map>

#include "solver/moves/context.hpp"
#include "solver/schedule/steps.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

using Planes = std::map<TableId, SharedPlane>;

// Makes a job's planes from its inputs, and hands its tables to the archive.
Planes run_job(const Job& job, const Planes& inputs, Workshop& workshop, Crew& crew,
               Archive& archive);

}  // namespace merels

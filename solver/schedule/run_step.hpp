#pragma once

#include <map>

#include "solver/archive.hpp"
#include "solver/jobs.hpp"
#include "solver/workshop.hpp"

namespace merels {

using Planes = std::map<TableId, SharedPlane>;

// Makes a job's planes from its inputs, and hands its tables to the archive.
Planes run_job(const Job& job, const Planes& inputs, Workshop& workshop, Crew& crew,
               Archive& archive);

}  // namespace merels

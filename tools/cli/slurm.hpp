// Writes the script of `merels plan --slurm`.
#pragma once

#include <string>

#include "solver/solve.hpp"

namespace merels {

// A shell script that submits the jobs of a solve to Slurm, and then a job that finishes it.
// `options.threads` is the number for each job. Throws Error if a job needs over `options.memory`.
std::string slurm_script(const SolveOptions& options, const std::vector<Job>& jobs);

}  // namespace merels

// The two parts of merels_bench, the solver's benchmark.
#pragma once

#include "solver/solve.hpp"

namespace merels {

// Registers benchmarks of the kernels and of whole passes, for each of this machine's instruction
// sets.
void register_kernel_benchmarks();

// Solves into a temporary folder, and prints where the time went beside the reference solver's.
void report_whole_solve(SolveOptions options);

}  // namespace merels

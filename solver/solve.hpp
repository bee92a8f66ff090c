// Builds a database, or finishes one that was begun.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "solver/schedule/estimate.hpp"
#include "solver/schedule/jobs.hpp"
#include "solver/tasks/timings.hpp"

namespace merels {

struct SolveOptions {
  std::filesystem::path folder = {};
  Rules rules = {};
  Metric detail = Metric::dtc;
  std::optional<int> max_total = {};         // only the moving phase, up to this many stones in all
  int threads = 0;                           // 0: default_threads()
  std::optional<std::uint64_t> memory = {};  // in bytes; without it, what is free
  std::string simd = {};                     // an instruction set by name; empty for the best
  std::optional<StepRange> step_range =
      {};  // only these steps, while other solvers may share the folder
};

// Throws Error unless the options describe a solve.
void check_options(const SolveOptions& options);

// What is about to be done.
struct Forecast {
  std::size_t tables_wanted = 0;
  std::size_t tables_missing = 0;
  std::uint64_t disk_needed = 0;  // an estimate, in bytes, for the missing tables and the drafts
  std::uint64_t disk_free = 0;
  std::uint64_t memory_needed = 0;  // the least that works
  std::uint64_t memory_limit = 0;
  int threads = 0;
  std::string simd = {};
};

// Either may be empty. They are never called at the same time.
struct SolveListener {
  std::function<void(const Forecast&)> on_start = {};
  std::function<void(double share_done, const Subspace& finished)> on_progress = {};
};

// Throws Error if the folder is in use, damaged or for other rules, or if there is too little
// memory or disk. Whenever and however it stops, the same call carries on.
Timings solve(const SolveOptions& options, const SolveListener& listener = {});

}  // namespace merels

// Builds a database, or finishes one that was begun.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "solver/schedule/jobs.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

struct SolveOptions {
  std::filesystem::path folder = {};
  Rules rules = {};
  Metric detail = Metric::dtc;
  std::optional<int> max_total = {};         // only the moving phase, up to this many stones in all
  int threads = 0;                           // 0: default_threads()
  std::optional<std::uint64_t> memory = {};  // in bytes; without it, the default limit
  std::string simd = {};                     // an instruction set by name; empty for the best
  std::optional<StepRange> step_range = {};  // only these steps, in a shared folder
  StopFlag stop = nullptr;                   // tested before each item of each loop
  bool reachable = false;  // whether to find the positions that play can reach, too
};

// The instruction set that $MERELS_SIMD names, for SolveOptions.
std::string simd_from_environment();

// Throws Error unless the options describe a solve.
void check_options(const SolveOptions& options);

// What is left to do in a folder with these contents.
Plan plan_solve(const SolveOptions& options, Access access, FolderContents contents);

// The same for the tables that the options' folder has now. It checks the options too.
Plan plan_solve(const SolveOptions& options, Access access);

// What a solve is about to do. Sizes are in bytes.
struct Estimate {
  std::size_t tables_missing = 0;
  std::size_t tables_wanted = 0;  // missing or not
  std::uint64_t disk_needed = 0;
  std::uint64_t disk_free = 0;
  std::uint64_t memory_needed = 0;  // the least that works
  std::uint64_t memory_limit = 0;   // the most that it uses
  int threads = 0;
  std::string simd = {};
};

// Callbacks that report on a solve. Either may be empty, and no two calls overlap.
struct SolveListener {
  std::function<void(const Estimate&)> on_start = {};
  std::function<void(double share_done, const Subspace& finished)> on_progress = {};
};

// Makes the missing tables. Throws Error if the folder is in use, damaged or for other rules, if
// there is too little memory, if a write fails, or if it is stopped. After any interruption, the
// same call carries on.
Timings solve(const SolveOptions& options, const SolveListener& listener = {});

}  // namespace merels

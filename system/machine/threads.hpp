// Decides how many threads every command uses. docs/commands.md gives the rules, under "Threads".
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace merels {

inline constexpr int most_threads = 4096;

// OMP_NUM_THREADS if it is set, and otherwise usable_cores(root).
int default_threads(const std::filesystem::path& root = "/");

// The memory that some work will allocate, in bytes. The default for each thread is an estimate.
struct Footprint {
  std::uint64_t shared = 0;
  std::uint64_t per_thread = 16 << 20;
};

// Starts the calling thread's OpenMP team, and returns its size: `wanted`, or fewer if the system's
// limits leave no room for so many beside the work. The runtime ends the process when it cannot
// create a thread, but it creates no more while parallel regions ask for this size or for 1.
int start_threads(int wanted, const Footprint& work = {});

// The number of threads to give a parallel region that wants `wanted`, where 0 means the default.
// Starts the team if that has not been done.
int team_size(int wanted);

// The size of a team in which `threads` threads are to run OpenMP tasks. Outside Linux, GCC's
// runtime lets the last thread that reaches a barrier sleep through all tasks that are made later,
// so the team needs one more.
constexpr int task_team_size(int threads) {
#if defined(__linux__) || defined(__clang__)
  return threads;
#else
  return threads == 1 ? 1 : threads + 1;
#endif
}

// Throws an Error that names the limits unless one more thread can be started, for a purpose such
// as "to write the tables".
void require_spare_thread(const std::string& purpose);

}  // namespace merels

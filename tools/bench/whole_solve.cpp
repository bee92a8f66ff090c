// Times a whole solve by stage, and the reference solver for comparison.
#include <fmt/core.h>
#include <unistd.h>

#include <numeric>

#include "db/table/folder.hpp"
#include "system/machine/limits.hpp"
#include "tests/solver/reference/reference.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

class ScratchFolder {
 public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_ = fs::temp_directory_path() / fmt::format("merels-bench-{}", ::getpid());
};

// The number of positions up to symmetry. Dividing by 16 undercounts the few symmetric ones.
double positions_in(const Rules& rules) {
  double total = 0;
  for (const Subspace& subspace : subspaces(rules))
    total += static_cast<double>(position_count(standard_board, subspace)) / 16;
  return total;
}

void report_reference() {
  const Rules rules = {.stones = {4, 4}};
  Stopwatch stopwatch;
  ReferenceSolver solver(rules);
  for (const Subspace& subspace : subspaces(rules)) {
    solver.for_each({subspace.mover_board, subspace.other_board},
                    {subspace.mover_hand, subspace.other_hand},
                    [](const Position&, const Value&, int) {});
  }
  fmt::print("reference solver   {:.0f} ns a position (four stones, all distances, one thread)\n\n",
             stopwatch.lap() * 1e9 / positions_in(rules));
}

}  // namespace

void report_whole_solve(SolveOptions options) {
  const ScratchFolder folder;
  options.folder = folder.path();
  const auto announce = [&](const Estimate& estimate) {
    fmt::print("solving {} on {} threads with {}\n", describe(options.rules), estimate.threads,
               estimate.simd);
  };
  Stopwatch stopwatch;
  const Timings timings = solve(options, {announce});
  const double seconds = stopwatch.lap();

  const double work = std::accumulate(timings.work.begin(), timings.work.end(), 0.0);
  std::uint64_t size = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path()))
    size += entry.file_size();
  fmt::print("time               {:.1f} s\n", seconds);
  fmt::print("work               {:.1f} s, {:.2f} ns a position\n", work,
             work * 1e9 / positions_in(options.rules));
  for (std::size_t stage = 0; stage < stage_names.size(); ++stage) {
    fmt::print("  {:<16} {:.1f} s\n", stage_names.at(stage), timings.work.at(stage));
  }
  fmt::print("peak memory        {}\n", readable_size(peak_memory()));
  fmt::print("database           {}\n", readable_size(size));
  report_reference();
}

}  // namespace merels

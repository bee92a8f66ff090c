// How quickly a folder of tables or a compact file answers single lookups.
#include "db/query/open.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

void report_uncached(const Database& database, Metric wanted, std::string_view label) {
  const std::vector<Position> positions = sampler_for(database).next(10'000);
  const auto look_up = [&](std::size_t i) {
    static_cast<void>(database.value(positions[i], wanted));
  };
  time_each(positions.size(), look_up);  // This brings the files into the system's page cache.
  print_times(label, time_each(positions.size(), look_up));
}

void report_cached(const Database& database) {
  constexpr int rounds = 2000;
  const std::vector<Position> positions = sampler_for(database).next(1000);
  Stopwatch stopwatch;
  for (int round = 0; round <= rounds; ++round) {
    for (const Position& position : positions) {
      static_cast<void>(database.stored_outcome(position));
    }
    if (round == 0) stopwatch.lap();  // The first round only fills the cache.
  }
  fmt::print("an outcome, cached: {:.2f} us\n",
             1e6 * stopwatch.lap() / static_cast<double>(rounds * positions.size()));
}

int run(const std::vector<std::string>& arguments) {
  const std::string& path = arguments[0];
  // A folder gets a cache with no room for a block. A compact file's default cache is small.
  const Database uncached(open_store(path, is_compact_path(path) ? default_cache_bytes : 1));
  report_uncached(uncached, Metric::outcome, "an outcome, not cached:");
  if (uncached.detail() != Metric::outcome)
    report_uncached(uncached, Metric::dtc, "with dtc, not cached:");
  if (!is_compact_path(path)) report_cached(Database(open_store(path)));
  fmt::print("peak memory: {:.0f} MB\n", static_cast<double>(peak_memory()) / 1e6);
  return 0;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_probe DATABASE", merels::run);
}

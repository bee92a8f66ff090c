// How quickly a compact file answers, and whether it agrees with the folder that it came from.
#include "tools/bench/sampling.hpp"

#include "db/query/batch.hpp"
#include "db/query/open.hpp"

namespace merels {
namespace {

int compare(const std::string& file, const std::string& folder, std::size_t count) {
  const Database compact(open_store(file, std::size_t{6} << 30));
  const Database tables(open_store(folder));
  UniformSampler sampler = sampler_for(compact);
  std::size_t differences = 0;
  for (std::size_t done = 0; done < count;) {
    const std::vector<Position> positions =
        sampler.next(std::min<std::size_t>(count - done, 10'000'000));
    const std::vector<Value> found = try_values(compact, positions, compact.detail());
    const std::vector<Value> expected = try_values(tables, positions, compact.detail());
    for (std::size_t i = 0; i < positions.size(); ++i, ++done) {
      if (found[i] != expected[i] || found[i].outcome == Outcome::unknown) ++differences;
    }
  }
  fmt::print("{} of {} random positions differ\n", differences, count);
  return differences == 0 ? 0 : 1;
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.size() == 3) return compare(arguments[0], arguments[1], std::stoull(arguments[2]));
  const Database database(open_store(arguments[0]));
  print_times("outcome", time_probes(database, 20'000, Metric::outcome));
  if (database.detail() == Metric::dtc)
    print_times("with dtc", time_probes(database, 10'000, Metric::dtc));
  fmt::print("peak memory {:.0f} MB\n", static_cast<double>(peak_memory()) / 1e6);
  return 0;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_compact FILE [FOLDER POSITIONS]",
                               merels::run);
}

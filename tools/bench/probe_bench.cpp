// How quickly a folder of tables answers lookups.
#include <omp.h>
#include <zstd.h>

#include "system/machine/threads.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

// A baseline: times the decompression of the 64 KB of raw table around each position, compressed
// with plain zstd at its default level.
Times time_plain_blocks(const Folder& folder, const std::vector<Position>& positions) {
  BlockDecoder decoder;
  std::vector<Bytes> blocks;
  for (const Position& position : positions) {
    const TableId id = {subspace_of(position), blocks.size() % 2 == 0 ? attacker : defender};
    const Table table = folder.open(id);
    if (table.block_count() < 3) continue;
    const Index index(id.board_counts()[attacker], id.board_counts()[defender]);
    const std::size_t first = std::min<std::size_t>(
        index.slot(stones_by_role(position, id.mover)) / slots_per_block(id.metric),
        table.block_count() - 3);
    Bytes plain = table.read_bits(first, decoder);
    const Bytes second = table.read_bits(first + 1, decoder);
    plain.insert(plain.end(), second.begin(), second.end());
    Bytes& compressed = blocks.emplace_back(ZSTD_compressBound(plain.size()));
    compressed.resize(
        ZSTD_compress(compressed.data(), compressed.size(), plain.data(), plain.size(), 0));
  }
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                        ZSTD_freeDCtx);
  Bytes plain(std::size_t{1} << 16);
  return time_each(blocks.size(), [&](std::size_t i) {
    ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), blocks[i].data(),
                        blocks[i].size());
  });
}

double probes_a_second(const Database& database, const std::vector<Position>& positions, int rounds,
                       int threads) {
  Stopwatch stopwatch;
  parallel_for(rounds, threads, [&](std::size_t /*round*/, int /*thread*/) {
    for (const Position& position : positions) {
      static_cast<void>(database.value(position, Metric::outcome));
    }
  });
  return static_cast<double>(rounds * positions.size()) / stopwatch.lap();
}

int run(const std::vector<std::string>& arguments) {
  const Folder folder(arguments[0]);
  const Database cold(folder, {}, 1);  // Its cache has no room for any block.
  const Database warm(folder);
  UniformSampler sampler = sampler_for(cold);
  const std::vector<Position> many = sampler.next(50'000);
  const std::vector<Position> few = sampler.next(1000);

  static_cast<void>(time_probes(cold, 50'000, Metric::outcome));  // fills the page cache
  const Times outcomes = time_probes(cold, 50'000, Metric::outcome);
  const Times blocks = time_plain_blocks(folder, few);
  print_times("outcome, empty cache", outcomes);
  print_times("unpacking 64 KB of plain zstd", blocks);
  fmt::print("{:<34} {:.2f}\n", "ratio of the medians", outcomes.median / blocks.median);
  print_times("with distances, empty cache", time_probes(cold, 10'000, Metric::dtw));

  probes_a_second(warm, few, 4, 1);
  probes_a_second(cold, many, 1, 1);
  for (int threads = 1; threads <= omp_get_max_threads(); threads *= 2) {
    const double cached = probes_a_second(warm, few, 2000 * threads, threads);
    fmt::print(
        "{} threads: {:.0f} probes a second with an empty cache, {:.0f} from the cache ({:.2f} us "
        "each)\n",
        threads, probes_a_second(cold, many, 2 * threads, threads), cached, 1e6 * threads / cached);
  }
  return 0;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_probe FOLDER", merels::run);
}

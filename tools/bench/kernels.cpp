// Benchmarks of the solver's kernels, each alone on matrices in the cache, and of a whole move
// pass.
#include <benchmark/benchmark.h>

#include <cstring>
#include <random>

#include "solver/moves/pull_lists.hpp"
#include "tools/bench/bench.hpp"

namespace merels {
namespace {

constexpr Subspace large_subspace = {8, 8, 0, 0};
constexpr StoneCounts large_counts = {8, 8};

void randomise(std::span<std::uint8_t> bytes) {
  std::minstd_rand random(1);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random() >> 8);
}

// Bytes read and written each second by one thread that copies far more than any cache holds.
double memory_bandwidth() {
  constexpr std::size_t size = std::size_t{256} << 20;
  PagePool pool;
  const Pages pages(pool, 2 * size);
  std::memset(pages.data(), 1, 2 * size);
  double best = 0;
  for (int attempt = 0; attempt < 5; ++attempt) {
    Stopwatch stopwatch;
    std::memcpy(pages.data(), pages.data() + size, size);
    benchmark::ClobberMemory();
    best = std::max(best, 2 * size / stopwatch.lap());
  }
  return best;
}

// Three matrices of bits of the largest size, filled with random bytes.
class Matrices {
 public:
  Matrices() : pages_(pool_, 3 * largest_bit_matrix) {
    randomise({pages_.data(), 3 * largest_bit_matrix});
  }

  static constexpr MaterialId material{Rings::material_count - 1};
  Tiles operator[](int number) const {
    return tiles_at(pages_.data() + number * largest_bit_matrix, material, material);
  }

 private:
  PagePool pool_;
  Pages pages_;
};

template <class Kernel>
void time_kernel(benchmark::State& state, Kernel kernel) {
  const Matrices matrices;
  while (state.KeepRunning()) {
    kernel(matrices);
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(largest_bit_matrix));
}

// Clang's static analyser cannot see that Google Benchmark keeps what is registered, and would
// report a leak.
template <class Run>
void add_benchmark([[maybe_unused]] const std::string& name,
                   [[maybe_unused]] benchmark::TimeUnit unit, [[maybe_unused]] Run run) {
#ifndef __clang_analyzer__
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(unit);
#endif
}

void register_matrix_kernels(const Kernels& simd) {
  const BitKernels& kernels = simd.bits;
  const auto add = [&](const char* name, auto kernel) {
    const std::string title = std::string(simd.name) + "/bits/" + name;
    add_benchmark(title, benchmark::kMicrosecond,
                  [=](benchmark::State& state) { time_kernel(state, kernel); });
  };
  std::vector<BandMove> moves;  // one from each band
  for (std::uint8_t band = 0; band < Rings::widest_material; ++band) {
    moves.push_back({band, static_cast<std::uint8_t>(7 * band % Rings::widest_material),
                     shuffle_number(all_images, symmetry_of(band))});
  }
  const auto pull_through = [=](Symmetry symmetry) {
    return [=](const Matrices& m) {
      Prefetcher idle;
      kernels.pull(m[0], m[1].view(), moves, symmetry, {}, idle);
    };
  };
  add("pull", pull_through(identity));
  add("pull_turned", pull_through(Symmetry{5}));
  add("transpose", [=](const Matrices& m) { kernels.transpose(m[0].view(), m[1]); });
  add("combine",
      [=](const Matrices& m) { kernels.combine(m[0].view(), m[1].view(), Finish::invert, m[2]); });
}

// Times one pass of all slides over the largest subspace. It reads one plane from memory and writes
// another.
void time_pass(benchmark::State& state, const Kernels& kernels) {
  static const double bandwidth = memory_bandwidth();
  SolverContext context({}, kernels, 1);
  TaskLoop tasks;
  const Layout& layout = context.layout(large_counts);
  const auto source = std::make_shared<Plane>(context.new_plane(large_counts, CellWidth::bit));
  randomise({source->tiles(MatrixId{0}).data, layout.size()});
  Plane result = context.uniform_plane(tasks, large_counts, CellWidth::bit, Uniformity::zeros);
  const PullList pull_list = quiet_moves(context.rules(), large_subspace, attacker, source);
  MovePass& move_pass = context.move_pass();

  Stopwatch stopwatch;
  while (state.KeepRunning()) {
    move_pass.begin(layout, pull_list);
    const std::span<const MatrixId> order = layout.visiting_order(attacker);
    for (std::size_t i = 0; i < order.size(); ++i) {
      move_pass.prefetch({result.bits(order[i])}, order[std::min(i + 1, order.size() - 1)]);
      move_pass.compute(order[i], Finish::invert, result.tiles(order[i]));
    }
  }
  const double seconds = stopwatch.lap() / static_cast<double>(state.iterations());
  state.counters["ns_a_position"] =
      seconds * 1e9 * 16 / static_cast<double>(position_count(standard_board, large_subspace));
  state.counters["bandwidth"] = bandwidth;
  state.counters["share_of_bandwidth"] =
      2 * static_cast<double>(layout.size()) / seconds / bandwidth;
}

}  // namespace

void register_kernel_benchmarks() {
  for (const Kernels* kernels : available_kernels()) {
    register_matrix_kernels(*kernels);
    add_benchmark(std::string(kernels->name) + "/pass", benchmark::kMillisecond,
                  [=](benchmark::State& state) { time_pass(state, *kernels); });
  }
}

}  // namespace merels

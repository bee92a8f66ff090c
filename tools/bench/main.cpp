// merels_bench: times a whole solve, and then the solver's kernels.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cstdlib>
#include <string>

#include "system/error.hpp"
#include "tools/bench/bench.hpp"

namespace merels {
namespace {

constexpr const char* help =
    "merels_bench [--stones=N] [--distance=none|capture|end] [--threads=N] [--benchmark_...]\n"
    "  --stones=0 leaves out the whole solve, and --benchmark_filter=none the kernels";

// Parses the arguments that Google Benchmark has not consumed.
SolveOptions parse(std::span<char*> arguments) {
  const char* const simd = std::getenv("MERELS_SIMD");
  SolveOptions options = {.detail = Metric::outcome, .simd = simd != nullptr ? simd : ""};
  for (const std::string argument : arguments) {
    const std::string value = argument.substr(argument.find('=') + 1);
    const bool is_number = !value.empty() && value.size() < 5 &&
                           value.find_first_not_of("0123456789") == std::string::npos;
    if (argument.starts_with("--stones=") && is_number) {
      options.rules.stones.fill(std::stoi(value));
    } else if (argument.starts_with("--threads=") && is_number) {
      options.threads = std::stoi(value);
    } else if (argument == "--distance=capture") {
      options.detail = Metric::dtc;
    } else if (argument == "--distance=end") {
      options.detail = Metric::dtw;
    } else if (argument != "--distance=none") {
      throw Error(Fault::bad_input, fmt::format("cannot use '{}'\n{}", argument, help));
    }
  }
  return options;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  try {
    benchmark::Initialize(&argc, argv);
    const merels::SolveOptions options = merels::parse({argv + 1, argv + argc});
    // The solve runs first, so that the process's peak memory is that of the solve.
    if (options.rules.stones[merels::white] > 0) merels::report_whole_solve(options);
    merels::register_kernel_benchmarks();
    benchmark::RunSpecifiedBenchmarks();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "merels_bench: %s\n", error.what());
    return 1;
  }
}

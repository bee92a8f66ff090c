// Small solves on several threads, for ThreadSanitizer to watch. Between them they reach every loop
// that threads share. This program does without Catch2, which takes long to compile.
// Usage: threaded_solves EMPTY_FOLDER
#include <exception>
#include <iostream>
#include <stdexcept>

#include "solver/solve.hpp"

namespace merels {
namespace {

constexpr int thread_count = 4;

struct Stop : std::exception {};

void run(const char* title, const SolveOptions& options, const SolveListener& listener = {}) {
  std::cout << title << '\n' << std::flush;
  solve(options, listener);
}

void run_until_stopped(const char* title, const SolveOptions& options,
                       const SolveListener& listener) {
  try {
    run(title, options, listener);
  } catch (const Stop&) {
    return;
  }
  throw std::runtime_error("the solve ended before it was stopped");
}

void run_solves(const std::filesystem::path& scratch) {
  const Rules sliding = {.stones = {4, 3}, .flying = Flying::no};
  SolveOptions options = {scratch / "sliding", sliding, Metric::outcome, {}, thread_count};
  run("Outcomes, with dense and sparse passes", options);

  options.detail = Metric::dtw;
  int steps = 0;
  const auto stop_at_fifth_step = [&](double, const Subspace&) {
    if (++steps == 5) throw Stop();
  };
  run_until_stopped("Distances, stopped while steps are running", options,
                    {{}, stop_at_fifth_step});

  const auto note_least_memory = [&](const Estimate& estimate) {
    options.memory = estimate.memory_needed;
    throw Stop();
  };
  run_until_stopped("An estimate", options, {note_least_memory});
  run("The remaining distances in the least memory, so that planes are decoded", options);

  const Rules flying = {
      .stones = {3, 3}, .mill_stones = MillStones::never, .diagonals = true, .draw_after = 9};
  run("Flights and protected mills", {scratch / "flying", flying, Metric::dtc, {}, thread_count});

  run("Reachable positions, on a board with a centre",
      {.folder = scratch / "reachable",
       .rules = parse_rules("seven-mens --stones 4,3"),
       .threads = thread_count,
       .reachable = true});
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw std::runtime_error("usage: threaded_solves EMPTY_FOLDER");
    merels::run_solves(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

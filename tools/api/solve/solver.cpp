// The functions of merels_solve.h.
#include <merels_solve.h>

#include <chrono>

#include "db/query/location.hpp"
#include "solver/background_solve.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "tools/api/convert.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_solver : merels::BackgroundSolve {
  using BackgroundSolve::BackgroundSolve;
};

namespace merels {
namespace {

static_assert(sizeof(merels_solving) == 64 && sizeof(merels_solve_progress) == 32);

// Only libmerels knows how the struct packs the rules.
std::optional<Rules> rules_by_name(const merels_rules* rules) {
  if (rules == nullptr) return std::nullopt;
  std::array<char, MERELS_TEXT_SIZE> name = {};
  if (merels_format_rules(rules, name.data(), name.size()) != MERELS_OK) {
    refuse(merels_error_message());
  }
  return parse_rules(name.data());
}

int threads_for(std::int32_t asked) {
  if (asked == MERELS_SOLVE_ON_ALL_CORES) return default_threads();
  return std::max(1, at_most(most_threads, asked, "threads"));
}

SolveOptions solve_options(const Location& location, const merels_solving& given) {
  check_reserved(given.reserved, "merels_solving");
  constexpr std::array details = {Metric::dtc, Metric::outcome, Metric::dtw};
  // The caller may change its directory while the solve runs.
  SolveOptions options = {
      .folder = std::filesystem::absolute(location.folder.path()),
      .rules = location.rules,
      .detail = details.at(at_most(MERELS_DISTANCE_END, given.distance, "distance")),
      .threads = threads_for(given.threads),
      .simd = simd_from_environment(),
      .reachable = at_most<bool>(1, given.reachable, "reachable")};
  if (given.max_total != 0) options.max_total = given.max_total;
  if (given.max_total > 2 * most_stones) refuse("the total of stones must be at most 24");
  if (given.memory_bytes != 0) options.memory = given.memory_bytes;
  check_options(options);
  return options;
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_parse_size(const char* text, uint64_t* bytes) {
  return deliver(bytes, [&] { return parse_size("memory", &required(text, "the text")); });
}

MERELS_API merels_status merels_begin_solve(const merels_rules* rules, const char* path,
                                            const merels_solving* options, merels_solver** solver) {
  return deliver(solver, [&] {
    const std::optional<Rules> given = rules_by_name(rules);
    const Location location = locate_folder(database_path(optional_path(path), given), given);
    return new merels_solver(
        solve_options(location, options != nullptr ? *options : merels_solving()));
  });
}

MERELS_API merels_status merels_wait_for_solve(merels_solver* solver, uint32_t milliseconds,
                                               merels_solve_progress* progress) {
  return deliver(progress, [&]() -> merels_solve_progress {
    if (!required(solver, "the solver").is_done_within(std::chrono::milliseconds(milliseconds))) {
      return {solver->share_done(), 0, {}};
    }
    return {1, 1, {}};
  });
}

MERELS_API void merels_free_solver(merels_solver* solver) { delete solver; }

}  // extern "C"
}  // namespace merels

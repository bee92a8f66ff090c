#include "tools/api/conditions.hpp"

#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "game/notation/notation.hpp"
#include "tools/api/convert.hpp"

namespace merels {
namespace {

std::pair<int, int> checked_range(const merels_range& range, const std::string& name) {
  if (range.least < 0 || range.most < range.least) {
    refuse("the range of " + name + " cannot be from " + std::to_string(range.least) + " to " +
           std::to_string(range.most));
  }
  return {range.least, range.most};
}

// Returns whether the phase is the moving one, or nothing for either phase.
std::optional<bool> checked_phase(std::int32_t phase) {
  if (at_most(MERELS_MOVING, phase, "the phase") == MERELS_ANY_PHASE) return std::nullopt;
  return phase == MERELS_MOVING;
}

NamedValues checked_filter(const merels_filter& given) {
  check_reserved<std::uint32_t>(given.reserved, "merels_filter");
  NamedValues conditions;
  if (given.subspaces != nullptr) conditions.add("subspace", given.subspaces);
  if (given.partial != 0) conditions.add("partial", "");
  if (const auto moving = checked_phase(given.phase))
    conditions.add("phase", *moving ? "moving" : "placing");
  if (const auto outcome = checked_outcome(given.outcome))
    conditions.add("value", to_string(*outcome));
  const auto [least, most] = checked_range(given.plies, "plies");
  if (const Metric metric = checked_detail(given.distance); metric != Metric::outcome) {
    conditions.add(metric == Metric::dtc ? "dtc" : "dtw",
                   std::to_string(least) + "-" + std::to_string(most));
  } else if (most > 0) {
    refuse("a range of plies needs the distance MERELS_DTC or MERELS_DTW");
  }
  return conditions;
}

}  // namespace

FindQuery checked(const Rules& rules, const merels_search* search) {
  const merels_search& given = required(search, "the search");
  check_reserved<std::uint32_t>(given.reserved, "merels_search");
  FindQuery query = {.filter = read_filter(rules, checked_filter(given.filter)),
                     .zugzwang = given.zugzwang != 0,
                     .pattern = {at_most<Points>(all_points, given.mover, "mover"),
                                 at_most<Points>(all_points, given.other, "other"),
                                 at_most<Points>(all_points, given.empty, "empty")},
                     .longest = given.longest != 0};
  if (given.best_moves != nullptr)
    query.best_moves = checked_range(*given.best_moves, "best moves");
  if (given.differs != nullptr) query.differs_from = given.differs->database;
  if (given.first > 0) query.limit = given.first;
  return query;
}

SampleRequest checked(const Rules& rules, const merels_sampling* sampling) {
  const merels_sampling& given = required(sampling, "the sampling");
  check_reserved<std::uint32_t>(given.reserved, "merels_sampling");
  return {.filter = read_sample_request(rules, checked_filter(given.filter)).filter,
          .count = given.count,
          .seed = given.seed,
          .from_play = given.from_play != 0,
          .careless_percent = at_most(100, given.careless_percent, "the careless percentage")};
}

PuzzleFilter checked(const merels_puzzle_options* options) {
  const merels_puzzle_options& given = required(options, "the pointer to the options");
  check_reserved<std::uint32_t>(given.reserved, "merels_puzzle_options");
  PuzzleFilter filter = {.moving_phase = checked_phase(given.phase)};
  if (const std::optional<Outcome> outcome = checked_outcome(given.outcome)) {
    if (outcome == Outcome::loss) refuse("a puzzle is to win or to draw, and not to lose");
    filter.kind = outcome == Outcome::win ? PuzzleKind::win : PuzzleKind::save;
  }
  if (const auto range = checked_range(given.difficulty, "difficulty"); range.second > 0) {
    at_most(highest_difficulty, range.first, "the difficulty");
    std::tie(filter.least_difficulty, filter.most_difficulty) = range;
  }
  return filter;
}

}  // namespace merels

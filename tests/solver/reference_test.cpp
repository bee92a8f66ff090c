// Checks the reference solver against the known counts and against the definition of a value.
#include "tests/solver/reference/reference.hpp"

#include <algorithm>

#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// The cells of the subspace's row in a table of counts.
std::vector<std::string> counts_row(ReferenceSolver& solver, const Subspace& subspace) {
  std::array<std::uint64_t, 3> positions = {};  // by outcome
  std::array<int, 3> longest = {};
  std::uint64_t plies = 0;
  solver.for_each({subspace.mover_board, subspace.other_board},
                  {subspace.mover_hand, subspace.other_hand},
                  [&](const Position&, const Value& value, int images) {
                    const auto outcome = static_cast<std::size_t>(value.outcome);
                    positions.at(outcome) += images;
                    longest.at(outcome) = std::max(longest.at(outcome), value.dtw.value_or(0));
                    plies += value.dtw.value_or(0) * images;
                  });
  const auto [losses, draws, wins] = positions;
  using std::to_string;
  return {to_string(subspace.mover_board),
          to_string(subspace.other_board),
          to_string(subspace.mover_hand),
          to_string(subspace.other_hand),
          to_string(wins),
          to_string(draws),
          to_string(losses),
          wins > 0 ? to_string(longest.back()) : "",
          losses > 0 ? to_string(longest.front()) : "",
          to_string(plies)};
}

// The definition of a value, from those one move later.
Value implied_value(ReferenceSolver& solver, const Rules& rules, const Position& position) {
  Value best = {Outcome::loss, 0, 0};
  for (const Move& move : legal_moves(rules, position)) {
    const Value next = solver.value(play(position, move));
    Value mine = {opposite(next.outcome), move.makes_progress() ? 1 : next.dtc.value_or(0) + 1,
                  next.dtw.value_or(0) + 1};
    if (rules.draw_after > 0 && mine.dtc > rules.draw_after) mine.outcome = Outcome::draw;
    if (mine.outcome > best.outcome) best = mine;
    if (mine.outcome != best.outcome) continue;
    const bool hurries = best.outcome == Outcome::win;
    best.dtc = hurries ? std::min(best.dtc, mine.dtc) : std::max(best.dtc, mine.dtc);
    best.dtw = hurries ? std::min(best.dtw, mine.dtw) : std::max(best.dtw, mine.dtw);
  }
  if (rules.draw_after > 0) best.dtw.reset();
  return best.outcome == Outcome::draw ? Value{Outcome::draw} : best;
}

TEST_CASE("the reference solver has the known counts", "[reference][.slow-ci]") {
  ReferenceSolver solver({});
  const auto rows = data_rows("standard-counts.csv");
  CHECK(counts_row(solver, {3, 3}) == rows.at(0));
  CHECK(counts_row(solver, {4, 3}) == rows.at(1));
  CHECK(counts_row(solver, {3, 4}) == rows.at(2));

  for (const Colour first : {white, black}) {
    const Value start = solver.value({.hands = {3, 3}, .turn = first});
    CHECK(start == Value{Outcome::win, 1, 23});
  }
}

TEST_CASE("each reference value follows from those one move later", "[reference][.slow-ci]") {
  const Rules rules = GENERATE(
      Rules{.stones = {3, 3}, .flying = Flying::no, .diagonals = true, .move_while_placing = true},
      Rules{.stones = {3, 3}, .flying = Flying::no, .mill_stones = MillStones::never},
      Rules{.stones = {4, 3}, .flying = Flying::no, .draw_after = 7});
  INFO(describe(rules));
  ReferenceSolver solver(rules);
  RandomPositions random;
  for (const Subspace& subspace : subspaces(rules)) {
    int wrong = 0;
    for (int i = 0; i < 1000; ++i) {
      const Position position = random.next(subspace, i % 2 == 0 ? white : black);
      if (solver.value(position) != implied_value(solver, rules, position)) ++wrong;
    }
    INFO(to_string(subspace));
    CHECK(wrong == 0);
  }
}

}  // namespace
}  // namespace merels

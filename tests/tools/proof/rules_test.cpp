// Compares the C++ checker's moves with the game's. No certificate could show that the checker
// overlooks a move of the opponent, since it would then accept all the more.
#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include "game/position.hpp"
#include "tests/support/catch.hpp"

// The checker is one file with no header, so that a reader has everything in one place.
#define main checker_main         // NOLINT(readability-identifier-naming)
#include "tools/proof/check.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

namespace {

// The mover's stones and the other side's, after each move.
using Results = std::set<std::pair<Points, Points>>;

Results by_the_game(const merels::Rules& rules, const merels::Position& position) {
  Results results;
  for (const merels::Move& move : legal_moves(rules, position)) {
    const auto [own, other] = play(position, move).stones;
    results.emplace(own, other);
  }
  return results;
}

Results by_the_checker(const Rules& rules, const merels::Position& position) {
  Results results;
  const Points other = position.stones[1];
  const auto land = [&](Points own, Points to) {
    rules.for_each_capture_count(own, to, std::popcount(other), [&](int taken) {
      any_after_taking(taken, other, [&](Points rest) {
        results.emplace(own, rest);
        return false;
      });
    });
  };
  rules.for_each_move(position.stones[0], position.hands[0], board & ~(position.stones[0] | other),
                      land);
  return results;
}

// Chance alone would seldom put all of a side's stones in mills, or all but one.
Points random_stones(std::mt19937& random, Points free, int most_loose) {
  Points stones = in_mills(random() & free);
  for (int loose = random() % (most_loose + 1); loose > 0; --loose) {
    stones |= free & 1U << random() % 24;
  }
  return stones;
}

merels::Position random_position(std::mt19937& random) {
  const Points other = random_stones(random, board, 4);
  const Points own = random_stones(random, board & ~other, 24);
  const int least_hand = std::max(3 - std::popcount(own), 0);
  return {.stones = {own, other}, .hands = {least_hand + static_cast<int>(random() % 2), 0}};
}

}  // namespace

TEST_CASE("the checker has the game's moves under all the rules that a certificate can state") {
  const bool flying = GENERATE(false, true);
  const bool optional = GENERATE(false, true);
  const bool two = GENERATE(false, true);
  merels::Rules rules;
  rules.flying = flying ? merels::Flying::yes : merels::Flying::no;
  rules.capture_optional = optional;
  rules.double_mill_takes_two = two;
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    const merels::Position position = random_position(random);
    CAPTURE(flying, optional, two, position.stones, position.hands);
    REQUIRE(by_the_checker({9, flying, optional, two}, position) == by_the_game(rules, position));
  }
}

// Compares the search with plain minimax, and checks what the evaluation counts.
#include "game/search.hpp"

#include <algorithm>
#include <random>

#include "db/index/symmetry.hpp"
#include "game/notation/notation.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

int minimax(const Rules& rules, const Position& position, int depth) {
  if (ending(rules, position) != Ending::none) return -won_game_score - depth;
  if (depth == 0) return evaluate(rules, position, Evaluation::stones_and_slides);
  int highest = -2 * won_game_score;
  for (const Move& move : legal_moves(rules, position)) {
    highest = std::max(highest, -minimax(rules, play(position, move), depth - 1));
  }
  return highest;
}

// The positions of a game of random moves, without the last.
std::vector<Position> positions_of_random_game(const Rules& rules, std::size_t plies) {
  std::mt19937 random(1);
  std::vector<Position> game;
  Position position = start_position(rules);
  while (game.size() < plies && ending(rules, position) == Ending::none) {
    game.push_back(position);
    const std::vector<Move> moves = legal_moves(rules, position);
    position = play(position, moves[random() % moves.size()]);
  }
  return game;
}

void check_equals_minimax(Search& search, const Rules& rules, const Position& position, int depth) {
  INFO(fen(rules, position));
  const int highest = search.score(position, depth);
  const std::vector<Move> moves = legal_moves(rules, position);
  std::vector<Move> best;
  for (const Move& move : moves) {
    const int score = -minimax(rules, play(position, move), depth - 1);
    REQUIRE(search.reaches(position, move, depth, score));
    REQUIRE_FALSE(search.reaches(position, move, depth, score + 1));
    REQUIRE(search.score(position, move, depth) == score);
    REQUIRE(score <= highest);
    if (score == highest) best.push_back(move);
  }
  REQUIRE(search.best_moves(position, moves, depth) == best);
}

TEST_CASE("the search gives the results of minimax, also after one that was cut off") {
  constexpr Rules rules = {.flying = Flying::no};
  const std::vector<Position> game = positions_of_random_game(rules, 60);
  REQUIRE(game.size() == 60);
  Search search(rules);
  for (std::size_t ply = 14; ply < game.size(); ply += 3) {
    search.best_moves_within(game[ply], legal_moves(rules, game[ply]), 6, 500);
    check_equals_minimax(search, rules, game[ply], 4);
  }
}

TEST_CASE("a search stops at its limit of nodes, and gives the best moves of a whole depth") {
  const Position start = start_position({});
  const std::vector<Move> moves = legal_moves({}, start);
  Search search({});
  const std::vector<Move> best = search.best_moves_within(start, moves, 20, 5000);
  CHECK(search.nodes() > 5000);
  CHECK(search.nodes() < 5500);
  CHECK(std::ranges::is_permutation(best, Search({}).best_moves(start, moves, 3)));
}

TEST_CASE("all images of a position have one evaluation") {
  const Rules rules = GENERATE(Rules{}, Rules{.diagonals = true});
  for (const Position& position : positions_of_random_game(rules, 40)) {
    for (int symmetry = 0; symmetry < most_symmetries; ++symmetry) {
      Position image = with_colours_exchanged(position);
      image.stones = image_of(standard_board, symmetry, image.stones);
      REQUIRE(evaluate(rules, image, Evaluation::length) ==
              evaluate(rules, position, Evaluation::length));
    }
  }
}

}  // namespace
}  // namespace merels

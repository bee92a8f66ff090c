#include "study/puzzles/weak_game.hpp"

#include "db/query/database.hpp"
#include "game/search.hpp"

namespace merels {
namespace {

// A game opens at random for variety, and stops after a long shuffle, which brings few new
// positions. Both lengths are in plies, and are estimates.
constexpr std::size_t random_plies = 4;
constexpr int longest_shuffle = 12;

// A player looks 1 to 3 plies ahead, which gives both mistakes and sense. Whoever has more stones
// looks least far, so that games stay close and reach endgames in which the result is still open.
int depth_for(const Position& position, std::mt19937_64& random) {
  const int lead =
      position.stones_left(position.turn) - position.stones_left(opponent(position.turn));
  if (lead != 0) return lead > 0 ? 1 : 3;
  return static_cast<int>(random() % 3) + 1;
}

}  // namespace

std::vector<Move> weak_game(const Rules& rules, std::mt19937_64& random) {
  Search search(rules);
  std::vector<Move> game;
  Position position = start_position(rules);
  while (position.quiet_plies < longest_shuffle && !drawn_by_limit(rules, position)) {
    std::vector<Move> moves = legal_moves(rules, position);
    if (moves.empty()) break;
    if (game.size() >= random_plies) {
      moves = search.best_moves(position, moves, depth_for(position, random));
    }
    game.push_back(moves[random() % moves.size()]);
    position = play(position, game.back());
  }
  return game;
}

}  // namespace merels

#include "db/play/search.hpp"

#include <algorithm>

#include "game/require.hpp"

namespace merels {
namespace {

constexpr int beyond_any_score = 2 * won_game_score;

int worth(const Rules& rules, const Position& position, Colour side) {
  return stone_score * position.stones_left(side) +
         rules.board().slides(position.stones[side], position.empty());
}

}  // namespace

int Search::score(const Position& position, int depth) {
  MERELS_REQUIRE(depth >= 0);
  if (std::ssize(plies_) <= depth) plies_.resize(depth + 1);
  return alpha_beta(position, depth, -beyond_any_score, beyond_any_score);
}

int Search::score(const Position& position, const Move& move, int depth) {
  return -score(play(position, move), depth - 1);
}

bool Search::reaches(const Position& position, const Move& move, int depth, int least) {
  MERELS_REQUIRE(depth >= 1);
  if (std::ssize(plies_) <= depth) plies_.resize(depth + 1);
  return -alpha_beta(play(position, move), depth - 1, -least, 1 - least) >= least;
}

std::vector<Move> Search::best_moves(const Position& position, std::span<const Move> moves,
                                     int depth) {
  MERELS_REQUIRE(depth >= 1);
  if (std::ssize(plies_) <= depth) plies_.resize(depth + 1);
  std::vector<Move> best;
  int highest = -beyond_any_score;
  for (const Move& move : moves) {
    const int found = -alpha_beta(play(position, move), depth - 1, -beyond_any_score, 1 - highest);
    if (found > highest) best.clear();
    if (found >= highest) best.push_back(move);
    highest = std::max(highest, found);
  }
  return best;
}

int Search::alpha_beta(const Position& position, int depth, int alpha, int beta) {
  ++nodes_;
  if (const Ending end = ending(rules_, position); end != Ending::none) {
    return end == Ending::full_board ? 0 : -won_game_score - depth;
  }
  if (depth == 0) {
    return worth(rules_, position, position.turn) -
           worth(rules_, position, opponent(position.turn));
  }
  Ply& ply = plies_[depth];
  legal_moves(rules_, position, ply.moves);
  const auto quiet = std::partition(ply.moves.begin(), ply.moves.end(),
                                    [](const Move& move) { return move.taken != 0; });
  std::partition(quiet, ply.moves.end(), [&](const Move& move) { return move == ply.killer; });
  for (const Move& move : ply.moves) {
    alpha = std::max(alpha, -alpha_beta(play(position, move), depth - 1, -beta, -alpha));
    if (alpha < beta) continue;
    if (move.taken == 0) ply.killer = move;
    break;
  }
  return alpha;
}

}  // namespace merels

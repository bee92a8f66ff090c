#include "game/search.hpp"

#include <algorithm>

#include "system/require.hpp"

namespace merels {
namespace {

constexpr int beyond_any_score = 2 * won_game_score;

// The transposition table has 2^15 entries, or 512 KB. The size is an estimate, which trades the
// nodes that it saves against the time to clear it. Shallow searches meet few transpositions, and
// do without it.
constexpr int transposition_bits = 15;
constexpr int least_transposing_depth = 4;

// | pending 2 | turn 1 | White's hand 4 | Black's hand 4 | White's stones 25 | Black's stones 25 |
std::uint64_t transposition_key(const Position& position) {
  const std::uint64_t counts = position.pending_captures << 9 | position.turn << 8 |
                               position.hands[white] << 4 | position.hands[black];
  return (counts << most_points | position.stones[white]) << most_points | position.stones[black];
}

}  // namespace

int Search::score(const Position& position, int depth) {
  MERELS_REQUIRE(depth >= 0);
  prepare(depth);
  return alpha_beta(position, depth, -beyond_any_score, beyond_any_score);
}

int Search::score(const Position& position, const Move& move, int depth) {
  return -score(play(position, move), depth - 1);
}

bool Search::reaches(const Position& position, const Move& move, int depth, int least) {
  MERELS_REQUIRE(depth >= 1);
  prepare(depth - 1);
  return -alpha_beta(play(position, move), depth - 1, -least, 1 - least) >= least;
}

std::vector<Move> Search::best_moves(const Position& position, std::span<const Move> moves,
                                     int depth) {
  MERELS_REQUIRE(depth >= 1);
  prepare(depth);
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

std::vector<Move> Search::best_moves_within(const Position& position, std::span<const Move> moves,
                                            int depth, std::uint64_t node_limit) {
  std::vector<Move> best = best_moves(position, moves, 1);
  std::vector<Move> ordered(moves.begin(), moves.end());
  node_limit_ = nodes_ + node_limit;
  for (int plies = 2; plies <= depth && moves.size() > 1; ++plies) {
    // The best moves so far go first, since a high score early cuts the other searches short.
    std::stable_partition(ordered.begin(), ordered.end(), [&](const Move& move) {
      return std::find(best.begin(), best.end(), move) != best.end();
    });
    std::vector<Move> deeper = best_moves(position, ordered, plies);
    if (nodes_ > node_limit_) break;
    best = std::move(deeper);
  }
  node_limit_ = UINT64_MAX;
  return best;
}

void Search::prepare(int depth) {
  if (std::ssize(plies_) <= depth) plies_.resize(depth + 1);
  if (depth >= least_transposing_depth) table_.resize(std::size_t{1} << transposition_bits);
}

// Returns the score if it lies between alpha and beta, and otherwise a bound on it that does not.
int Search::alpha_beta(const Position& position, int depth, int alpha, int beta) {
  if (++nodes_ > node_limit_) return 0;
  if (const Ending end = ending(rules_, position); end != Ending::none) {
    return end == Ending::full_board ? 0 : -won_game_score - depth;
  }
  if (depth == 0) return evaluate(rules_, position, evaluation_);
  std::uint16_t best = UINT16_MAX;
  if (table_.empty()) return search_moves(position, depth, alpha, beta, best);

  // Multiplying by 2^64 over the golden ratio spreads the keys (Fibonacci hashing).
  const std::uint64_t key = transposition_key(position);
  Transposition& entry = table_[key * 0x9E3779B97F4A7C15 >> (64 - transposition_bits)];
  if (entry.key == key) {
    if (entry.depth == depth && entry.least >= beta) return entry.least;
    if (entry.depth == depth && entry.most <= alpha) return entry.most;
    best = entry.best;
  }
  const int found = search_moves(position, depth, alpha, beta, best);
  if (nodes_ <= node_limit_) {
    entry = {key, static_cast<std::int16_t>(found > alpha ? found : -beyond_any_score),
             static_cast<std::int16_t>(found < beta ? found : beyond_any_score),
             static_cast<std::uint16_t>(depth), best};
  }
  return found;
}

// Tries the move with the index `best` first, then captures, the killer move and the rest. Leaves
// the index of the best move in `best`.
int Search::search_moves(const Position& position, int depth, int alpha, int beta,
                         std::uint16_t& best) {
  Ply& ply = plies_[depth];
  legal_moves(rules_, position, ply.moves);
  const std::size_t first = best;
  int highest = -beyond_any_score;
  const auto cuts_off = [&](std::size_t i) {
    const Move& move = ply.moves[i];
    const int found =
        -alpha_beta(play(position, move), depth - 1, -beta, -std::max(alpha, highest));
    if (found > highest) best = static_cast<std::uint16_t>(i);
    highest = std::max(highest, found);
    if (found >= beta && move.taken == 0) ply.killer = move;
    return found >= beta;
  };
  if (first < ply.moves.size() && cuts_off(first)) return highest;
  const auto stage_of_move = [&](const Move& move) {
    return move.taken != 0 ? 0 : move == ply.killer ? 1 : 2;
  };
  for (int stage = 0; stage < 3; ++stage) {
    for (std::size_t i = 0; i < ply.moves.size(); ++i) {
      if (i != first && stage_of_move(ply.moves[i]) == stage && cuts_off(i)) return highest;
    }
  }
  return highest;
}

}  // namespace merels

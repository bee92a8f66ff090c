#include "tools/engine/engine_draws.hpp"

#include <algorithm>
#include <array>

#include "tools/analysis/verdict.hpp"

namespace merels {
namespace {

bool same_board(const Position& a, const Position& b) {
  return a.stones == b.stones && a.hands == b.hands && a.turn == b.turn;
}

bool is_decided(Outcome outcome) { return outcome == Outcome::win || outcome == Outcome::loss; }

// Either limit may be 0 for none.
int tighter_limit(int a, int b) { return a == 0 || b == 0 ? a + b : std::min(a, b); }

bool third_occurrence(std::span<const Position> game, Repetition counting) {
  const Position& now = game.back();
  if (counting == Repetition::off || now.pending_captures > 0) return false;
  const bool all = counting == Repetition::every_position;
  return std::count_if(game.begin() + (all ? 0 : 1), game.end(), [&](const Position& earlier) {
           return same_board(earlier, now) && (all || earlier.quiet_plies > 0);
         }) >= 3;
}

bool reply_can_repeat(const Rules& rules, Repetition counting, std::vector<Position> game) {
  const Position position = game.back();
  game.emplace_back();
  for (const Move& reply : legal_moves(rules, position)) {
    game.back() = play(position, reply);
    if (!reply.makes_progress() && third_occurrence(game, counting)) return true;
  }
  return false;
}

// Whether the side that loses after the move can reach a draw rule first.
bool ends_in_draw(const Database& database, const DrawRules& draws, std::vector<Position> game,
                  const RankedMove& move) {
  if (move.ends_game) return false;
  const Position position = game.back();
  const Position next = play(position, move.move);
  if (move.move.makes_progress()) {
    const int limit = draws.limit_in(next);
    return limit > 0 && stands(next, database.value(next, Metric::dtc), limit) == false;
  }
  const int limit = draws.limit_in(position);
  if (limit > 0 && stands(position, move.value, limit) == false) return true;
  game.push_back(next);
  return draws.draw(game) || (move.value.outcome == Outcome::win &&
                              reply_can_repeat(database.rules(), draws.repetition, game));
}

// Whether the game lasts too few plies for a limit to matter. `first` is the best move by dtw.
bool ends_before_any_limit(const DrawRules& draws, const Position& position, const Value& first) {
  const int limit = tighter_limit(draws.limit, draws.endgame_limit);
  return limit == 0 || (first.dtw && within_limit(position, *first.dtw, limit));
}

}  // namespace

int DrawRules::limit_in(const Position& position) const {
  const bool endgame =
      std::min(position.stones_left(white), position.stones_left(black)) == fewest_stones;
  return endgame ? tighter_limit(limit, endgame_limit) : limit;
}

bool DrawRules::draw(std::span<const Position> game) const {
  const int plies = limit_in(game.back());
  return (plies > 0 && !within_limit(game.back(), 1, plies)) || third_occurrence(game, repetition);
}

std::vector<EngineMove> rank_under_draw_rules(const Database& database, const DrawRules& draws,
                                              const std::vector<Position>& game, Order order) {
  std::vector<EngineMove> moves;
  for (const RankedMove& move : database.moves(game.back(), order)) {
    const bool drawn = is_decided(move.value.outcome) && ends_in_draw(database, draws, game, move);
    moves.push_back({move, drawn ? Outcome::draw : move.value.outcome});
  }
  // Where a limit can matter, both sides play by dtc, because a capture resets the count.
  const bool by_dtc = !moves.empty() && !ends_before_any_limit(draws, game.back(), moves[0].value);
  const auto sort_key = [&](const EngineMove& move) -> std::array<int, 2> {
    const bool drawn = move.outcome == Outcome::draw;
    const int dtc = by_dtc ? move.value.dtc.value_or(longest_draw_limit) : 0;
    switch (move.value.outcome) {
      case Outcome::win:
        return {drawn ? 1 : 0, dtc};
      case Outcome::draw:
        return {2, 0};
      case Outcome::loss:
        return {drawn ? 3 : 4, -dtc};
      default:
        return {5, 0};
    }
  };
  std::stable_sort(moves.begin(), moves.end(), [&](const EngineMove& a, const EngineMove& b) {
    return sort_key(a) < sort_key(b);
  });
  return moves;
}

}  // namespace merels

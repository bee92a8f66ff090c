// Makes the values of moves and positions from *stored values*, which are those of the tables: for
// a no-progress count of 0 and no pending capture. Single lookups and batches both do it this way.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "db/index/table_id.hpp"
#include "game/draw_rules.hpp"
#include "game/value.hpp"

namespace merels {

// How hard a drawing move makes the opponent's life (see pressure.hpp).
struct Pressure {
  double score = 0;
  int replies = 0;         // the opponent's legal moves
  int losing_replies = 0;  // those that turn the draw into a loss
};

struct RankedMove {
  Move move = {};
  Value value = {};  // for the player who makes the move, that move included
  bool ends_game = false;
  std::optional<Pressure> pressure = {};  // only for a drawing move in Order::pressure
};

constexpr bool decided(Outcome outcome) {
  return outcome == Outcome::win || outcome == Outcome::loss;
}

constexpr std::optional<int> one_more(std::optional<int> plies) {
  return plies ? std::optional(*plies + 1) : std::nullopt;
}

// Applies the position's no-progress count to a stored value.
inline Value under_limit(const Rules& rules, const Position& position, const Value& value) {
  if (limit_in(rules, position) == 0 || !decided(value.outcome)) return value;
  if (!value.dtc) return position.quiet_plies == 0 ? value : Value();
  return limits_of(rules).in_time(position, *value.dtc) ? value : Value{Outcome::draw};
}

// The value of a move for its player, given the value `after` that it leaves to the opponent. For
// example, a quiet move that leaves a loss in 4 plies is a win in 5.
Value value_of_move(const Position& position, const Move& move, const Value& after);

// What must be read after a move to value it in `metric`. A placement or capture has a dtc of 1.
constexpr Metric metric_after(const Position& position, const Move& move, Metric metric) {
  return metric == Metric::dtc && makes_progress(position, move) ? Metric::outcome : metric;
}

// Whether the move itself places or takes a stone, which declining a pending capture never does.
constexpr bool places_or_takes(const Move& move) { return move != Move() && move.makes_progress(); }

// `after` is the stored value after the move, as far as metric_after().
RankedMove ranked_move(const Rules& rules, const Position& position, const Move& move,
                       Metric metric, const Value& after);

// Sorts as Database::moves_by_value() describes.
void sort_best_first(std::vector<RankedMove>& moves);

// The value of a position in which a capture is pending, given its moves, best first.
Value value_of_best_capture(std::span<const RankedMove> captures);

}  // namespace merels

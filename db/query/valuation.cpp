#include "db/query/valuation.hpp"

#include <algorithm>
#include <array>

namespace merels {
namespace {

// The captures all have a dtc of 1, but declining may have a longer one, and the best move by dtw
// need not be the best by dtc.
std::optional<int> best_dtc(std::span<const RankedMove> captures, Outcome outcome) {
  std::optional<int> best;
  bool certain = true;
  for (const RankedMove& capture : captures) {
    const Value& value = capture.value;
    if (value.outcome != outcome && value.outcome != Outcome::unknown) continue;
    certain = certain && value.dtc;
    if (!value.dtc) continue;
    if (!best || (outcome == Outcome::win ? value.dtc < best : value.dtc > best)) best = value.dtc;
  }
  return certain || (outcome == Outcome::win && best == 1) ? best : std::nullopt;
}

}  // namespace

Value value_of_move(const Position& position, const Move& move, const Value& after) {
  const std::optional<int> dtc =
      after.dtc && makes_progress(position, move) ? 1 : one_more(after.dtc);
  return {opposite(after.outcome), dtc, one_more(after.dtw)};
}

RankedMove ranked_move(const Rules& rules, const Position& position, const Move& move,
                       Metric metric, const Value& after) {
  Value value = value_of_move(position, move, after);
  if (metric < Metric::dtc) value.dtc.reset();
  if (metric < Metric::dtw) value.dtw.reset();
  const bool ends_game = ending(rules, play(position, move)) != Ending::none;
  if (decided(value.outcome)) {
    const bool progress = makes_progress(position, move);
    // A placement or capture has a dtc of 1, which needs no table of distances.
    if (metric >= Metric::dtc && progress) value.dtc = 1;
    // A quiet move adds to the no-progress count, so without a dtc its outcome is uncertain even
    // from a count of 0.
    if (!value.dtc && !progress && limit_in(rules, position) > 0) value = {};
  }
  return {move, under_limit(rules, position, value), ends_game};
}

// Wins are compared by dtw only if every win has one, and likewise losses.
void sort_best_first(std::vector<RankedMove>& moves) {
  const auto all_have_dtw = [&](Outcome outcome) {
    return std::all_of(moves.begin(), moves.end(), [&](const RankedMove& move) {
      return move.value.outcome != outcome || move.value.dtw;
    });
  };
  const bool wins_by_dtw = all_have_dtw(Outcome::win);
  const bool losses_by_dtw = all_have_dtw(Outcome::loss);
  const auto order = [&](const RankedMove& move) -> std::array<int, 4> {
    constexpr int far = 1 << 20;  // longer than any distance
    const int dtc = move.value.dtc.value_or(far);
    const int dtw = move.value.dtw.value_or(far);
    const int goes_on = move.ends_game ? 0 : 1;
    switch (move.value.outcome) {
      case Outcome::win:
        // Among wins without distances, a placement or capture at least makes progress.
        return {0, wins_by_dtw ? dtw : goes_on, dtc, places_or_takes(move.move) ? 0 : 1};
      case Outcome::draw:
        return {1, goes_on};
      case Outcome::loss:
        return {2, losses_by_dtw ? -dtw : 0, -dtc};
      default:
        return {3};
    }
  };
  std::stable_sort(moves.begin(), moves.end(),
                   [&](const RankedMove& a, const RankedMove& b) { return order(a) < order(b); });
}

Value value_of_best_capture(std::span<const RankedMove> captures) {
  const RankedMove& best = captures.front();
  Value value = best.value;
  for (const RankedMove& other : captures) {
    const bool unknown = other.value.outcome == Outcome::unknown;
    if (unknown && value.outcome != Outcome::win) return {};
    const bool rival = unknown || other.value.outcome == value.outcome;
    if (rival && !other.value.dtw && !best.ends_game) value.dtw.reset();
  }
  value.dtc = best_dtc(captures, value.outcome);
  return value;
}

}  // namespace merels

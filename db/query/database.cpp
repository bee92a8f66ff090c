#include "db/query/database.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "db/query/pressure.hpp"
#include "db/query/tie_break.hpp"
#include "db/table/folder_store.hpp"
#include "game/notation/notation.hpp"
#include "system/error.hpp"
#include "system/not_ready.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

constexpr Value lost = {Outcome::loss, 0, 0};

Metric highest_metric(const Store& store) {
  Metric highest = Metric::outcome;
  for (const TableId& id : store.tables()) highest = std::max(highest, id.metric);
  return highest;
}

bool decided(Outcome outcome) { return outcome == Outcome::win || outcome == Outcome::loss; }

std::optional<int> one_more(std::optional<int> plies) {
  return plies ? std::optional(*plies + 1) : std::nullopt;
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
        return {0, wins_by_dtw ? dtw : goes_on, dtc, move.move.makes_progress() ? 0 : 1};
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

}  // namespace

Value value_of_move(const Move& move, const Value& after) {
  const std::optional<int> dtc = after.dtc && move.makes_progress() ? 1 : one_more(after.dtc);
  return {opposite(after.outcome), dtc, one_more(after.dtw)};
}

Database::Database(std::shared_ptr<const Store> store, const Rules& rules)
    : store_(std::move(store)),
      rules_(store_->rules().value_or(rules)),
      detail_(highest_metric(*store_)) {}

Database::Database(Folder folder, const Rules& rules, std::size_t cache_bytes)
    : Database(std::make_shared<FolderStore>(std::move(folder), cache_bytes), rules) {}

Value Database::value(const Position& position, Metric wanted) const {
  const Value value = try_value(position, wanted);
  if (value.outcome == Outcome::unknown) throw MissingTableError(missing_table(position));
  return value;
}

Value Database::try_value(const Position& position, Metric wanted) const {
  if (subspace_of(position).game_over()) return lost;
  if (position.pending_captures > 0) return best_capture(position, wanted);
  return under_limit(position, stored_value(position, to_read(wanted)));
}

std::vector<RankedMove> Database::moves(const Position& position, Metric wanted) const {
  std::vector<RankedMove> ranked = moves_by_value(position, wanted);
  break_ties(rules_, position, ranked);
  return ranked;
}

std::vector<RankedMove> Database::moves_by_value(const Position& position, Metric wanted) const {
  std::vector<RankedMove> moves;
  attempt_each(legal_moves(rules_, position),
               [&](const Move& move) { moves.push_back(rank(position, move, to_read(wanted))); });
  sort_best_first(moves);
  return moves;
}

std::vector<RankedMove> Database::moves(const Position& position, Order order,
                                        Metric wanted) const {
  std::vector<RankedMove> ranked = moves(position, wanted);
  if (order == Order::pressure) sort_by_pressure(*this, position, ranked);
  return ranked;
}

std::vector<Move> Database::keeping_moves(const Position& position) const {
  if (drawn_by_limit(rules_, position)) return {};
  const Outcome outcome = value(position, Metric::outcome).outcome;
  std::vector<Move> moves = legal_moves(rules_, position);
  std::erase_if(moves, [&](const Move& move) {
    const std::optional<bool> kept = keeps(position, outcome, move);
    if (!kept) throw MissingTableError(missing_table(position));
    return !*kept;
  });
  return moves;
}

std::vector<Move> Database::known_keeping_moves(const Position& position, Outcome outcome) const {
  MERELS_REQUIRE(outcome != Outcome::unknown);
  std::vector<Move> moves = legal_moves(rules_, position);
  std::erase_if(moves, [&](const Move& move) { return keeps(position, outcome, move) != true; });
  return moves;
}

bool Database::best_is_certain(const Position& position, Outcome first, Outcome last) const {
  if (first == Outcome::win || last != Outcome::unknown) return true;
  return value(position, Metric::outcome).outcome == first;
}

// No move does better than the position, so one table decides: a win is kept if the opponent is
// left in the table of losses, and a draw if the opponent is not left in the table of wins.
std::optional<bool> Database::keeps(const Position& position, Outcome outcome,
                                    const Move& move) const {
  if (outcome == Outcome::loss) return true;
  if (rules_.draw_after > 0) {
    const Outcome result = rank(position, move, Metric::dtc).value.outcome;
    return result == Outcome::unknown ? std::nullopt : std::optional(result == outcome);
  }
  const Position next = play(position, move);
  if (outcome == Outcome::win) return is_lost(next);
  const std::optional<bool> won = store_->marks(next, attacker);
  return won ? std::optional(!*won) : std::nullopt;
}

Value Database::stored_value(const Position& position, Metric metric) const {
  if (const Ending end = ending(rules_, position); end != Ending::none) {
    return end == Ending::full_board ? Value{Outcome::draw} : lost;
  }
  Value value = {store_->outcome(position)};
  if (metric >= Metric::dtc) value.dtc = distance(position, value.outcome, Metric::dtc);
  if (metric >= Metric::dtw) value.dtw = distance(position, value.outcome, Metric::dtw);
  return value;
}

std::optional<int> Database::distance(const Position& position, Outcome outcome,
                                      Metric metric) const {
  if (!decided(outcome)) return std::nullopt;
  if (!has_tables(rules_, subspace_of(position), metric)) return 1;
  return outcome == Outcome::win ? win_distance(position, metric)
                                 : store_->loss_distance(position, metric);
}

std::optional<int> Database::loss_distance(const Position& position, Metric metric) const {
  return ending(rules_, position) != Ending::none ? 0 : distance(position, Outcome::loss, metric);
}

// The tables store distances only for losses. A win takes one ply more than the quickest loss that
// the opponent can be left with.
std::optional<int> Database::win_distance(const Position& position, Metric metric) const {
  std::optional<int> quickest;
  bool certain = true;
  for (const Move& move : legal_moves(rules_, position)) {
    const Position next = play(position, move);
    const std::optional<bool> wins = is_lost(next);
    if (wins == false) continue;
    std::optional<int> rest;
    if (wins) {
      rest = metric == Metric::dtc && move.makes_progress() ? 0 : loss_distance(next, metric);
    }
    if (rest == 0) return 1;
    certain = certain && rest;
    if (rest && (!quickest || *rest < *quickest)) quickest = rest;
  }
  if (certain && !quickest) {
    throw Error(Fault::damaged, (store().path() / file_name({subspace_of(position)})).string() +
                                    " has a win that no move keeps: " + fen(rules_, position));
  }
  return certain ? one_more(quickest) : std::nullopt;
}

std::optional<bool> Database::is_lost(const Position& position) const {
  if (subspace_of(position).game_over()) return true;
  if (const std::optional<bool> marked = store_->marks(position, defender)) return marked;
  const Ending end = ending(rules_, position);
  return end == Ending::none ? std::nullopt : std::optional(end == Ending::blocked);
}

RankedMove Database::rank(const Position& position, const Move& move, Metric metric) const {
  const Position next = play(position, move);
  const bool dtc_is_one = move.makes_progress() && metric == Metric::dtc;
  const Value after = stored_value(next, dtc_is_one ? Metric::outcome : metric);
  Value value = value_of_move(move, after);
  if (metric < Metric::dtc) value.dtc.reset();
  if (metric < Metric::dtw) value.dtw.reset();
  const bool ends_game = ending(rules_, next) != Ending::none;
  if (decided(value.outcome)) {
    // A placement or capture has a dtc of 1, which needs no table of distances.
    if (metric >= Metric::dtc && move.makes_progress()) value.dtc = 1;
    // A quiet move adds to the no-progress count, so without a dtc its outcome is uncertain even
    // from a count of 0.
    if (rules_.draw_after > 0 && !value.dtc && !move.makes_progress()) value = {};
  }
  return {move, under_limit(position, value), ends_game};
}

// The value of a position in which a capture is pending.
Value Database::best_capture(const Position& position, Metric wanted) const {
  const std::vector<RankedMove> captures = moves_by_value(position, wanted);
  const RankedMove& best = captures.at(0);
  Value value = best.value;
  for (const RankedMove& other : captures) {
    const bool unknown = other.value.outcome == Outcome::unknown;
    if (unknown && value.outcome != Outcome::win) return {};
    const bool rival = unknown || other.value.outcome == value.outcome;
    if (rival && !other.value.dtw && !best.ends_game) value.dtw.reset();
  }
  return value;
}

// The metric that must be read to answer for `wanted`. Under a no-progress limit, even an outcome
// depends on the dtc.
Metric Database::to_read(Metric wanted) const {
  return rules_.draw_after > 0 ? std::max(Metric::dtc, std::min(wanted, detail_))
                               : std::min(wanted, detail_);
}

// Applies the position's no-progress count to a stored value, which assumes a count of 0.
Value Database::under_limit(const Position& position, const Value& value) const {
  if (rules_.draw_after == 0 || !decided(value.outcome)) return value;
  if (!value.dtc) return position.quiet_plies == 0 ? value : Value();
  return DrawRules{rules_.draw_after}.in_time(position, *value.dtc) ? value : Value{Outcome::draw};
}

MissingTable Database::missing_table(const Position& position) const {
  std::vector<Subspace> needed;
  if (position.pending_captures == 0) needed.push_back(subspace_of(position));
  for (const Move& move : legal_moves(rules_, position)) {
    needed.push_back(subspace_of(play(position, move)));
  }
  for (const Subspace& subspace : needed) {
    if (subspace.game_over()) continue;
    for (const Role mover : {attacker, defender}) {
      if (!store().has({subspace, mover})) return missing_from(store(), rules_, {subspace, mover});
    }
    const TableId dtc = {subspace, defender, Metric::dtc};
    const bool counts = rules_.draw_after > 0 && has_tables(rules_, subspace, Metric::dtc);
    if (counts && !store().has(dtc)) return missing_from(store(), rules_, dtc);
  }
  return missing_from(store(), rules_, {needed.at(0)});
}

}  // namespace merels

#include "db/query/database.hpp"

#include <algorithm>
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

}  // namespace

Error win_without_move(const Store& store, const Rules& rules, const Position& position) {
  return {Fault::damaged, (store.path() / file_name({subspace_of(position)})).string() +
                              " has a win that no move keeps: " + fen(rules, position)};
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
  if (position.pending_captures > 0) return value_of_best_capture(moves_by_value(position, wanted));
  return under_limit(rules_, position, stored_value(position, to_read_in(position, wanted)));
}

std::vector<RankedMove> Database::moves(const Position& position, Metric wanted) const {
  std::vector<RankedMove> ranked = moves_by_value(position, wanted);
  break_ties(rules_, position, ranked);
  return ranked;
}

std::vector<RankedMove> Database::moves_by_value(const Position& position, Metric wanted) const {
  std::vector<RankedMove> moves;
  const Metric metric = to_read_in(position, wanted);
  attempt_each(legal_moves(rules_, position),
               [&](const Move& move) { moves.push_back(rank(position, move, metric)); });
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
  return keeping_moves(position, value(position, Metric::outcome).outcome);
}

std::vector<Move> Database::keeping_moves(const Position& position, Outcome outcome) const {
  if (drawn_by_limit(rules_, position)) return {};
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
  if (limit_in(rules_, position) > 0) {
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
  if (certain && !quickest) throw win_without_move(store(), rules_, position);
  return certain ? one_more(quickest) : std::nullopt;
}

std::optional<bool> Database::is_lost(const Position& position) const {
  if (subspace_of(position).game_over()) return true;
  if (const std::optional<bool> marked = store_->marks(position, defender)) return marked;
  const Ending end = ending(rules_, position);
  return end == Ending::none ? std::nullopt : std::optional(end == Ending::blocked);
}

RankedMove Database::rank(const Position& position, const Move& move, Metric metric) const {
  const Value after = stored_value(play(position, move), metric_after(position, move, metric));
  return ranked_move(rules_, position, move, metric, after);
}

Metric Database::to_read(Metric wanted) const {
  return rules_.has_limit() ? std::max(Metric::dtc, std::min(wanted, detail_))
                            : std::min(wanted, detail_);
}

Metric Database::to_read_in(const Position& position, Metric wanted) const {
  return limit_in(rules_, position) > 0 ? to_read(wanted) : std::min(wanted, detail_);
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
    const bool counts =
        rules_.limit_for(subspace.weaker_side()) > 0 && has_tables(rules_, subspace, Metric::dtc);
    if (counts && !store().has(dtc)) return missing_from(store(), rules_, dtc);
  }
  return missing_from(store(), rules_, {needed.at(0)});
}

}  // namespace merels

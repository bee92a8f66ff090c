// Looks up the value of a position and ranks its moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "db/query/valuation.hpp"
#include "db/table/folder.hpp"
#include "db/table/missing_table.hpp"
#include "db/table/store.hpp"
#include "game/draw_rules.hpp"
#include "game/value.hpp"

namespace merels {

// The order of the moves that draw: as they are generated, or by pressure (see pressure.hpp).
enum class Order : std::uint8_t { plain, pressure };

// Answers questions from the tables of a Store, and may be shared between threads. It opens each
// table on first use, and tables may be missing. Positions must pass check_position(). A damaged
// table throws an Error that names it.
class Database {
 public:
  // `rules` apply only if the store has no tables, and so no rules of its own.
  explicit Database(std::shared_ptr<const Store> store, const Rules& rules = {});
  explicit Database(Folder folder, const Rules& rules = {},
                    std::size_t cache_bytes = default_cache_bytes);

  [[nodiscard]] const Store& store() const { return *store_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  // The most detailed metric of any table. Distances beyond it are given only for finished games.
  [[nodiscard]] Metric detail() const { return detail_; }

  // The metric that must be read to answer for `wanted`. Under a no-progress limit, even an outcome
  // depends on the dtc.
  [[nodiscard]] Metric to_read(Metric wanted) const;

  // The value for the side to move, with those distances up to `wanted` that the tables determine.
  // Throws MissingTableError if they do not determine the outcome.
  [[nodiscard]] Value value(const Position& position, Metric wanted = Metric::dtw) const;

  // Like value(), but gives an unknown outcome instead of throwing MissingTableError.
  [[nodiscard]] Value try_value(const Position& position, Metric wanted = Metric::dtw) const;

  // The quickest way to an outcome. It is unknown wherever the tables of outcomes do not tell it.
  [[nodiscard]] Outcome stored_outcome(const Position& position) const {
    const bool is_stored = position.pending_captures == 0 && !rules_.has_limit() &&
                           ending(rules_, position) == Ending::none;
    return is_stored ? store_->outcome(position) : Outcome::unknown;
  }

  // Every legal move, best first: wins, draws, losses, then moves into missing tables. Wins are
  // quickest first and losses slowest first, by dtw if all have one, or else by dtc with the
  // moves that end the game before the rest.
  [[nodiscard]] std::vector<RankedMove> moves(const Position& position,
                                              Metric wanted = Metric::dtw) const;

  // The same list, with the drawing moves in the given order.
  [[nodiscard]] std::vector<RankedMove> moves(const Position& position, Order order,
                                              Metric wanted = Metric::dtw) const;

  // The same list without the search that breaks ties, for callers that need only the values. Moves
  // of equal value stay in the order of legal_moves().
  [[nodiscard]] std::vector<RankedMove> moves_by_value(const Position& position,
                                                       Metric wanted = Metric::dtw) const;

  // The legal moves that keep the outcome, or none if the game is over. This takes far fewer
  // lookups than moves(). Throws MissingTableError unless the whole list is certain.
  [[nodiscard]] std::vector<Move> keeping_moves(const Position& position) const;

  // The same for a position whose outcome is known.
  [[nodiscard]] std::vector<Move> keeping_moves(const Position& position, Outcome outcome) const;

  // The legal moves that are known to keep `outcome`, which must be the position's own. A move into
  // a missing table is left out.
  [[nodiscard]] std::vector<Move> known_keeping_moves(const Position& position,
                                                      Outcome outcome) const;

  // Whether one move keeps `outcome`, which must be the position's own. Returns nothing if that
  // needs a missing table.
  [[nodiscard]] std::optional<bool> keeps(const Position& position, Outcome outcome,
                                          const Move& move) const;

  // Whether the first move of a ranked list is sure to have the best outcome, although other moves
  // may lead into missing tables. `first` and `last` are the outcomes of the list's first and last
  // moves. This may need the position's own outcome, and then throws as value() does.
  [[nodiscard]] bool best_is_certain(const Position& position, Outcome first, Outcome last) const;

  // The first missing table among those of a position and its moves. Call it only when one of their
  // outcomes is unknown.
  [[nodiscard]] MissingTable missing_table(const Position& position) const;

  // Whether a position without a pending capture is lost, and the distance of one that is. Both
  // ignore the no-progress count, and return nothing if they need a missing table.
  [[nodiscard]] std::optional<bool> is_lost(const Position& position) const;
  [[nodiscard]] std::optional<int> loss_distance(const Position& position, Metric metric) const;

 private:
  // The same as to_read(), but no more than is wanted where only the endings have a limit.
  [[nodiscard]] Metric to_read_in(const Position& position, Metric wanted) const;

  // These ignore the position's no-progress count, as the tables do.
  [[nodiscard]] Value stored_value(const Position& position, Metric metric) const;
  [[nodiscard]] std::optional<int> distance(const Position& position, Outcome outcome,
                                            Metric metric) const;
  [[nodiscard]] std::optional<int> win_distance(const Position& position, Metric metric) const;

  [[nodiscard]] RankedMove rank(const Position& position, const Move& move, Metric metric) const;

  std::shared_ptr<const Store> store_;
  Rules rules_;
  Metric detail_;
};

// The error for tables that contradict each other in this position.
Error win_without_move(const Store& store, const Rules& rules, const Position& position);

}  // namespace merels

// Which tables a database has, and what they are called.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "db/index/slot_finder.hpp"
#include "db/index/subspace.hpp"

namespace merels {

// What a table records: the outcome, the distance to conversion (the next capture or placement), or
// the distance to the win. A database with one metric also has those before it.
enum class Metric : std::uint8_t { outcome, dtc, dtw };

inline constexpr auto all_metrics = std::to_array({Metric::outcome, Metric::dtc, Metric::dtw});

// All kinds but the first are made only by `solve --reachable`.
enum class TableKind : std::uint8_t {
  values,
  reachable_counts,   // the summary that a table of values has over the reachable positions alone
  reachable,          // marks the positions that play can reach
  reachable_in_time,  // those of them that it can reach before a no-progress limit draws the game
};

// Names one table. `mover` is the role that the side to move has in it, and not a colour.
struct TableId {
  Subspace subspace = {};
  Role mover = attacker;  // attacker: the table of wins; defender: the table of losses
  Metric metric = Metric::outcome;
  TableKind kind = TableKind::values;

  bool operator==(const TableId&) const = default;
  std::strong_ordering operator<=>(const TableId&) const = default;

  // Whether the file holds values. The distance of a win follows from one ply of search, so a table
  // of win distances holds only its summary.
  [[nodiscard]] constexpr bool stores_values() const {
    return kind != TableKind::reachable_counts && (metric == Metric::outcome || mover == defender);
  }

  // Stones on the board, by role: the arguments of this table's Index.
  [[nodiscard]] constexpr std::array<int, 2> board_counts() const {
    return mover == attacker ? std::array{subspace.mover_board, subspace.other_board}
                             : std::array{subspace.other_board, subspace.mover_board};
  }

  // number() is a unique small id for each table, less than `number_limit`.
  static constexpr std::size_t number_limit = 32 * Subspace::number_limit;
  [[nodiscard]] constexpr std::size_t number() const {
    const std::size_t within_subspace =
        static_cast<std::size_t>(kind) << 3 | static_cast<std::size_t>(metric) << 1 | mover;
    return within_subspace * Subspace::number_limit + subspace.number();
  }

  // A cache key that is unique for each block of each table.
  [[nodiscard]] constexpr std::uint64_t block_key(std::uint64_t block) const {
    return block * number_limit + number();
  }

  // The position that `stones` stand for in this table, with White to move.
  [[nodiscard]] constexpr Position position(Stones stones) const {
    return {.stones = {stones[mover], stones[opponent(mover)]},
            .hands = {subspace.mover_hand, subspace.other_hand}};
  }
};

// The index that numbers a table's slots, and its size, which is quicker to find.
inline Index index_of(const Board& board, const TableId& id) {
  const auto [attackers, defenders] = id.board_counts();
  return {board, attackers, defenders};
}

inline Slot slot_count(const Board& board, const TableId& id) {
  const auto [attackers, defenders] = id.board_counts();
  return SlotFinder(board, attackers, defenders).size();
}

// The table of outcomes for the same positions.
constexpr TableId outcomes_of(const TableId& id) {
  return {id.subspace, id.mover, Metric::outcome, id.kind};
}

constexpr TableId reachable_counts_of(const TableId& id) {
  return {id.subspace, id.mover, id.metric, TableKind::reachable_counts};
}

// The table of a subspace's reachable positions. The mover's role changes with each placement, so
// that each side keeps its role from one table to the next.
constexpr TableId reachable_table(const Subspace& subspace, TableKind kind = TableKind::reachable) {
  const bool odd = (subspace.mover_hand + subspace.other_hand) % 2 != 0;
  return {subspace, odd ? attacker : defender, Metric::outcome, kind};
}

// The table of those from which play can go on. It is another only where a quiet move into the
// subspace can reach a no-progress limit.
constexpr TableId table_to_go_on_from(const Rules& rules, const Subspace& subspace) {
  const bool limited =
      rules.limit_for(subspace.weaker_side()) > 0 && rules.may_slide(subspace.other_hand);
  return reachable_table(subspace, limited ? TableKind::reachable_in_time : TableKind::reachable);
}

// Exchanges the colours if the rules do not allow the position as it is. Tables record no colours,
// and with unequal hands the mover cannot always be White.
Position with_possible_colours(const Rules& rules, Position position);

// The stones of a position, for a table in which the side to move has the role `mover`.
constexpr Stones stones_by_role(const Position& position, Role mover) {
  const Colour attacking = mover == attacker ? position.turn : opponent(position.turn);
  return {position.stones[attacking], position.stones[opponent(attacking)]};
}

// Where the mover can only place, every win and loss has a dtc of 1, and there is no dtc table.
constexpr bool has_tables(const Rules& rules, const Subspace& subspace, Metric metric) {
  return metric != Metric::dtc || rules.may_slide(subspace.mover_hand);
}

// Every table of a whole database with all metrics up to `detail`.
std::vector<TableId> all_tables(const Rules& rules, Metric detail);

// Every table of the kinds `reachable` and `reachable_in_time`.
std::set<TableId> reachable_tables(const Rules& rules);

// "8-7-1-0.wins.mrl", "8-7-0-0.losses-dtc.mrl", "8-7-0-0.reachable.mrl"
std::string file_name(const TableId& id);
std::optional<TableId> parse_file_name(std::string_view name);

}  // namespace merels

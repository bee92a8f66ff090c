// Which tables a database has, which it lacks, and which of them a check reads.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "db/table/table_scan.hpp"
#include "db/verify/verify.hpp"
#include "game/unmoves.hpp"

namespace merels::verification {

inline constexpr auto roles = std::to_array({attacker, defender});

// Whether a table has a bit for each position that play can reach, at all or in time.
constexpr bool marks_reachable(const TableId& id) {
  return id.kind == TableKind::reachable || id.kind == TableKind::reachable_in_time;
}

// The kind of all moves from a subspace to one of its successors.
constexpr MoveKind kind_of_moves(const Subspace& from, const Subspace& to) {
  return {from.mover_hand > to.other_hand, from.other_board - to.mover_board};
}

// The table in which to look up the moves from table `from` into subspace `to`, and the rule that
// converts its verdicts into verdicts on those moves.
struct SuccessorTable {
  SuccessorTable(const Rules& rules, const TableId& from, const Subspace& to);

  // Returns the verdict on such a move, given the verdict of `table` on the position after it.
  [[nodiscard]] Verdict move_verdict(Verdict next) const {
    return next && *next + plies <= limit ? Verdict(*next + plies) : std::nullopt;
  }

  // The same for a move that leaves the opponent too few stones, where `table` does not exist.
  [[nodiscard]] Verdict final_move_verdict() const {
    return table.mover == defender ? move_verdict(0) : std::nullopt;
  }

  bool operator==(const SuccessorTable&) const = default;

  TableId table;
  int plies = 0;  // added to the distance in `table`
  int limit;      // the no-progress limit: a longer distance is a draw
};

// The tables of a database, compared with those that its game should have.
class TableCatalog {
 public:
  explicit TableCatalog(TableSource source);

  [[nodiscard]] const TableSource& source() const { return source_; }
  [[nodiscard]] const Rules& rules() const { return source_.rules; }

  // Both throw Error if a table is damaged.
  [[nodiscard]] Table open(const TableId& id) const { return source_.open(id); }
  [[nodiscard]] TableScan scan(const TableId& id) const;

  // The tables of this game that are present and have not been marked as unreadable: those of
  // values, and those that `solve --reachable` adds.
  [[nodiscard]] const std::set<TableId>& tables() const { return tables_; }
  [[nodiscard]] const std::set<TableId>& reachable_tables() const { return reachable_tables_; }
  [[nodiscard]] bool has(const TableId& id) const {
    return tables_.contains(id) || reachable_tables_.contains(id);
  }
  void mark_unreadable(const TableId& id) {
    tables_.erase(id);
    reachable_tables_.erase(id);
  }

  // Whether the source has any table that `solve --reachable` adds, sound or not.
  [[nodiscard]] bool with_reachable() const { return with_reachable_; }

  // Returns the files that are named like a table, but not like any table of this game.
  [[nodiscard]] const std::vector<TableId>& unknown_tables() const { return unknown_tables_; }

  // Returns the tables that an interrupted solve would still have had to write. In a finished
  // database, each metric covers the whole game, or the moving phase up to some total of stones.
  // If it has reachable positions, it has them all, and their counts for each table of values.
  [[nodiscard]] std::vector<TableId> missing() const;

  // Whether a table's verdicts are available. Win distances are not stored, so for those the
  // tables that they are computed from must be available.
  [[nodiscard]] bool can_read(const TableId& id) const;

  // Whether a table is present, along with every table that its check reads.
  [[nodiscard]] bool can_check(const TableId& id) const;

  // The subspaces of the game from which one move can lead to this one, with the fewest captures
  // first.
  [[nodiscard]] std::vector<Subspace> predecessors(const Subspace& subspace) const;

  // The subspace with the other side to move, if a quiet move can lead there or from there.
  [[nodiscard]] std::optional<Subspace> partner(const Subspace& subspace) const;

  // Whether the marks of reachable positions are present for a subspace and its partner, and for
  // all that lead into them.
  [[nodiscard]] bool can_derive(const Subspace& subspace) const;

 private:
  [[nodiscard]] std::vector<TableId> missing_values() const;

  TableSource source_;
  std::set<TableId> in_game_;  // of values
  std::set<TableId> tables_;
  std::set<TableId> reachable_tables_;
  std::vector<TableId> unknown_tables_;
  bool with_reachable_ = false;
};

// Describes a disagreement that was found in table `id`. If the outcomes differ, and not just the
// distances, it is reported against the outcome table.
Mismatch mismatch(const Rules& rules, const TableId& id, Stones stones, Verdict stored,
                  Verdict implied);

// One wrong table can contradict millions of positions, so the report lists only a few.
inline constexpr std::size_t most_mismatches_per_table = 3;

}  // namespace merels::verification

// Which tables a database has, which it lacks, and which of them a check reads.
#pragma once

#include <set>
#include <vector>

#include "db/table/table_scan.hpp"
#include "db/verify/verify.hpp"

namespace merels::verification {

inline constexpr auto roles = std::to_array({attacker, defender});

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

  // The tables of this game that are present and have not been marked as unreadable.
  [[nodiscard]] const std::set<TableId>& tables() const { return tables_; }
  void mark_unreadable(const TableId& id) { tables_.erase(id); }

  // Returns the files that are named like a table, but not like any table of this game.
  [[nodiscard]] std::vector<TableId> unknown_tables() const;

  // Returns the tables that an interrupted solve would still have had to write. In a finished
  // database, each metric covers the whole game, or the moving phase up to some total of stones.
  [[nodiscard]] std::vector<TableId> missing() const;

  // Whether a table's verdicts are available. Win distances are not stored, so for those the
  // tables that they are computed from must be available.
  [[nodiscard]] bool can_read(const TableId& id) const;

  // Whether a table is present, along with every table that its check reads.
  [[nodiscard]] bool can_check(const TableId& id) const;

 private:
  TableSource source_;
  std::set<TableId> in_game_;
  std::set<TableId> tables_;
};

// Describes a disagreement that was found in table `id`. If the outcomes differ, and not just the
// distances, it is reported against the outcome table.
Mismatch mismatch(const Rules& rules, const TableId& id, Stones stones, Verdict stored,
                  Verdict implied);

// One wrong table can contradict millions of positions, so the report lists only a few.
inline constexpr std::size_t most_mismatches_per_table = 3;

}  // namespace merels::verification

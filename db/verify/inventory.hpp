// Which tables a database has, which it lacks, and which of them a check reads.
#pragma once

#include <set>
#include <vector>

#include "db/verify/verify.hpp"

namespace merels::verification {

inline constexpr std::array metrics = {Metric::outcome, Metric::dtc, Metric::dtw};
inline constexpr std::array roles = {attacker, defender};

constexpr TableId outcomes_of(const TableId& id) { return {id.subspace, id.mover}; }

// How a table values the moves that lead into one subspace.
struct Exit {
  Exit(const Rules& rules, const TableId& from, const Subspace& to);

  // What such a move is worth, given the verdict of `table` on the position after it.
  [[nodiscard]] Verdict worth(Verdict next) const {
    return next && *next + plies <= limit ? Verdict(*next + plies) : std::nullopt;
  }

  // The worth of a move that leaves the other side too few stones. `table` does not exist then.
  [[nodiscard]] Verdict worth_at_end() const {
    return table.mover == defender ? worth(0) : std::nullopt;
  }

  TableId table;
  int plies = 0;  // added to the distance in `table`
  int limit;      // anything slower is a draw
};

class Inventory {
 public:
  // Throws Error if the folder has no tables.
  explicit Inventory(const Folder& folder);

  [[nodiscard]] const Folder& folder() const { return *folder_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }

  // The tables of this game that are there, and not known to be unreadable.
  [[nodiscard]] const std::set<TableId>& tables() const { return tables_; }
  void set_aside(const TableId& id) { tables_.erase(id); }

  // Files that are named like a table, but like none of this game.
  [[nodiscard]] std::vector<TableId> strays() const;

  // What the smallest finished database with all of these tables has besides. Each measure of a
  // finished database covers the whole game, or the moving phase up to some total of stones.
  [[nodiscard]] std::vector<TableId> missing() const;

  // Whether a table's verdicts can be had: read, or for win distances derived.
  [[nodiscard]] bool can_read(const TableId& id) const;

  // Whether a table is there, with all that it takes to check it.
  [[nodiscard]] bool can_check(const TableId& id) const;

 private:
  const Folder* folder_;
  Rules rules_;
  std::set<TableId> in_game_;
  std::set<TableId> tables_;
};

// A mismatch in the terms of the report, from what a check of table `id` found.
Mismatch mismatch(const Rules& rules, const TableId& id, Stones stones, Verdict stored,
                  Verdict implied);

// One wrong table can contradict millions of positions.
inline constexpr std::size_t most_mismatches_per_table = 3;

}  // namespace merels::verification

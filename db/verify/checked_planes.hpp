// Keeps tables of outcomes that have passed the full check for the tables that lead into them.
// Their recomputed scores are known to equal the stored ones, so they need not be decoded again.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "db/verify/rows/score_plane.hpp"
#include "db/verify/table_catalog.hpp"

namespace merels::verification {

class CheckedPlanes {
 public:
  // `waiting` are the tables that will be recomputed, and no plane has more slots than `largest`.
  // Those that are kept never take more than `most_bytes`.
  CheckedPlanes(const Rules& rules, const std::set<TableId>& waiting, Slot largest,
                std::uint64_t most_bytes)
      : rules_(rules), largest_(largest), room_(8 * std::min(most_kept * largest / 8, most_bytes)) {
    for (const TableId& id : waiting) {
      for (const Subspace& next : successors(rules, id.subspace)) {
        ++readers_[{next, opponent(id.mover)}];
      }
    }
  }

  [[nodiscard]] bool wants(const TableId& id, const ScorePlane<BitScores>& scores) const {
    return readers_.contains(id) && readers_.at(id) > 0 && room_for(scores) <= room_;
  }

  // `scores` are those of the side that moves into the table.
  void keep(const TableId& id, const ScorePlane<BitScores>& scores) {
    room_ -= room_for(scores);
    planes_.emplace(id, scores);
  }

  // Returns null if the table is not kept.
  [[nodiscard]] const ScorePlane<BitScores>* find(const TableId& id) const {
    return planes_.contains(id) ? &planes_.at(id) : nullptr;
  }

  // Drops the planes of which this table was the last reader.
  void finish(const TableId& id) {
    for (const Subspace& next : successors(rules_, id.subspace)) {
      const TableId read = {next, opponent(id.mover)};
      if (--readers_.at(read) > 0 || !planes_.contains(read)) continue;
      room_ += room_for(planes_.at(read));
      planes_.erase(read);
    }
  }

 private:
  // The room is at most that of so many of the largest planes, which equals two planes of
  // distances.
  static constexpr Slot most_kept = 16;

  // Where pages cannot move, Recomputation gives every plane the room of the largest.
  [[nodiscard]] Slot room_for(const ScorePlane<BitScores>& scores) const {
    return can_move_pages ? scores.index->size() : largest_;
  }

  Rules rules_;
  Slot largest_;
  Slot room_;
  std::map<TableId, int> readers_;
  std::map<TableId, ScorePlane<BitScores>> planes_;
};

}  // namespace merels::verification

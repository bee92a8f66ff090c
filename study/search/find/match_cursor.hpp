// Goes through the scans of a query in short steps, and gives the matches in a fixed order.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "study/search/find/step_size.hpp"
#include "study/search/find/subspace_scan.hpp"
#include "system/loop.hpp"

namespace merels {

// Each step shares its parts among the loop's threads, and joins their results in order.
class MatchCursor {
 public:
  // The query must be prepared. Its `longest` and `limit` are ignored.
  MatchCursor(Database database, FindQuery query, Loop loop);
  MatchCursor(const MatchCursor&) = delete;
  MatchCursor& operator=(const MatchCursor&) = delete;
  ~MatchCursor() = default;

  [[nodiscard]] bool done() const { return plan_ == plans_.size(); }
  [[nodiscard]] double share_done() const;

  // Takes one step, and returns the matches that it found, with White to move.
  std::vector<Position> next();

  // Takes one step, and only counts its matches. That can be much quicker.
  std::uint64_t count_next();

 private:
  [[nodiscard]] bool has_candidates() const { return !slots_.empty() || !blocks_.empty(); }
  void advance_scan();
  std::vector<Position> test_candidates();
  void finish_plan();

  Database database_;
  FindQuery query_;
  Loop loop_;
  std::vector<ScanPlan> plans_;
  std::vector<double> shares_;  // of the work before each plan, and then 1

  std::size_t plan_ = 0;
  std::optional<SubspaceScan> scan_;  // of that plan, once it has begun
  std::size_t parts_prepared_ = 0;
  std::size_t blocks_scanned_ = 0;
  std::vector<Slot> slots_;     // the next candidates
  std::deque<SlotSet> blocks_;  // and those after them

  // The largest steps take 16 MB for blocks, and 8 MB for positions.
  StepSize block_step_ = StepSize(1, 512);
  StepSize slot_step_ = StepSize(256, 1 << 18);
};

}  // namespace merels

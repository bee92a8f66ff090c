// Carries out one ScanPlan.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/quicker_losses.hpp"
#include "study/search/find/scan_plan.hpp"
#include "study/search/predecessors.hpp"

namespace merels {

// A scan has three stages, and within the first two threads may work on different parts at once:
//
//   1. prepare(part) takes moves back from losses, if wins are wanted at rare distances.
//   2. candidates(block) applies all the conditions that can be tested for a block at a time.
//   3. matches(slots) applies the others, by bulk lookups.
class SubspaceScan {
 public:
  // The database and the query must outlive the scan.
  SubspaceScan(const Database& database, const FindQuery& query, const ScanPlan& plan);

  [[nodiscard]] std::size_t parts_to_prepare() const;
  void prepare(std::size_t part);

  [[nodiscard]] std::size_t block_count() const { return blocks_in(index_); }

  // A set that includes the block's matches, and has only one slot for each class.
  [[nodiscard]] SlotSet candidates(std::size_t block) const;

  // Whether every candidate is a match.
  [[nodiscard]] bool is_exact() const;

  // The positions of those candidates that are matches, in order and with White to move.
  [[nodiscard]] std::vector<Position> matches(std::span<const Slot> candidates, Loop loop) const;

 private:
  void keep_in_range(std::vector<Stones>& stones, const DistanceRange& range, Loop loop) const;

  const Database& database_;
  const FindQuery& query_;
  TableId order_;
  Index index_;
  std::optional<Predecessors> predecessors_;
  std::optional<QuickerLosses> quicker_;
  std::optional<PatternFilter> pattern_;
  std::vector<BlockFilter> filters_;
  std::vector<TableCondition> lookups_;
  std::optional<DistanceRange> distance_to_look_up_;
};

}  // namespace merels

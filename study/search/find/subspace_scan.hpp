// Carries out one ScanPlan, in parts that each run on one thread.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/scan_plan.hpp"
#include "study/search/predecessors.hpp"

namespace merels {

// A scan has three stages, and within each stage threads may work on different parts at once:
//
//   1. prepare(part) takes moves back from losses, if wins are wanted at rare distances.
//   2. candidates(block) applies all the conditions that can be tested for a block at a time.
//   3. match(slot) applies the others to one candidate.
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

  // The position in a candidate's slot, with White to move, if it is a match.
  [[nodiscard]] std::optional<Position> match(Slot slot) const;

 private:
  const Database& database_;
  const FindQuery& query_;
  TableId order_;
  Index index_;
  std::optional<Predecessors> predecessors_;
  std::optional<PatternFilter> pattern_;
  std::vector<BlockFilter> filters_;
  std::vector<TableCondition> lookups_;
  std::optional<DistanceRange> distance_to_look_up_;
};

}  // namespace merels

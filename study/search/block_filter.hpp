// Tests all the slots of a block against a table at once, in a folder or in a compact file.
#pragma once

#include <optional>

#include "study/search/filter.hpp"
#include "study/search/slot_set.hpp"

namespace merels {

namespace compact {
class CompactTable;
}

// Keeps the slots that a table of outcomes marks, or those that it does not. A compact file holds
// no padding, so there the result is right only for canonical cells. Threads may share a filter.
class BlockFilter {
 public:
  // Whether the table is stored. A compact file finds the values of some tables by search instead.
  static bool can_read(const Store& store, const TableId& outcomes);

  // The table must be readable, and the store must outlive the filter. A `distance` leaves only the
  // losses in that range marked, and needs its own table.
  BlockFilter(const Store& store, const TableId& outcomes, bool marked,
              const std::optional<DistanceRange>& distance = {});

  void apply(SlotSet& slots) const;

 private:
  [[nodiscard]] Bytes marks_from_blocks(const SlotSet& slots) const;
  [[nodiscard]] Bytes marks_from_patches(const SlotSet& slots) const;
  void add_patch(std::uint32_t number, const SlotSet& slots, Bytes& marks) const;

  bool marked_;
  std::optional<DistanceRange> distance_;
  std::optional<Table> outcomes_;  // These two are for a folder,
  std::optional<Table> distances_;
  const compact::CompactTable* outcome_patches_ = nullptr;  // and these for a compact file.
  const compact::CompactTable* distance_patches_ = nullptr;
};

}  // namespace merels

// Sorts out most of the candidates that Predecessors finds, with no lookup. Each has a move to a
// loss at one of the right distances, but most also have a move to a quicker one.
#pragma once

#include <cstdint>

#include "db/index/slot_finder.hpp"
#include "study/search/block_filter.hpp"

namespace merels {

enum class RangeFit : std::uint8_t { unsure, too_quick, in_range };

// A bit for each loss that a quiet move of the wins can reach, and that is too quick for their
// range. It is filled in parts, which threads may add at the same time.
class QuickerLosses {
 public:
  // Whether the set can be made, and is likely to save more time than that takes.
  static bool helps(const Store& store, const Rules& rules, const Subspace& wins,
                    std::uint64_t candidates);

  QuickerLosses(const Store& store, const Rules& rules, const Subspace& wins,
                const DistanceRange& range);

  [[nodiscard]] std::size_t part_count() const { return blocks_in(index_); }
  void add_part(std::size_t number);

  // `win` must be won, and among the Predecessors for the same range.
  [[nodiscard]] RangeFit fit(Stones win) const;

 private:
  Rules rules_;
  int hand_;
  TableId losses_;
  Index index_;
  SlotFinder finder_;
  BlockFilter filter_;
  Bytes bits_;
};

}  // namespace merels

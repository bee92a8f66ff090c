// Narrows down the wins at some distances, which no table stores. A win in n plies has a move to a
// loss in n - 1, so it is among the predecessors of those losses.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "study/search/block_filter.hpp"

namespace merels {

// A set of slots of a table of wins, with a bit for each. It is filled in parts, which threads may
// add at the same time. It also holds some other positions, so each member must be looked up.
class Predecessors {
 public:
  // An estimate of the size of the set. Returns nothing if the set cannot be made, because the
  // range includes wins in one ply or because a table is not stored.
  static std::optional<std::uint64_t> estimate(const Store& store, const Rules& rules,
                                               const Subspace& wins, const DistanceRange& range);

  Predecessors(const Store& store, const Rules& rules, const Subspace& wins,
               const DistanceRange& range);

  [[nodiscard]] std::size_t part_count() const { return parts_.size(); }
  void add_part(std::size_t number);

  // The members within one block, once all parts have been added.
  [[nodiscard]] SlotSet block(std::size_t number) const;

 private:
  struct Losses {
    Index index;
    BlockFilter filter;
  };

  struct Part {
    std::size_t losses = 0;  // its index in `losses_`
    std::size_t block = 0;
  };

  void take_back(Stones lost);

  Rules rules_;
  Subspace subspace_;
  Index index_;
  std::vector<Losses> losses_;
  std::vector<Part> parts_;
  std::vector<std::atomic<std::uint8_t>> bits_;
};

}  // namespace merels

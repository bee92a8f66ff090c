// The opponent's side of a certificate: where its moves lead from the members of one formation.
#pragma once

#include <vector>

#include "game/rules.hpp"
#include "study/certificate/position_set.hpp"

namespace merels {

// Many members lead to the same position, which is reported only once.
class Expansion {
 public:
  // How many members have been expanded.
  [[nodiscard]] std::uint32_t size() const { return size_; }

  // Expands the formation's new members. Returns the opponent's stones after those of their moves
  // that take nothing.
  std::vector<Points> catch_up(const Rules& rules, const Numbering& numbering,
                               const Subspace& subspace, const PositionSet& set,
                               std::uint32_t formation);

  // The opponent's stones after all the moves so far that close a mill, before the capture.
  [[nodiscard]] std::span<const Points> mills() const { return mills_; }

 private:
  std::uint32_t size_ = 0;
  std::vector<std::uint64_t> expanded_;  // by rank
  std::vector<std::uint64_t> reached_;   // by twice the rank after the move, plus 1 for a mill
  std::vector<Points> mills_;
};

}  // namespace merels

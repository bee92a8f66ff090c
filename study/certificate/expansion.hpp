// The opponent's side of a certificate: where its moves lead from the members of one formation.
#pragma once

#include <vector>

#include "study/certificate/captures.hpp"
#include "study/certificate/position_set.hpp"

namespace merels {

// Many members lead to the same position, which is reported only once for each kind of move.
// Double captures are too rare to be worth that, and may be repeated.
class Expansion {
 public:
  // How many members have been expanded.
  [[nodiscard]] std::uint32_t size() const { return size_; }

  // Expands the formation's new members. Returns the opponent's stones after those of their moves
  // that take nothing.
  std::vector<Points> catch_up(const Rules& rules, const Numbering& numbering,
                               const Subspace& subspace, const PositionSet& set,
                               std::uint32_t formation);

  // The opponent's stones after all the moves so far that take one stone, or that take two.
  [[nodiscard]] std::span<const Points> after_taking(int taken) const { return taking_[taken]; }

 private:
  std::uint32_t size_ = 0;
  std::vector<std::uint64_t> expanded_;  // by rank
  std::vector<std::uint64_t> reached_;   // by twice the rank after the move, plus 1 for a mill
  ByTaken<std::vector<Points>> taking_;
};

}  // namespace merels

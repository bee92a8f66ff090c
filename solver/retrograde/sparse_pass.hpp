// Follows single positions backwards, for the long tail of iterations that change very few.
#pragma once

#include <span>
#include <vector>

#include "game/rules.hpp"
#include "solver/planes/plane.hpp"

namespace merels {

// Finds what one side's slides decide. Each lookup is likely to miss the cache, so every stage
// takes a whole batch: it asks for all its bits first, and then reads them. One for each thread.
class SparsePass {
 public:
  // `open` has the positions that may yet be decided; `other` is the other side's plane.
  SparsePass(const Rules& rules, Role mover, Plane& open, const Plane& other);

  // Considers every position from which a slide that takes nothing leads into one of `cells`.
  void add_predecessors(std::span<const Cell> cells);

  void add(std::span<const Cell> cells);

  // Takes out of `open` the considered positions that are now decided, and returns the first cell
  // of each. Of several threads that find the same position, one returns it.
  std::span<const Cell> decide();

 private:
  struct Candidate {
    Stones stones = {};  // the position to look up
    Bit bit = 0;
    Points before = 0;        // the defender's stones, while `stones` is one of its slides
    std::uint64_t lines = 0;  // the slides still to try
  };

  void keep_where(const Plane& plane, bool bit);
  void drop_those_that_hold();
  void claim(Stones stones);
  [[nodiscard]] std::uint64_t free_lines(Points movers, Stones stones) const;
  [[nodiscard]] Stones slid(Stones stones, std::uint64_t lines) const;
  [[nodiscard]] Points capturing(Stones stones) const;

  Rules rules_;
  Role mover_;
  Plane& open_;
  const Plane& other_;
  const Layout& layout_;
  std::vector<Candidate> candidates_;
  std::vector<Cell> claimed_;
};

}  // namespace merels

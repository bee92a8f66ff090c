// The sparse pass, which works backwards from single positions. It serves the long tail of
// iterations that decide very few.
#pragma once

#include <span>
#include <vector>

#include "game/rules.hpp"
#include "solver/planes/plane.hpp"

namespace merels {

// Finds the positions that one side's quiet slides decide. Each lookup is likely to miss the cache,
// so it prefetches the bits of a whole batch before it reads them. Each thread needs its own.
class SparsePass {
 public:
  // `open` has the positions that may yet be decided; `other` is the other side's plane.
  SparsePass(const Rules& rules, Role mover, Plane& open, const Plane& other);

  // Adds as candidates all positions from which a quiet slide leads into one of `cells`. Those must
  // have the other side to move, and be won for the attacker.
  void add_predecessors(std::span<const Cell> cells);

  // Adds the defender's positions in `cells` as candidates themselves.
  void add(std::span<const Cell> cells);

  // Clears from `open` the candidates that are now decided, and returns their canonical cells,
  // which are valid until the next call. If several threads find a position, only one returns it.
  std::span<const Cell> decide();

 private:
  struct Candidate {
    Stones stones = {};       // the position to look up
    Points before = 0;        // the defender's stones, before the slide to `stones`
    std::uint64_t links = 0;  // the slides still to try
  };

  void keep_where(const Plane& plane, bool bit);
  void find_losses();
  void add_decided(Stones stones);
  void claim_decided();
  // Writing stones[mover_] would force the stones from registers into memory, and stall the loads
  // that follow.
  [[nodiscard]] Points own_stones(Stones stones) const {
    return mover_ == attacker ? stones[attacker] : stones[defender];
  }
  [[nodiscard]] std::uint64_t open_links(Points movers, Stones stones) const;
  [[nodiscard]] Stones after_slide(Stones stones, std::uint64_t links) const;
  [[nodiscard]] Points capturing_stones(Stones stones) const;

  Rules rules_;
  Board board_;
  Role mover_;
  Plane& open_;
  const Plane& other_;
  const Layout& layout_;
  std::vector<Candidate> candidates_;
  std::vector<Bit> bits_;  // of the candidates
  std::vector<Cell> decided_;
  std::vector<Bit> copies_;
};

}  // namespace merels

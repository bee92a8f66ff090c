#include "solver/retrograde/sparse_pass.hpp"

#include "system/fast_instructions.hpp"

namespace merels {
namespace {

// A slide changes the two ends of a link.
constexpr auto link_ends = [] {
  std::array<Points, Board::link_limit> ends = {};
  for (int link = 0; link < Board::link_limit; ++link) ends[link] = Board::link_ends(link);
  return ends;
}();

}  // namespace

SparsePass::SparsePass(const Rules& rules, Role mover, Plane& open, const Plane& other)
    : rules_(rules),
      board_(rules.board()),
      mover_(mover),
      open_(open),
      other_(other),
      layout_(open.layout()) {}

// The links along which one of `movers` can slide.
inline std::uint64_t SparsePass::open_links(Points movers, Stones stones) const {
  return board_.open_links(movers, board_.points() & ~(stones[attacker] | stones[defender]));
}

// Returns the stones after the mover's slide, in either direction, along the lowest of `links`.
inline Stones SparsePass::after_slide(Stones stones, std::uint64_t links) const {
  const Points ends = link_ends[std::countr_zero(links)];
  return {stones[attacker] ^ (mover_ == attacker ? ends : 0),
          stones[defender] ^ (mover_ == defender ? ends : 0)};
}

// The mover's stones that would have had to capture, had they just landed.
inline Points SparsePass::capturing_stones(Stones stones) const {
  if (rules_.capture_optional) return 0;
  const Points own = own_stones(stones);
  const Points victims = stones[attacker] ^ stones[defender] ^ own;
  const bool can_lapse = victims == 0 || rules_.mill_stones == MillStones::never;
  return can_lapse && rules_.takeable(victims) == 0 ? 0 : board_.in_mills(own);
}

void SparsePass::add_predecessors(std::span<const Cell> cells) {
  for (const Cell cell : cells) {
    const Stones after = layout_.index().stones(cell);
    for (std::uint64_t links = open_links(own_stones(after) & ~capturing_stones(after), after);
         links != 0; links &= links - 1) {
      candidates_.push_back({.stones = after_slide(after, links), .links = links & -links});
    }
  }
}

void SparsePass::add(std::span<const Cell> cells) {
  for (const Cell cell : cells) candidates_.push_back({layout_.index().stones(cell)});
}

std::span<const Cell> SparsePass::decide() {
  decided_.clear();
  with_fast_instructions([&] {
    keep_where(open_, true);
    if (mover_ == defender) find_losses();
    for (const Candidate& candidate : candidates_) add_decided(candidate.stones);
    candidates_.clear();
    claim_decided();
  });
  return decided_;
}

// Keeps the candidates whose cell in `plane` equals `bit`. The loops have no branches, so that many
// lookups are under way at once.
void SparsePass::keep_where(const Plane& plane, bool bit) {
  if (bits_.size() < candidates_.size()) bits_.resize(candidates_.size());
  for (Bit* next = bits_.data(); const Candidate& candidate : candidates_) {
    plane.prefetch(*next++ = layout_.bit(candidate.stones));
  }
  Candidate* kept = candidates_.data();
  for (const Bit* next = bits_.data(); const Candidate& candidate : candidates_) {
    *kept = candidate;
    kept += plane.test(*next++) == bit ? 1 : 0;
  }
  candidates_.resize(kept - candidates_.data());
}

// Decides the candidates whose quiet slides all lose, and leaves the list empty. Each round looks
// up one more slide of every candidate, and drops the candidate if that slide does not lose. Most
// are dropped in the first two rounds. Slides that capture are conversions, which were accounted
// for by seeding.
void SparsePass::find_losses() {
  for (Candidate& candidate : candidates_) {
    // The slide by which the candidate was found is known to lose, so it is left out.
    candidate.links ^= open_links(candidate.stones[defender], candidate.stones);
    candidate.before = candidate.stones[defender];
  }
  while (!candidates_.empty()) {
    Candidate* kept = candidates_.data();
    for (const Candidate& candidate : candidates_) {
      const Stones before = {candidate.stones[attacker], candidate.before};
      std::uint64_t links = candidate.links;
      const auto captures = [&] {
        return (capturing_stones(after_slide(before, links)) & ~before[defender]) != 0;
      };
      while (links != 0 && captures()) links &= links - 1;
      if (links == 0) {
        add_decided(before);
      } else {
        *kept++ = {after_slide(before, links), before[defender], links & (links - 1)};
      }
    }
    candidates_.resize(kept - candidates_.data());
    keep_where(other_, false);
  }
}

inline void SparsePass::add_decided(Stones stones) {
  const Cell canonical = layout_.index().canonical_cell(layout_.index().any_cell(stones));
  open_.prefetch(layout_.bit(canonical));
  decided_.push_back(canonical);
}

// Keeps the decided positions that this thread is the first to clear from `open_`. Clearing the
// canonical cell is atomic, so exactly one thread keeps each. An atomic write waits for its cache
// line, so the other copies are fetched first, and cleared afterwards.
void SparsePass::claim_decided() {
  std::erase_if(decided_, [&](Cell cell) { return !open_.clear(layout_.bit(cell)); });
  copies_.clear();
  for (const Cell cell : decided_) {
    layout_.for_each_copy(cell, [&](Cell copy) {
      if (copy != cell) open_.prefetch(copies_.emplace_back(layout_.bit(copy)));
    });
    open_.set_uniformity(cell.matrix, Uniformity::mixed);
  }
  for (const Bit bit : copies_) open_.clear(bit);
}

}  // namespace merels

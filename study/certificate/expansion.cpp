#include "study/certificate/expansion.hpp"

#include "game/position.hpp"
#include "system/fast_instructions.hpp"

namespace merels {
namespace {

// Three stones can fly to 21 points each.
constexpr std::size_t most_landings = 63;

}  // namespace

std::vector<Points> Expansion::catch_up(const Rules& rules, const Numbering& numbering,
                                        const Subspace& subspace, const PositionSet& set,
                                        std::uint32_t formation) {
  const Points stones = numbering.formations(subspace.other_board)[formation].stones;
  const int opposing = subspace.mover_board + (subspace.mover_hand > 0 ? 1 : 0);
  expanded_.resize(set.word_count());
  reached_.resize(binomial(ring_point_count - subspace.other_board, opposing) / 32 + 1);
  std::vector<Points> quiet;
  const auto expand = [&](Points opponent) {
    // A move that is not new is written too, and then overwritten, which saves a branch.
    std::array<std::array<Points, most_landings + 1>, 2> lists;
    std::array<std::size_t, 2> sizes = {};
    const Points empty = ring_points & ~(stones | opponent);
    for_each_landing(rules, opponent, subspace.mover_hand, empty, [&](Point from, Point to) {
      const Points after = after_landing(opponent, from, to);
      const std::uint32_t takes = stones != 0 ? rules.board().in_mills(after) >> to & 1 : 0;
      const std::uint32_t key = 2 * numbering.rank(stones, after) + takes;
      lists[takes][sizes[takes]] = after;
      sizes[takes] += ~reached_[key / 64] >> key % 64 & 1;
      reached_[key / 64] |= std::uint64_t{1} << key % 64;
    });
    quiet.insert(quiet.end(), lists[0].begin(), lists[0].begin() + sizes[0]);
    mills_.insert(mills_.end(), lists[1].begin(), lists[1].begin() + sizes[1]);
  };
  with_fast_instructions([&] {
    const PositionSet::Bitmap& members = set.of(formation);
    for (std::uint32_t index = 0; index < expanded_.size(); ++index) {
      for (std::uint64_t added = members.word(index) & ~expanded_[index]; added != 0;
           added &= added - 1) {
        expanded_[index] |= added & -added;
        ++size_;
        expand(
            numbering.unrank(stones, subspace.mover_board, 64 * index + std::countr_zero(added)));
      }
    }
  });
  return quiet;
}

}  // namespace merels

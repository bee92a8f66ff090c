#include "study/certificate/expansion.hpp"

#include <utility>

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
  const int kinds = rules.captures_for(2) + 1;
  reached_.resize(kinds * binomial(ring_point_count - subspace.other_board, opposing) / 64 + 1);
  const int victims = subspace.other_board;
  const auto expand = [&](Points opponent) {
    // A move that is not new is written too, and then overwritten, which saves a branch.
    ByTaken<std::array<Points, most_landings + 1>> lists;
    ByTaken<std::size_t> sizes = {};
    const Points empty = ring_points & ~(stones | opponent);
    for_each_landing(rules, opponent, subspace.mover_hand, empty, [&](Point from, Point to) {
      const Points after = after_landing(opponent, from, to);
      const int most = most_taken(rules, after, to, victims);
      const std::uint32_t key = kinds * numbering.rank(stones, after) + most;
      lists[most][sizes[most]] = after;
      sizes[most] += ~reached_[key / 64] >> key % 64 & 1;
      reached_[key / 64] |= std::uint64_t{1} << key % 64;
    });
    for (int most = 0; most < kinds; ++most) {
      const std::span<const Points> list(lists[most].data(), sizes[most]);
      for (int taken = fewest_taken(rules, most); taken <= most; ++taken) {
        taking_[taken].insert(taking_[taken].end(), list.begin(), list.end());
      }
    }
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
  return std::exchange(taking_[0], {});
}

}  // namespace merels

#include "study/certificate/expansion.hpp"

#include "game/position.hpp"
#include "study/certificate/stated_rules.hpp"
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
  const int victims = subspace.other_board;
  ByTaken<std::vector<Points>> found;  // by the most that the move can take
  const auto expand = [&](Points opponent) {
    // A move that is not new is written too, and then overwritten, which saves a branch.
    std::array<std::array<Points, most_landings + 1>, 2> lists;
    std::array<std::size_t, 2> sizes = {};
    const Points empty = ring_points & ~(stones | opponent);
    for_each_landing(as_stated(rules), opponent, subspace.mover_hand, empty,
                     [&](Point from, Point to) {
                       const Points after = after_landing(opponent, from, to);
                       const int most = most_taken(rules, after, from, to, victims);
                       if (most == 2) return found[2].push_back(after);
                       const std::uint32_t key = 2 * numbering.rank(stones, after) + most;
                       lists[most][sizes[most]] = after;
                       sizes[most] += ~reached_[key / 64] >> key % 64 & 1;
                       reached_[key / 64] |= std::uint64_t{1} << key % 64;
                     });
    for (std::size_t most = 0; most < lists.size(); ++most) {
      found[most].insert(found[most].end(), lists[most].begin(), lists[most].begin() + sizes[most]);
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
  for (const int most : {1, 2}) {
    for (int taken = fewest_taken(rules, most); taken <= most; ++taken) {
      std::vector<Points>& list = taken == 0 ? found[0] : taking_[taken];
      list.insert(list.end(), found[most].begin(), found[most].end());
    }
  }
  return std::move(found[0]);
}

}  // namespace merels

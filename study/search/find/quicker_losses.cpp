#include "study/search/find/quicker_losses.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"

namespace merels {

// A compact file has no padding, which a SlotFinder needs.
bool QuickerLosses::helps(const Store& store, const Rules& rules, const Subspace& wins,
                          std::uint64_t candidates) {
  // Looking one candidate up takes about as long as scanning this many classes.
  constexpr std::uint64_t classes_per_candidate = 1000;
  return !store.is_compact() && rules.may_slide(wins.mover_hand) &&
         candidates * classes_per_candidate > class_count(rules.board(), wins);
}

QuickerLosses::QuickerLosses(const Store& store, const Rules& rules, const Subspace& wins,
                             const DistanceRange& range)
    : rules_(rules),
      hand_(wins.mover_hand),
      losses_{wins.after(0, 0), defender},
      index_(index_of(rules.board(), losses_)),
      finder_(rules.board(), wins.mover_board, wins.other_board),
      filter_(store, losses_, true, DistanceRange{range.metric, 0, range.least - 2}),
      bits_(index_.size() / 8) {}

void QuickerLosses::add_part(std::size_t number) {
  SlotSet lost = SlotSet::whole_block(index_, number);
  filter_.apply(lost);
  std::ranges::copy(lost.bits, &bits_[lost.first_slot / 8]);
}

// Placements and captures lead into other tables, so only a lookup can tell their distances.
RangeFit QuickerLosses::fit(Stones win) const {
  const Board& board = rules_.board();
  const Points empty = board.points() ^ win[attacker] ^ win[defender];
  bool all_quiet = true;
  unsigned quicker = 0;
  for_each_landing(rules_, win[attacker], hand_, empty, [&](Point from, Point to) {
    const Points own = after_landing(win[attacker], from, to);
    if (from == no_point || contains(board.in_mills(own), to)) {
      all_quiet = false;
      return;
    }
    const Slot slot = finder_.slot({own, win[defender]});
    quicker |= bits_[slot / 8] >> slot % 8 & 1U;
  });
  if (quicker != 0) return RangeFit::too_quick;
  return all_quiet ? RangeFit::in_range : RangeFit::unsure;
}

}  // namespace merels

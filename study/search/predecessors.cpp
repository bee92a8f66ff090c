#include "study/search/predecessors.hpp"

#include "game/unmoves.hpp"

namespace merels {
namespace {

// Returns the subspaces that the first move of a win of two or more plies can lead into. With such
// a dtc, that move is neither a capture nor a placement.
std::vector<Subspace> first_move_subspaces(const Rules& rules, const Subspace& subspace,
                                           Metric metric) {
  return metric == Metric::dtc ? std::vector{subspace.after(0, 0)} : successors(rules, subspace);
}

DistanceRange a_ply_less(const DistanceRange& range) {
  return {range.metric, range.least - 1, range.most - 1};
}

}  // namespace

std::optional<std::uint64_t> Predecessors::estimate(const Store& store, const Rules& rules,
                                                    const Subspace& wins,
                                                    const DistanceRange& range) {
  if (range.least < 2) return std::nullopt;
  // An estimate of the predecessors of one loss. It only chooses between two correct searches.
  constexpr int moves_into_a_position = 10;
  std::uint64_t losses = 0;
  for (const Subspace& next : first_move_subspaces(rules, wins, range.metric)) {
    if (table_lacking(store, rules, {.distance = range}, next) ||
        !BlockFilter::can_read(store, {next, defender})) {
      return std::nullopt;
    }
    losses += count_marked(store, rules, {next, defender}, a_ply_less(range)).classes;
  }
  return moves_into_a_position * losses;
}

Predecessors::Predecessors(const Store& store, const Rules& rules, const Subspace& wins,
                           const DistanceRange& range)
    : rules_(rules),
      subspace_(wins),
      index_(index_of(rules.board(), {wins})),
      bits_(index_.size() / 8) {
  const DistanceRange before = a_ply_less(range);
  for (const Subspace& next : first_move_subspaces(rules, wins, range.metric)) {
    const TableId id = {next, defender};
    if (count_marked(store, rules, id, before).classes == 0) continue;
    losses_.push_back({index_of(rules.board(), id),
                       BlockFilter(store, id, true, stored_range(rules, next, before))});
    for (std::size_t block = 0; block < blocks_in(losses_.back().index); ++block) {
      parts_.push_back({losses_.size() - 1, block});
    }
  }
}

void Predecessors::add_part(std::size_t number) {
  const Losses& losses = losses_[parts_[number].losses];
  SlotSet lost = SlotSet::whole_block(losses.index, parts_[number].block);
  losses.filter.apply(lost);
  if (lost.empty()) return;
  std::vector<Slot> slots;
  lost.append_to(slots);
  for (const Slot slot : slots) take_back(losses.index.stones(slot));
}

SlotSet Predecessors::block(std::size_t number) const {
  SlotSet slots = SlotSet::whole_block(index_, number);
  auto byte = bits_.begin() + static_cast<std::ptrdiff_t>(slots.first_slot / 8);
  for (std::uint8_t& bits : slots.bits) bits = (byte++)->load(std::memory_order_relaxed);
  return slots;
}

// Adds each position from which the attacker has a move to `lost`. It ignores whether a stone may
// or must be captured, and so adds some other positions too.
void Predecessors::take_back(Stones lost) {
  const MoveKind kind = {.placement = count(lost[attacker]) > subspace_.mover_board,
                         .captures = subspace_.other_board - count(lost[defender])};
  const Position after = {
      .stones = {lost[attacker], lost[defender]},
      .hands = {subspace_.mover_hand - (kind.placement ? 1 : 0), subspace_.other_hand},
      .turn = black};
  for_each_unmove(rules_, after, kind, [&](const Position& previous, const Move& /*move*/) {
    const Slot slot = index_.slot(Stones{previous.stones[white], previous.stones[black]});
    bits_[slot / 8].fetch_or(static_cast<std::uint8_t>(1U << slot % 8), std::memory_order_relaxed);
  });
}

}  // namespace merels

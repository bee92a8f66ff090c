#include "db/query/sample/candidates.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"
#include "db/table/table_scan.hpp"
#include "game/unmoves.hpp"

namespace merels {
namespace {

// Scans a table, and returns its slots in order: the marked ones, only within `range`
// if that is given, or else the unmarked ones.
std::vector<Slot> list_slots(const Folder& folder, const TableId& id, bool marked, Loop loop,
                             const std::optional<DistanceRange>& range = {}) {
  const TableScan table(folder, id);
  std::vector<std::vector<Slot>> by_block(table.block_count());
  loop(by_block.size(), [&](std::size_t number) {
    thread_local BlockDecoder decoder;
    const DecodedBlock block = table.read(number, decoder);
    auto plies = block.distances.begin();
    for (std::size_t byte = 0; byte < block.marks.size(); ++byte) {
      for (const int bit : Members<int>(block.marks[byte] ^ (marked ? 0 : 0xFF))) {
        if (range && !range->contains(*plies++)) continue;
        by_block[number].push_back(block.first_slot + 8 * byte + bit);
      }
    }
  });
  std::vector<Slot> slots;
  for (const std::vector<Slot>& part : by_block)
    slots.insert(slots.end(), part.begin(), part.end());
  return slots;
}

std::vector<Slot> losses_within(const Folder& folder, const Subspace& subspace,
                                const DistanceRange& range, Loop loop) {
  if (has_tables(folder.rules().value(), subspace, range.metric)) {
    return list_slots(folder, {subspace, defender, range.metric}, true, loop, range);
  }
  // The mover must place a stone, so every loss has a dtc of 1.
  return range.contains(1) ? list_slots(folder, {subspace, defender}, true, loop)
                           : std::vector<Slot>();
}

// Calls visit(stones) for each position of `before` from which the attacker has a move to `lost`.
// It ignores whether a stone may or must be captured, and so visits some other positions too.
// That is harmless, since every candidate is looked up before it is accepted.
template <class Visit>
void take_back(const Rules& rules, const Subspace& before, Stones lost, const Visit& visit) {
  const MoveKind kind = {.placement = count(lost[attacker]) > before.mover_board,
                         .captures = before.other_board - count(lost[defender])};
  const Position after = {
      .stones = {lost[attacker], lost[defender]},
      .hands = {before.mover_hand - (kind.placement ? 1 : 0), before.other_hand},
      .turn = black};
  for_each_unmove(rules, after, kind, [&](const Position& previous, const Move& /*move*/) {
    visit(Stones{previous.stones[white], previous.stones[black]});
  });
}

// Returns the subspaces that the first move of a win of two or more plies can lead into. With such
// a dtc, that move is neither a capture nor a placement.
std::vector<Subspace> first_move_subspaces(const Rules& rules, const Subspace& subspace,
                                           Metric metric) {
  return metric == Metric::dtc ? std::vector{subspace.after(0, 0)} : successors(rules, subspace);
}

DistanceRange a_ply_less(const DistanceRange& range) {
  return {range.metric, range.least - 1, range.most - 1};
}

// A win in n plies has a move to a loss in n - 1, so the predecessors of those losses include it.
std::vector<Slot> slots_before_losses(const Folder& folder, const CandidateSearch& search,
                                      const Index& index, Loop loop) {
  const Rules& rules = folder.rules().value();
  const Subspace& subspace = search.table.subspace;
  const DistanceRange range = a_ply_less(search.distance.value());
  std::vector<Slot> slots;
  for (const Subspace& next : first_move_subspaces(rules, subspace, range.metric)) {
    const Index next_index = index_of({next, defender});
    for (const Slot lost : losses_within(folder, next, range, loop)) {
      take_back(rules, subspace, next_index.stones(lost),
                [&](Stones stones) { slots.push_back(index.slot(stones)); });
    }
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

std::vector<Slot> slots_found(const Folder& folder, const CandidateSearch& search,
                              const Index& index, Loop loop) {
  if (search.kind == CandidateSearch::Kind::before_losses)
    return slots_before_losses(folder, search, index, loop);
  if (search.distance) return losses_within(folder, search.table.subspace, *search.distance, loop);
  return list_slots(folder, search.table, search.kind == CandidateSearch::Kind::marked, loop);
}

}  // namespace

CandidateSearch best_search(const Store& store, const Rules& rules, const Filter& filter,
                            const Subspace& subspace, Outcome outcome) {
  const auto classes = [&](const TableId& id, const std::optional<DistanceRange>& range = {}) {
    return count_marked(store, rules, id, range).classes;
  };
  const TableId wins = {subspace, attacker};
  const TableId losses = {subspace, defender};
  if (outcome == Outcome::loss) {
    return {CandidateSearch::Kind::marked, losses, filter.distance,
            classes(losses, filter.distance)};
  }
  if (outcome == Outcome::draw) {
    const TableId fuller = classes(wins) > classes(losses) ? wins : losses;
    return {CandidateSearch::Kind::unmarked, fuller, {}, class_count(subspace) - classes(fuller)};
  }
  const CandidateSearch all_wins = {CandidateSearch::Kind::marked, wins, {}, classes(wins)};
  if (!filter.distance || filter.distance->least < 2) return all_wins;

  // An estimate of the predecessors of one loss. It only chooses between two correct searches.
  constexpr int moves_into_a_position = 10;
  CandidateSearch backwards = {CandidateSearch::Kind::before_losses, wins, filter.distance};
  for (const Subspace& next : first_move_subspaces(rules, subspace, filter.distance->metric)) {
    if (table_lacking(store, rules, filter, next)) return all_wins;
    backwards.length +=
        moves_into_a_position * classes({next, defender}, a_ply_less(*filter.distance));
  }
  return backwards.length < all_wins.length ? backwards : all_wins;
}

CandidateList::CandidateList(const Folder& folder, const CandidateSearch& search, Loop loop)
    : table_(search.table),
      index_(index_of(table_)),
      slots_(slots_found(folder, search, index_, loop)) {}

std::uint64_t CandidateList::chances() const { return slots_.size() * board_symmetry_count; }

std::vector<Position> CandidateList::positions(const Rules& rules) const {
  std::vector<Position> positions;
  positions.reserve(slots_.size());
  for (const Slot slot : slots_) {
    positions.push_back(with_possible_colours(rules, table_.position(index_.stones(slot))));
  }
  return positions;
}

std::optional<CandidateList::Pick> CandidateList::pick(RandomPositions& random) const {
  if (slots_.empty()) return std::nullopt;
  const std::size_t entry = random.below(slots_.size());
  const Slot slot = slots_[entry];
  const Stones stones = index_.stones(slot);
  if (index_.slot(stones) != slot) return std::nullopt;  // The slot is padding.
  const auto symmetry = static_cast<int>(random.below(board_symmetry_count));
  const Stones image = image_of(symmetry, stones);
  for (int earlier = 0; earlier < symmetry && !index_.is_only_cell(index_.cell(slot)); ++earlier) {
    if (image_of(earlier, stones) == image) return std::nullopt;
  }
  return Pick{entry, table_.position(image)};
}

}  // namespace merels

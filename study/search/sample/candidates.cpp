#include "study/search/sample/candidates.hpp"

#include "db/index/symmetry.hpp"
#include "study/search/predecessors.hpp"

namespace merels {
namespace {

// Returns the members of members_of(block), for all the blocks of an index in order.
std::vector<Slot> list_slots(const Index& index, Loop loop,
                             const std::function<SlotSet(std::size_t block)>& members_of) {
  std::vector<std::vector<Slot>> by_block(blocks_in(index));
  loop(by_block.size(), [&](std::size_t block) { members_of(block).append_to(by_block[block]); });
  std::vector<Slot> slots;
  for (const std::vector<Slot>& part : by_block) {
    slots.insert(slots.end(), part.begin(), part.end());
  }
  return slots;
}

std::vector<Slot> slots_found(const Store& store, const CandidateSearch& search, const Index& index,
                              Loop loop) {
  const Rules rules = store.rules().value();
  const Subspace& subspace = search.table.subspace;
  if (search.kind == CandidateSearch::Kind::before_losses) {
    Predecessors wins(store, rules, subspace, search.distance.value());
    loop(wins.part_count(), [&](std::size_t part) { wins.add_part(part); });
    return list_slots(index, loop, [&](std::size_t block) { return wins.block(block); });
  }
  const BlockFilter filter(store, search.table, search.kind == CandidateSearch::Kind::marked,
                           stored_range(rules, subspace, search.distance));
  return list_slots(index, loop, [&](std::size_t block) {
    SlotSet slots = SlotSet::whole_block(index, block);
    filter.apply(slots);
    return slots;
  });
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
    return {CandidateSearch::Kind::unmarked,
            fuller,
            {},
            class_count(rules.board(), subspace) - classes(fuller)};
  }
  const CandidateSearch all_wins = {CandidateSearch::Kind::marked, wins, {}, classes(wins)};
  if (!filter.distance) return all_wins;
  const std::optional<std::uint64_t> length =
      Predecessors::estimate(store, rules, subspace, *filter.distance);
  if (!length || *length >= all_wins.length) return all_wins;
  return {CandidateSearch::Kind::before_losses, wins, filter.distance, *length};
}

CandidateList::CandidateList(const Store& store, const CandidateSearch& search, Loop loop)
    : table_(search.table),
      index_(index_of(store.rules().value().board(), table_)),
      slots_(slots_found(store, search, index_, loop)) {}

std::uint64_t CandidateList::chances() const {
  return slots_.size() * index_.board().symmetry_count();
}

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
  const auto symmetry = static_cast<int>(random.below(index_.board().symmetry_count()));
  const Stones image = image_of(index_.board(), symmetry, stones);
  const bool lopsided =
      index_uses_all_symmetries(index_.board()) && index_.is_only_cell(index_.cell(slot));
  for (int earlier = 0; earlier < symmetry && !lopsided; ++earlier) {
    if (image_of(index_.board(), earlier, stones) == image) return std::nullopt;
  }
  return Pick{entry, table_.position(image)};
}

}  // namespace merels

#include "db/query/sample/shortlist.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"
#include "db/system/parallel.hpp"

namespace merels {
namespace {

Index index_for(const TableId& id) { return {id.board_counts()[0], id.board_counts()[1]}; }

// Calls list(item, slots) for each item on all cores, and joins the lists in order.
template <class List>
std::vector<Slot> joined(std::size_t items, const List& list) {
  std::vector<std::vector<Slot>> parts(items);
  parallel_for(items, 0, [&](std::size_t item, int /*thread*/) { list(item, parts[item]); });
  std::vector<Slot> slots;
  for (const std::vector<Slot>& part : parts) slots.insert(slots.end(), part.begin(), part.end());
  return slots;
}

template <class Visit>
void for_each_mark(ByteSpan marks, Slot first, const Visit& visit) {
  for (std::size_t byte = 0; byte < marks.size(); ++byte) {
    for (const Point bit : Each(marks[byte])) visit(first + 8 * byte + bit);
  }
}

std::vector<Slot> slots_with(const Table& outcomes, bool marked) {
  return joined(outcomes.block_count(), [&](std::size_t block, std::vector<Slot>& slots) {
    thread_local BlockDecoder decoder;
    Bytes marks = outcomes.read_bits(block, decoder);
    if (!marked) std::transform(marks.begin(), marks.end(), marks.begin(), std::bit_not());
    for_each_mark(marks, block * slots_per_block(Metric::outcome),
                  [&](Slot slot) { slots.push_back(slot); });
  });
}

std::vector<Slot> losses_within(const Folder& folder, const Subspace& subspace,
                                const DistanceRange& range) {
  const Table outcomes = folder.open({subspace, defender});
  if (!has_tables(folder.rules().value(), subspace, range.metric)) {
    return range.contains(1) ? slots_with(outcomes, true) : std::vector<Slot>();
  }
  const Table distances = folder.open({subspace, defender, range.metric});
  return joined(outcomes.block_count(), [&](std::size_t block, std::vector<Slot>& slots) {
    thread_local BlockDecoder decoder;
    const Bytes all_marks = outcomes.read_bits(block, decoder);
    const Slot step = slots_per_block(range.metric);
    for (std::size_t part = block * slots_per_block(Metric::outcome) / step;
         part < distances.block_count() && outcome_block_of(part) == block; ++part) {
      const ByteSpan marks = marks_of(part, all_marks);
      const Distances plies = distances.read_distances(part, marks, decoder);
      auto next = plies.begin();
      for_each_mark(marks, part * step, [&](Slot slot) {
        if (range.contains(*next++)) slots.push_back(slot);
      });
    }
  });
}

// Calls visit(stones) for each way to put `missing` of the defender's stones back.
template <class Visit>
void put_back(Stones stones, int missing, Points room, const Visit& visit) {
  if (missing == 0) return visit(stones);
  for (const Point point : Each(room)) {
    room ^= only(point);
    put_back({stones[attacker], stones[defender] | only(point)}, missing - 1, room, visit);
  }
}

// Calls visit(stones) for each position of `before` from which the attacker has a move to `lost`,
// and for some more: whether a stone may or must be taken is not looked at.
template <class Visit>
void take_back(const Rules& rules, const Subspace& before, Stones lost, const Visit& visit) {
  const Points empty = all_points & ~(lost[attacker] | lost[defender]);
  const int taken = before.other_board - count(lost[defender]);
  const bool placed = count(lost[attacker]) > before.mover_board;
  const bool flew = rules.may_fly(before.mover_board, before.mover_hand);
  for (const Point to : Each(taken > 0 ? rules.board().in_mills(lost[attacker]) : lost[attacker])) {
    const Points rest = lost[attacker] ^ only(to);
    if (placed) {
      put_back({rest, lost[defender]}, taken, empty, visit);
      continue;
    }
    for (const Point from : Each(flew ? empty : rules.board().neighbours(only(to)) & empty)) {
      put_back({rest | only(from), lost[defender]}, taken, empty ^ only(from), visit);
    }
  }
}

// Where the first move of a win of two plies or more can lead. For dtc, it makes no progress.
std::vector<Subspace> first_steps(const Rules& rules, const Subspace& subspace, Metric metric) {
  return metric == Metric::dtc ? std::vector{subspace.after(0, 0)} : successors(rules, subspace);
}

DistanceRange a_ply_less(const DistanceRange& range) {
  return {range.metric, range.least - 1, range.most - 1};
}

std::vector<Slot> slots_before_losses(const Folder& folder, const Search& search,
                                      const Index& index) {
  const Rules& rules = folder.rules().value();
  const Subspace& subspace = search.table.subspace;
  const DistanceRange range = a_ply_less(search.distance.value());
  std::vector<Slot> slots;
  for (const Subspace& next : first_steps(rules, subspace, range.metric)) {
    const Index next_index = index_for({next, defender});
    for (const Slot lost : losses_within(folder, next, range)) {
      take_back(rules, subspace, next_index.stones(lost),
                [&](Stones stones) { slots.push_back(index.slot(stones)); });
    }
  }
  std::sort(slots.begin(), slots.end());
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  return slots;
}

std::vector<Slot> slots_found(const Folder& folder, const Search& search, const Index& index) {
  if (search.kind == Search::Kind::before_losses) return slots_before_losses(folder, search, index);
  if (search.distance) return losses_within(folder, search.table.subspace, *search.distance);
  return slots_with(folder.open(search.table), search.kind == Search::Kind::marked);
}

}  // namespace

Search best_search(const Store& store, const Rules& rules, const Filter& filter,
                   const Subspace& subspace, Outcome outcome) {
  const auto classes = [&](const TableId& id, const std::optional<DistanceRange>& range = {}) {
    return count_marked(store, rules, id, range).classes;
  };
  const TableId wins = {subspace, attacker};
  const TableId losses = {subspace, defender};
  if (outcome == Outcome::loss) {
    return {Search::Kind::marked, losses, filter.distance, classes(losses, filter.distance)};
  }
  if (outcome == Outcome::draw) {
    const TableId fuller = classes(wins) > classes(losses) ? wins : losses;
    return {Search::Kind::unmarked, fuller, {}, class_count(subspace) - classes(fuller)};
  }
  const Search all_wins = {Search::Kind::marked, wins, {}, classes(wins)};
  if (!filter.distance || filter.distance->least < 2) return all_wins;

  constexpr int moves_into_a_position = 10;
  Search backwards = {Search::Kind::before_losses, wins, filter.distance};
  for (const Subspace& next : first_steps(rules, subspace, filter.distance->metric)) {
    if (table_lacking(store, rules, filter, next)) return all_wins;
    backwards.length +=
        moves_into_a_position * classes({next, defender}, a_ply_less(*filter.distance));
  }
  return backwards.length < all_wins.length ? backwards : all_wins;
}

Shortlist::Shortlist(const Folder& folder, const Search& search)
    : table_(search.table),
      index_(index_for(table_)),
      slots_(slots_found(folder, search, index_)) {}

std::uint64_t Shortlist::chances() const { return slots_.size() * board_symmetry_count; }

std::optional<Position> Shortlist::pick(RandomPositions& random) const {
  if (slots_.empty()) return std::nullopt;
  const Slot slot = slots_[random.below(slots_.size())];
  const Stones stones = index_.stones(slot);
  if (index_.slot(stones) != slot) return std::nullopt;  // padding
  const auto symmetry = static_cast<int>(random.below(board_symmetry_count));
  const Stones image = image_of(symmetry, stones);
  for (int earlier = 0; earlier < symmetry && !index_.is_only_cell(index_.cell(slot)); ++earlier) {
    if (image_of(earlier, stones) == image) return std::nullopt;
  }
  return table_.position(image);
}

}  // namespace merels

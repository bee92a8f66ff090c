#include "db/verify/move_check.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "db/table/table_scan.hpp"
#include "system/require.hpp"

namespace merels::verification {
namespace {

// The sample is drawn in clusters of 16 slots within a range of 4096, because nearby positions have
// their moves in the same few blocks. Scattered positions would have nearly every block decoded
// again. Larger clusters are faster but less evenly spread; both numbers are estimates.
constexpr std::uint64_t cluster_size = 16;
constexpr Slot cluster_width = 4096;

// A batch of positions, each with the index of the position in a parent batch that it came from.
struct ChildBatch {
  std::vector<Stones> batch;
  std::vector<std::uint32_t> parents;

  void add(Stones stones, std::size_t parent) {
    batch.push_back(stones);
    parents.push_back(static_cast<std::uint32_t>(parent));
  }
};

std::vector<Verdict> look_up(const TableCatalog& catalog, const TableId& id,
                             std::span<const Stones> batch) {
  const Index index = index_of(catalog.rules().board(), id);
  std::vector<Slot> slots(batch.size());
  std::ranges::transform(batch, slots.begin(), [&](Stones stones) { return index.slot(stones); });
  return verdicts_in_slots(catalog, id, slots);
}

ChildBatch marked(std::span<const Stones> batch, std::span<const Verdict> verdicts) {
  ChildBatch children;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (verdicts[i]) children.add(batch[i], i);
  }
  return children;
}

// The attacker takes the quickest win. The defender escapes if possible, and otherwise delays.
Verdict better(Role mover, Verdict a, Verdict b) {
  if (a && b) return mover == attacker ? std::min(*a, *b) : std::max(*a, *b);
  if (mover == defender) return std::nullopt;
  return a ? a : b;
}

void compare(const TableCatalog& catalog, const TableId& id, std::span<const Stones> batch,
             std::vector<Mismatch>& mismatches) {
  const std::vector<Verdict> stored = look_up(catalog, id, batch);
  const std::vector<Verdict> implied = implied_verdicts(catalog, id, batch);
  std::size_t found = 0;
  for (std::size_t i = 0; i < batch.size() && found < most_mismatches_per_table; ++i) {
    if (id.stores_values() ? stored[i] != implied[i] : !stored[i] != !implied[i]) {
      mismatches.push_back(mismatch(catalog.rules(), id, batch[i], stored[i], implied[i]));
      ++found;
    }
  }
}

void check_batch(const TableCatalog& catalog, const TableId& outcomes,
                 std::span<const Stones> batch, std::vector<Mismatch>& mismatches) {
  const bool by_outcomes = catalog.can_check(outcomes);
  if (by_outcomes) compare(catalog, outcomes, batch, mismatches);
  for (const Metric metric : {Metric::dtc, Metric::dtw}) {
    const TableId id = {outcomes.subspace, outcomes.mover, metric};
    if (!catalog.can_check(id)) continue;
    if (!by_outcomes) {
      compare(catalog, id, batch, mismatches);
    } else if (id.stores_values()) {
      const ChildBatch lost = marked(batch, look_up(catalog, outcomes, batch));
      compare(catalog, id, lost.batch, mismatches);
    }
  }
}

}  // namespace

// The range is cut into equal parts, and each part gets one cluster at a random offset.
std::vector<Slot> draw_slots(const Subspace& subspace, Slot slots, std::uint64_t size,
                             std::uint64_t seed) {
  MERELS_REQUIRE(size <= slots);
  // The C++ standard fixes the output of seed_seq and mt19937_64, so a seed gives the same sample
  // on every platform.
  const std::string name = to_string(subspace) + " " + std::to_string(seed);
  std::seed_seq seeds(name.begin(), name.end());
  std::mt19937_64 random(seeds);

  std::vector<Slot> drawn;
  while (drawn.size() < size) {
    const std::uint64_t members = std::min(cluster_size, size - drawn.size());
    const Slot first = drawn.size() * slots / size;
    const Slot room = (drawn.size() + members) * slots / size - first;
    const Slot spacing = std::min(room, cluster_width) / members;
    const Slot start = first + random() % (room - members * spacing + 1);
    for (std::uint64_t i = 0; i < members; ++i)
      drawn.push_back(start + i * spacing + random() % spacing);
  }
  return drawn;
}

std::vector<Verdict> verdicts_in_slots(const TableCatalog& catalog, const TableId& id,
                                       std::span<const Slot> slots) {
  const TableScan table = catalog.scan(id);
  std::vector<std::vector<std::pair<Slot, std::size_t>>> by_block(table.block_count());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    by_block[slots[i] / TableScan::block_size].emplace_back(slots[i], i);
  }

  BlockDecoder decoder;
  std::vector<Verdict> verdicts(slots.size());
  for (std::size_t number = 0; number < by_block.size(); ++number) {
    auto& wanted = by_block[number];
    if (wanted.empty()) continue;
    std::sort(wanted.begin(), wanted.end());
    const DecodedBlock block = table.read(number, decoder);
    BlockCursor cursor(block);
    for (const auto& [slot, i] : wanted) verdicts[i] = cursor.at(slot);
  }
  return verdicts;
}

std::vector<Verdict> stored_verdicts(const TableCatalog& catalog, const TableId& id,
                                     std::span<const Stones> batch) {
  std::vector<Verdict> verdicts = look_up(catalog, id, batch);
  if (id.stores_values()) return verdicts;
  const ChildBatch won = marked(batch, verdicts);
  const std::vector<Verdict> distances = implied_verdicts(catalog, id, won.batch);
  for (std::size_t i = 0; i < distances.size(); ++i) verdicts[won.parents[i]] = distances[i];
  return verdicts;
}

std::vector<Verdict> implied_verdicts(const TableCatalog& catalog, const TableId& id,
                                      std::span<const Stones> batch) {
  const Rules& rules = catalog.rules();
  std::vector<Verdict> best(batch.size());
  std::map<Subspace, ChildBatch> reached;
  std::vector<Move> moves;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Position position = id.position(batch[i]);
    legal_moves(rules, position, moves);
    const bool drawn = moves.empty() && ending(rules, position) == Ending::full_board;
    if (id.mover == defender && !drawn) best[i] = 0;  // A defender without a move has lost in 0.
    for (const Move& move : moves) {
      const Position next = play(position, move);
      reached[subspace_of(next)].add(stones_by_role(next, opponent(id.mover)), i);
    }
  }

  for (const auto& [subspace, next] : reached) {
    const SuccessorTable successor(rules, id, subspace);
    std::vector<Verdict> verdicts;
    if (!subspace.game_over()) verdicts = stored_verdicts(catalog, successor.table, next.batch);
    for (std::size_t i = 0; i < next.parents.size(); ++i) {
      const Verdict verdict = subspace.game_over() ? successor.final_move_verdict()
                                                   : successor.move_verdict(verdicts[i]);
      best[next.parents[i]] = better(id.mover, best[next.parents[i]], verdict);
    }
  }
  return best;
}

std::vector<Mismatch> check_sample(const TableCatalog& catalog, const Subspace& subspace,
                                   std::uint64_t size, std::uint64_t seed) {
  std::vector<Mismatch> mismatches;
  const Index index = index_of(catalog.rules().board(), {subspace, attacker});
  const std::vector<Slot> slots = draw_slots(subspace, index.size(), size, seed);
  for (std::size_t first = 0; first < size && mismatches.empty(); first += largest_batch) {
    std::array<std::vector<Stones>, 2> batches;  // the same positions, by the mover's role
    for (std::size_t i = first; i < std::min(slots.size(), first + largest_batch); ++i) {
      const Stones stones = index.stones(slots[i]);
      batches[attacker].push_back(stones);
      batches[defender].push_back({stones[defender], stones[attacker]});
    }
    for (const Role mover : roles) {
      check_batch(catalog, {subspace, mover}, batches[mover], mismatches);
    }
  }
  return mismatches;
}

}  // namespace merels::verification

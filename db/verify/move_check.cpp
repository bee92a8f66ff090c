#include "db/verify/move_check.hpp"

#include <algorithm>
#include <map>
#include <random>

#include "db/table/table_scan.hpp"

namespace merels::verification {
namespace {

// Bounds the memory of a check that looks two plies ahead.
constexpr std::size_t largest_batch = 2048;

// Positions that lie close together have their moves in the same few blocks. Drawn one by one, a
// million would have nearly every block decoded again.
constexpr std::uint64_t cluster_size = 16;
constexpr Slot cluster_width = 4096;

// Some arrangements, each with the place in another batch that it belongs to.
struct Selection {
  std::vector<Stones> batch;
  std::vector<std::uint32_t> owners;

  void add(Stones stones, std::size_t owner) {
    batch.push_back(stones);
    owners.push_back(static_cast<std::uint32_t>(owner));
  }
};

std::vector<Verdict> look_up(const Folder& folder, const TableId& id,
                             std::span<const Stones> batch) {
  const TableScan table(folder, id);
  const Index index = index_of(id);
  std::vector<std::vector<std::pair<Slot, std::size_t>>> by_block(table.block_count());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Slot slot = index.slot(batch[i]);
    by_block[slot / TableScan::block_size].emplace_back(slot, i);
  }

  BlockDecoder decoder;
  std::vector<Verdict> verdicts(batch.size());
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

Selection marked(std::span<const Stones> batch, std::span<const Verdict> verdicts) {
  Selection selection;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (verdicts[i]) selection.add(batch[i], i);
  }
  return selection;
}

// The attacker takes the quickest win. The defender escapes if possible, and otherwise delays.
Verdict better(Role mover, Verdict a, Verdict b) {
  if (a && b) return mover == attacker ? std::min(*a, *b) : std::max(*a, *b);
  if (mover == defender) return std::nullopt;
  return a ? a : b;
}

void compare(const Inventory& inventory, const TableId& id, std::span<const Stones> batch,
             std::vector<Mismatch>& mismatches) {
  const std::vector<Verdict> stored = look_up(inventory.folder(), id, batch);
  const std::vector<Verdict> implied = implied_verdicts(inventory, id, batch);
  std::size_t found = 0;
  for (std::size_t i = 0; i < batch.size() && found < most_mismatches_per_table; ++i) {
    if (id.has_blocks() ? stored[i] != implied[i] : !stored[i] != !implied[i]) {
      mismatches.push_back(mismatch(inventory.rules(), id, batch[i], stored[i], implied[i]));
      ++found;
    }
  }
}

void check_batch(const Inventory& inventory, const TableId& outcomes, std::span<const Stones> batch,
                 std::vector<Mismatch>& mismatches) {
  const bool by_outcomes = inventory.can_check(outcomes);
  if (by_outcomes) compare(inventory, outcomes, batch, mismatches);
  for (const Metric metric : {Metric::dtc, Metric::dtw}) {
    const TableId id = {outcomes.subspace, outcomes.mover, metric};
    if (!inventory.can_check(id)) continue;
    if (!by_outcomes) {
      compare(inventory, id, batch, mismatches);
    } else if (id.has_blocks()) {
      const Selection lost = marked(batch, look_up(inventory.folder(), outcomes, batch));
      compare(inventory, id, lost.batch, mismatches);
    }
  }
}

// `size` different slots below `slots`: a cluster at a random place in each of some equal parts.
std::vector<Slot> draw_slots(Slot slots, std::uint64_t size, std::mt19937_64& random) {
  std::vector<Slot> drawn;
  while (drawn.size() < size) {
    const std::uint64_t members = std::min(cluster_size, size - drawn.size());
    const Slot first = drawn.size() * slots / size;
    const Slot room = (drawn.size() + members) * slots / size - first;
    const Slot step = std::min(room, cluster_width) / members;
    const Slot start = first + random() % (room - members * step + 1);
    for (std::uint64_t i = 0; i < members; ++i) drawn.push_back(start + i * step + random() % step);
  }
  return drawn;
}

}  // namespace

std::vector<Verdict> stored_verdicts(const Inventory& inventory, const TableId& id,
                                     std::span<const Stones> batch) {
  std::vector<Verdict> verdicts = look_up(inventory.folder(), id, batch);
  if (id.has_blocks()) return verdicts;
  const Selection won = marked(batch, verdicts);
  const std::vector<Verdict> distances = implied_verdicts(inventory, id, won.batch);
  for (std::size_t i = 0; i < distances.size(); ++i) verdicts[won.owners[i]] = distances[i];
  return verdicts;
}

std::vector<Verdict> implied_verdicts(const Inventory& inventory, const TableId& id,
                                      std::span<const Stones> batch) {
  const Rules& rules = inventory.rules();
  std::vector<Verdict> best(batch.size());
  std::map<Subspace, Selection> reached;
  std::vector<Move> moves;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Position position = id.position(batch[i]);
    legal_moves(rules, position, moves);
    const bool drawn = moves.empty() && ending(rules, position) == Ending::full_board;
    if (id.mover == defender && !drawn) best[i] = 0;  // until a move does better
    for (const Move& move : moves) {
      const Position next = play(position, move);
      reached[subspace_of(next)].add(stones_by_role(next, opponent(id.mover)), i);
    }
  }

  for (const auto& [subspace, next] : reached) {
    const Exit exit(rules, id, subspace);
    std::vector<Verdict> verdicts;
    if (!subspace.game_over()) verdicts = stored_verdicts(inventory, exit.table, next.batch);
    for (std::size_t i = 0; i < next.owners.size(); ++i) {
      const Verdict worth = subspace.game_over() ? exit.worth_at_end() : exit.worth(verdicts[i]);
      best[next.owners[i]] = better(id.mover, best[next.owners[i]], worth);
    }
  }
  return best;
}

std::vector<Mismatch> check_sample(const Inventory& inventory, const Subspace& subspace,
                                   std::uint64_t size, std::uint64_t seed) {
  // The standard fixes what these two give, so a seed means the same sample everywhere.
  const std::string name = to_string(subspace) + " " + std::to_string(seed);
  std::seed_seq seeds(name.begin(), name.end());
  std::mt19937_64 random(seeds);

  std::vector<Mismatch> mismatches;
  const Index index = index_of({subspace, attacker});
  const std::vector<Slot> slots = draw_slots(index.size(), size, random);
  for (std::size_t first = 0; first < size && mismatches.empty(); first += largest_batch) {
    std::array<std::vector<Stones>, 2> batches;  // the same positions, by the mover's role
    for (std::size_t i = first; i < std::min(slots.size(), first + largest_batch); ++i) {
      const Stones stones = index.stones(slots[i]);
      batches[attacker].push_back(stones);
      batches[defender].push_back({stones[defender], stones[attacker]});
    }
    for (const Role mover : roles) {
      check_batch(inventory, {subspace, mover}, batches[mover], mismatches);
    }
  }
  return mismatches;
}

}  // namespace merels::verification

#include "db/table/folder_store.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "system/per_thread.hpp"

namespace merels {
namespace {

constexpr Slot outcome_slots = slots_per_block(Metric::outcome);
constexpr Slot distance_slots = slots_per_block(Metric::dtc);

// With more slots than this, a block is likely to be needed whole. The number is an estimate.
constexpr std::size_t few_slots = 4;

// Restoring a block takes about as long as this many reads of its parts lose.
constexpr int reads_to_restore = 200;

// A database has more tables than a process may have open files, and the caller needs some too.
std::size_t most_open_tables() { return std::clamp<std::uint64_t>(open_file_limit() / 4, 1, 1024); }

BlockDecoder& decoder() { return per_thread<BlockDecoder>(); }

// The two kinds of table that mark reachable positions come after those of values.
std::size_t state_within_subspace(const TableId& id) {
  if (id.kind != TableKind::values) {
    return 2 * all_metrics.size() + (id.kind == TableKind::reachable ? 0 : 1);
  }
  return 2 * static_cast<std::size_t>(id.metric) + id.mover;
}

// A list of slots, grouped by outcome block with a counting sort. With 100 slots to a block:
//
//     given     205  3  241  17        blocks    0      2
//                                      firsts    0      2      4
//                                      slots     3  17  5  41
//                                      indices   1  3   0  2
struct SlotsByBlock {
  SlotsByBlock(std::span<const Slot> given, Slot table_size)
      : slots(given.size()), indices(given.size()) {
    std::vector<std::uint32_t> next(table_size / outcome_slots + 1);
    for (const Slot slot : given) ++next[slot / outcome_slots];
    for (std::size_t block = 0; block < next.size(); ++block) {
      if (next[block] == 0) continue;
      blocks.push_back(block);
      firsts.push_back(firsts.back() + next[block]);
      next[block] = firsts.back() - next[block];
    }
    for (std::uint32_t index = 0; index < given.size(); ++index) {
      const std::uint32_t at = next[given[index] / outcome_slots]++;
      slots[at] = given[index] % outcome_slots;
      indices[at] = index;
    }
  }

  std::vector<std::size_t> blocks;
  std::vector<std::uint32_t> firsts = {0};
  std::vector<std::uint32_t> slots;
  std::vector<std::uint32_t> indices;
};

}  // namespace

FolderStore::FolderStore(Folder folder, std::size_t cache_bytes)
    : folder_(std::move(folder)),
      finders_(folder_.rules().value_or(Rules()).board()),
      state_numbers_(Subspace::number_limit),
      tables_(
          most_open_tables(), [](const Table& /*table*/) { return std::size_t{1}; }, 1),
      blocks_(cache_bytes != default_cache_bytes ? cache_bytes : default_block_cache) {
  std::vector<TableId> tables(folder_.tables().begin(), folder_.tables().end());
  std::ranges::copy_if(folder_.reachable_tables(), std::back_inserter(tables),
                       &TableId::stores_values);
  std::uint16_t subspaces = 0;
  for (const TableId& id : tables) {
    std::uint16_t& number = state_numbers_[id.subspace.number()];
    if (number == 0) number = ++subspaces;
  }
  states_ = decltype(states_)(subspaces + 1);
  for (const TableId& id : tables) {
    states_[state_numbers_[id.subspace.number()]][state_within_subspace(id)].present = true;
  }
}

Summary FolderStore::summary(const TableId& id) const { return table(id)->header().summary; }

inline FolderStore::TableState* FolderStore::state(const TableId& id) const {
  TableState& state = states_[state_numbers_[id.subspace.number()]][state_within_subspace(id)];
  if (state.finder.load(std::memory_order_acquire) != nullptr) return &state;
  if (!state.present) return nullptr;
  prepare(id, state);
  return &state;
}

void FolderStore::prepare(const TableId& id, TableState& state) const {
  const SlotFinder& finder = finders_.of(id);
  const std::lock_guard lock(preparing_);
  if (state.finder != nullptr) return;
  const std::size_t blocks = finder.size() / slots_per_block(id.metric) + 1;
  state.decoded = decltype(state.decoded)(blocks);
  if (id.metric == Metric::outcome) {
    state.plain = decltype(state.plain)(blocks);
    state.reads = decltype(state.reads)(blocks);
  }
  state.finder = &finder;
}

std::shared_ptr<const Table> FolderStore::table(const TableId& id) const {
  return tables_.get(id.number(), [&] { return folder_.open(id); });
}

// Returns 1, 0 or Place::missing.
inline int FolderStore::plain_mark(TableState& state, Slot slot) {
  return state.plain[slot / outcome_slots].look<PlainBlock>(
      [&](const PlainBlock& bits) { return bits[slot % outcome_slots / 8] >> slot % 8 & 1; });
}

bool FolderStore::marked_in_parts(const TableId& id, TableState& state, Slot slot) const {
  const std::size_t block = slot / outcome_slots;
  const auto within = static_cast<std::uint32_t>(slot % outcome_slots);
  const auto read = [&](const OutcomeBlock& parts) { return parts.marked(within) ? 1 : 0; };
  const int mark = state.decoded[block].look<OutcomeBlock>(read);
  if (mark == BlockCache::Place::missing) return outcomes(id, block, {&within, 1})->marked(within);
  if (blocks_.has_room() && ++state.reads[block] == reads_to_restore) {
    const auto plain = std::make_shared<PlainBlock>();
    std::ranges::copy(outcomes(id, block, {})->restored(), plain->begin());
    blocks_.keep(state.plain[block], plain, sizeof(PlainBlock));
  }
  return mark != 0;
}

// Both tables are tried before either answer is looked at, so that the processor waits for their
// memory at the same time.
Outcome FolderStore::outcome(const Position& position) const {
  const Subspace subspace = subspace_of(position);
  TableState* const wins = state({subspace, attacker});
  TableState* const losses = state({subspace, defender});
  if (wins == nullptr || losses == nullptr) {
    if (marks(position, attacker) == true) return Outcome::win;
    return marks(position, defender) == true ? Outcome::loss : Outcome::unknown;
  }
  const Slot in_wins = wins->finder.load()->slot(stones_by_role(position, attacker));
  const Slot in_losses = losses->finder.load()->slot(stones_by_role(position, defender));
  const int won = plain_mark(*wins, in_wins);
  const int lost = plain_mark(*losses, in_losses);
  if (won > 0 || (won < 0 && marked_in_parts({subspace, attacker}, *wins, in_wins)))
    return Outcome::win;
  if (lost > 0 || (lost < 0 && marked_in_parts({subspace, defender}, *losses, in_losses)))
    return Outcome::loss;
  return Outcome::draw;
}

std::optional<bool> FolderStore::marks(const Position& position, Role mover) const {
  const TableId id = {subspace_of(position), mover};
  TableState* const found = state(id);
  if (found == nullptr) return std::nullopt;
  const Slot slot = found->finder.load()->slot(stones_by_role(position, mover));
  const int mark = plain_mark(*found, slot);
  return mark > 0 || (mark < 0 && marked_in_parts(id, *found, slot));
}

std::optional<int> FolderStore::loss_distance(const Position& position, Metric metric) const {
  const TableId id = {subspace_of(position), defender, metric};
  TableState* const found = state(id);
  if (found == nullptr || state(outcomes_of(id)) == nullptr) return std::nullopt;
  const Slot slot = found->finder.load()->slot(stones_by_role(position, defender));
  const std::size_t block = slot / distance_slots;
  const auto read = [&](const DistanceBlock& kept) -> int {
    return kept.plies.at(kept.marks.rank(slot % distance_slots));
  };
  const int plies = found->decoded[block].look<DistanceBlock>(read);
  if (plies != BlockCache::Place::missing) return plies;
  const auto losses = outcomes(outcomes_of(id), slot / outcome_slots, {});
  return read(*distances(id, block, *losses));
}

std::vector<int> FolderStore::read(const TableId& id, std::span<const Stones> stones,
                                   Loop loop) const {
  const SlotFinder& finder = finders_.of(id);
  std::vector<Slot> slots(stones.size());
  loop.in_ranges(slots.size(), 1 << 14, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) slots[i] = finder.slot(stones[i]);
  });
  const SlotsByBlock sorted(slots, finder.size());

  std::vector<int> found(slots.size());
  loop.in_ranges(sorted.blocks.size(), 4, [&](std::size_t first, std::size_t end) {
    std::vector<int> in_block;
    for (std::size_t i = first; i < end; ++i) {
      const std::size_t at = sorted.firsts[i];
      in_block.resize(sorted.firsts[i + 1] - at);
      read_block(id, sorted.blocks[i], {&sorted.slots[at], in_block.size()}, in_block);
      for (std::size_t k = 0; k < in_block.size(); ++k) found[sorted.indices[at + k]] = in_block[k];
    }
  });
  return found;
}

// Does what read() does for some slots within one outcome block.
void FolderStore::read_block(const TableId& id, std::size_t block,
                             std::span<const std::uint32_t> slots, std::span<int> found) const {
  const bool only_marks = id.metric == Metric::outcome;
  const std::shared_ptr<const OutcomeBlock> marks =
      outcomes(outcomes_of(id), block, slots.first(only_marks ? slots.size() : 0));
  for (std::size_t i = 0; i < slots.size(); ++i) found[i] = marks->marked(slots[i]) ? 0 : unmarked;
  if (only_marks) return;

  std::array<std::shared_ptr<const DistanceBlock>, outcome_slots / distance_slots> parts;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (found[i] == unmarked) continue;
    const std::size_t part = slots[i] / distance_slots;
    if (!parts[part]) parts[part] = distances(id, block * parts.size() + part, *marks);
    found[i] = parts[part]->plies[parts[part]->marks.rank(slots[i] % distance_slots)];
  }
}

std::shared_ptr<const OutcomeBlock> FolderStore::outcomes(
    const TableId& id, std::size_t block, std::span<const std::uint32_t> slots) const {
  BlockCache::Place& place = state(id)->decoded[block];
  if (auto kept = place.find<OutcomeBlock>()) return kept;
  // A few slots may need only a part of their block, and many blocks are never asked for again.
  const bool keep = blocks_.admits(place, slots.empty() || slots.size() > few_slots);
  auto decoded = std::make_shared<const OutcomeBlock>(
      table(id)->read_outcomes(block, decoder(), slots.first(keep ? 0 : slots.size())));
  if (keep) blocks_.keep(place, decoded, decoded->bytes_held());
  return decoded;
}

std::shared_ptr<const FolderStore::DistanceBlock> FolderStore::distances(
    const TableId& id, std::size_t block, const OutcomeBlock& losses) const {
  BlockCache::Place& place = state(id)->decoded[block];
  if (auto kept = place.find<DistanceBlock>()) return kept;
  const Bytes marks =
      losses.restored(block * distance_slots % outcome_slots / 8, distance_slots / 8);
  auto decoded = std::make_shared<const DistanceBlock>(
      DistanceBlock{RankedBits(marks), table(id)->read_distances(block, marks, decoder())});
  const std::size_t bytes = decoded->marks.bytes_held() + 2 * decoded->plies.size();
  if (blocks_.admits(place, true)) blocks_.keep(place, decoded, bytes);
  return decoded;
}

}  // namespace merels

#include "db/table/folder_store.hpp"

#include <algorithm>
#include <utility>

#include "system/per_thread.hpp"

namespace merels {
namespace {

constexpr Slot outcome_slots = slots_per_block(Metric::outcome);
constexpr std::size_t outcome_block_bytes = outcome_slots / 8;

// A cached distance block has a running count of its marks at every `rank_interval` bytes. A
// shorter interval takes more memory and leaves less to count in each lookup; 32 is an estimate.
constexpr std::size_t rank_interval = 32;

// Reading one mark from a compressed block takes a fraction of the time needed to decode all of it.
// So a block is decoded and cached only once it has missed the cache this often, or if the block
// before it is cached, as happens when a batch works its way through a table. The number is an
// estimate of when decoding the whole block begins to pay.
constexpr int misses_before_keeping = 2;

std::size_t cache_size(std::size_t asked) {
  return asked != default_cache_bytes ? asked : default_block_cache;
}

// A database has more tables than a process may have open files, and the caller needs some too.
std::size_t most_open_tables() { return std::clamp<std::uint64_t>(open_file_limit() / 4, 1, 1024); }

template <class Item>
std::size_t one_each(const Item& /*item*/) {
  return 1;
}

BlockDecoder& decoder() { return per_thread<BlockDecoder>(); }

}  // namespace

bool FolderStore::CachedBlock::marked(std::size_t slot) const {
  return (marks[slot / 8] >> slot % 8 & 1) != 0;
}

// A slot's index in `distances` is the number of marks before it.
int FolderStore::CachedBlock::distance(std::size_t slot) const {
  const std::size_t byte = slot / 8;
  const ByteSpan in_interval = ByteSpan(marks).first(byte).last(byte % rank_interval);
  const Points in_byte = marks[byte] & ((1U << slot % 8) - 1);
  return distances.at(marks_before[byte / rank_interval] + count_marks(in_interval) +
                      count(in_byte));
}

std::size_t FolderStore::CachedBlock::bytes_held(const CachedBlock& block) {
  constexpr std::size_t bookkeeping = 512;  // an estimate for its cache entry and miss count
  return block.marks.capacity() + bookkeeping +
         sizeof(std::uint16_t) * (block.distances.capacity() + block.marks_before.capacity());
}

FolderStore::FolderStore(Folder folder, std::size_t cache_bytes)
    : folder_(std::move(folder)),
      present_(TableId::number_limit),
      tables_(most_open_tables(), one_each, 1),
      blocks_(cache_size(cache_bytes), CachedBlock::bytes_held, 2 * outcome_block_bytes),
      miss_counts_(cache_size(cache_bytes) / outcome_block_bytes, one_each, 1) {
  for (const TableId& id : folder_.tables()) present_[id.number()] = true;
}

Summary FolderStore::summary(const TableId& id) const { return folder_.open(id).header().summary; }

Outcome FolderStore::outcome(const Position& position) const {
  const std::optional<bool> won = marks(position, attacker);
  if (won == true) return Outcome::win;
  const std::optional<bool> beaten = marks(position, defender);
  if (beaten == true) return Outcome::loss;
  return won && beaten ? Outcome::draw : Outcome::unknown;
}

std::optional<bool> FolderStore::marks(const Position& position, Role mover) const {
  const TableId id = {subspace_of(position), mover};
  if (!is_present(id)) return std::nullopt;
  const Slot slot = indexes_.of(id).slot(stones_by_role(position, mover));
  const std::size_t block = slot / outcome_slots;
  const auto read = [&](const CachedBlock& kept) { return kept.marked(slot % outcome_slots); };

  if (const std::optional<bool> mark = blocks_.look(id.block_key(block), read)) return mark;
  if (worth_keeping(id, block)) return read(*outcomes(id, block));
  return table(id)->read_bit(slot, decoder());
}

std::optional<int> FolderStore::loss_distance(const Position& position, Metric metric) const {
  const TableId id = {subspace_of(position), defender, metric};
  if (!is_present(id)) return std::nullopt;
  const Slot slot = indexes_.of(id).slot(stones_by_role(position, defender));
  const std::size_t block = slot / slots_per_block(metric);
  const auto read = [&](const CachedBlock& kept) {
    return kept.distance(slot % slots_per_block(metric));
  };

  if (const std::optional<int> plies = blocks_.look(id.block_key(block), read)) return plies;
  return read(*blocks_.get(id.block_key(block), [&] { return read_distances(id, block); }));
}

bool FolderStore::is_present(const TableId& id) const { return present_[id.number()]; }

bool FolderStore::worth_keeping(const TableId& id, std::size_t block) const {
  if (block > 0 && blocks_.has(id.block_key(block - 1))) return true;
  const auto misses =
      miss_counts_.get(id.block_key(block), [] { return std::make_unique<std::atomic<int>>(0); });
  return (*misses)->fetch_add(1, std::memory_order_relaxed) >= misses_before_keeping;
}

std::shared_ptr<const Table> FolderStore::table(const TableId& id) const {
  return tables_.get(id.number(), [&] { return folder_.open(id); });
}

std::shared_ptr<const FolderStore::CachedBlock> FolderStore::outcomes(const TableId& id,
                                                                      std::size_t block) const {
  return blocks_.get(id.block_key(block),
                     [&] { return CachedBlock{table(id)->read_bits(block, decoder())}; });
}

FolderStore::CachedBlock FolderStore::read_distances(const TableId& id, std::size_t block) const {
  const auto losses = outcomes({id.subspace, defender}, outcome_block_of(block));
  const ByteSpan marks = marks_of(block, losses->marks);
  CachedBlock result = {{marks.begin(), marks.end()},
                        table(id)->read_distances(block, marks, decoder())};
  std::size_t total = 0;
  for (std::size_t byte = 0; byte < marks.size(); byte += rank_interval) {
    result.marks_before.push_back(static_cast<std::uint16_t>(total));
    total += count_marks(marks.subspan(byte, std::min(rank_interval, marks.size() - byte)));
  }
  return result;
}

}  // namespace merels

#include "db/table/table_cache.hpp"

#include <algorithm>

namespace merels {
namespace {

constexpr Slot outcome_slots = slots_per_block(Metric::outcome);
constexpr std::size_t outcome_block_bytes = outcome_slots / 8;

// Marks are counted in advance for stretches of this many bytes.
constexpr std::size_t stretch = 32;

// Reading one mark from a packed block takes a fraction of the time to decode it all. So a block is
// decoded and kept only when it has been asked for often enough to have paid for that, or if the
// block before it is kept, as happens in a batch that works its way through a table.
constexpr int peeks_before_keeping = 2;

// A database has more tables than a process may have open files, and the caller needs some too.
std::size_t most_open_tables() { return std::clamp<std::uint64_t>(open_file_limit() / 4, 1, 1024); }

template <class Item>
std::size_t one_each(const Item& /*item*/) {
  return 1;
}

BlockDecoder& decoder() {
  thread_local BlockDecoder decoder;
  return decoder;
}

}  // namespace

bool TableCache::Block::marked(std::size_t slot) const {
  return (marks[slot / 8] >> slot % 8 & 1) != 0;
}

// A slot's number comes after those of all the marks before it.
int TableCache::Block::distance(std::size_t slot) const {
  const std::size_t byte = slot / 8;
  const ByteSpan in_stretch = ByteSpan(marks).first(byte).last(byte % stretch);
  const Points in_byte = marks[byte] & ((1U << slot % 8) - 1);
  return distances.at(marks_before[byte / stretch] + count_marks(in_stretch) + count(in_byte));
}

std::size_t TableCache::Block::bytes_held(const Block& block) {
  constexpr std::size_t bookkeeping = 512;  // here and in peeks_
  return block.marks.capacity() + bookkeeping +
         sizeof(std::uint16_t) * (block.distances.capacity() + block.marks_before.capacity());
}

TableCache::TableCache(Folder folder, std::size_t block_bytes)
    : folder_(std::move(folder)),
      present_(TableId::numbers),
      tables_(most_open_tables(), one_each, 1),
      blocks_(block_bytes, Block::bytes_held, 2 * outcome_block_bytes),
      peeks_(block_bytes / outcome_block_bytes, one_each, 1) {
  for (const TableId& id : folder_.tables()) present_[id.number()] = true;
}

std::optional<bool> TableCache::marked(const Position& position, Role mover) const {
  const TableId id = {subspace_of(position), mover};
  if (!has(id)) return std::nullopt;
  const Slot slot = indexes_.of(id).slot(stones_by_role(position, mover));
  const std::size_t block = slot / outcome_slots;
  const auto read = [&](const Block& kept) { return kept.marked(slot % outcome_slots); };

  if (const std::optional<bool> mark = blocks_.look(id.block_key(block), read)) return mark;
  if (worth_keeping(id, block)) return read(*outcomes(id, block));
  return table(id)->read_bit(slot, decoder());
}

std::optional<int> TableCache::loss_distance(const Position& position, Metric metric) const {
  const TableId id = {subspace_of(position), defender, metric};
  if (!has(id)) return std::nullopt;
  const Slot slot = indexes_.of(id).slot(stones_by_role(position, defender));
  const std::size_t block = slot / slots_per_block(metric);
  const auto read = [&](const Block& kept) {
    return kept.distance(slot % slots_per_block(metric));
  };

  if (const std::optional<int> plies = blocks_.look(id.block_key(block), read)) return plies;
  return read(*blocks_.get(id.block_key(block), [&] { return read_distances(id, block); }));
}

bool TableCache::has(const TableId& id) const { return present_[id.number()]; }

bool TableCache::worth_keeping(const TableId& id, std::size_t block) const {
  if (block > 0 && blocks_.has(id.block_key(block - 1))) return true;
  const auto peeks =
      peeks_.get(id.block_key(block), [] { return std::make_unique<std::atomic<int>>(0); });
  return (*peeks)->fetch_add(1, std::memory_order_relaxed) >= peeks_before_keeping;
}

std::shared_ptr<const Table> TableCache::table(const TableId& id) const {
  return tables_.get(id.number(), [&] { return folder_.open(id); });
}

std::shared_ptr<const TableCache::Block> TableCache::outcomes(const TableId& id,
                                                              std::size_t block) const {
  return blocks_.get(id.block_key(block),
                     [&] { return Block{table(id)->read_bits(block, decoder())}; });
}

TableCache::Block TableCache::read_distances(const TableId& id, std::size_t block) const {
  const auto losses = outcomes({id.subspace, defender}, outcome_block_of(block));
  const ByteSpan marks = marks_of(block, losses->marks);
  Block result = {{marks.begin(), marks.end()}, table(id)->read_distances(block, marks, decoder())};
  std::size_t total = 0;
  for (std::size_t byte = 0; byte < marks.size(); byte += stretch) {
    result.marks_before.push_back(static_cast<std::uint16_t>(total));
    total += count_marks(marks.subspan(byte, std::min(stretch, marks.size() - byte)));
  }
  return result;
}

}  // namespace merels

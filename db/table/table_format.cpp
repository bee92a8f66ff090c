#include "db/table/table_format.hpp"

#include <algorithm>

#include "game/rule_table.hpp"

namespace merels {
namespace {

constexpr Magic magic = {0x89, 'M', 'E', 'R', 'E', 'L', 'S', '\n'};
constexpr std::size_t header_size = 80;
constexpr std::size_t count_size = 16;
constexpr std::size_t entry_size = 12;

// These limits are far above any real table. They keep a forged header from using much memory.
constexpr std::uint64_t most_counts = 1 << 16;
constexpr std::uint64_t most_blocks = 1 << 17;
constexpr Slot most_slots = Slot{1} << 33;
constexpr std::uint64_t largest_block = 1 << 20;

Rules take_rules(const Source& file, Fields& fields) {
  PackedRules bytes = {};
  for (std::uint8_t& byte : bytes) byte = fields.take<std::uint8_t>(1);
  const std::optional<Rules> rules = unpacked(bytes);
  if (!rules) damaged(file, "uses a rule that this program does not know");
  return *rules;
}

// The first `header_size` bytes of a table, which come before its lists of counts and blocks.
Bytes encode_fixed_part(const TableFront& front, std::uint64_t lists_checksum) {
  const TableHeader& header = front.header;
  Bytes bytes(magic.begin(), magic.end());
  put(bytes, format_version, 4);
  put(bytes, header.coding, 4);
  for (const std::uint8_t byte : packed(header.rules)) put(bytes, byte, 1);
  put_table_id(bytes, header.id);
  put(bytes, static_cast<std::uint8_t>(header.id.kind), 2);
  put(bytes, header.slots, 8);
  for (const Points stones : header.summary.example) put(bytes, stones, 4);
  put(bytes, header.summary.counts.size(), 4);
  put(bytes, front.blocks.size(), 4);
  put(bytes, lists_checksum, 8);
  put(bytes, checksum(bytes), 8);
  return bytes;
}

bool plausible(const TableHeader& header) {
  const auto [fewer, more] = std::minmax(header.rules.stones[white], header.rules.stones[black]);
  const Subspace& subspace = header.id.subspace;
  const Stones& example = header.summary.example;
  return fewer >= fewest_stones && more <= most_stones && header.id.mover <= defender &&
         header.id.metric <= Metric::dtw && subspace.mover_board + subspace.mover_hand <= more &&
         subspace.other_board + subspace.other_hand <= more && header.slots <= most_slots &&
         header.slots % 8 == 0 &&
         ((example[attacker] | example[defender]) & ~header.rules.board().points()) == 0 &&
         (example[attacker] & example[defender]) == 0;
}

}  // namespace

Count Summary::total() const {
  Count sum;
  for (const Count& count : counts) sum += count;
  return sum;
}

std::size_t block_count(const TableHeader& header) {
  const Slot block_slots = slots_per_block(header.id.metric);
  return (header.slots + block_slots - 1) / block_slots;
}

Bytes encode(const TableFront& front) {
  Bytes lists;
  for (const Count& count : front.header.summary.counts) {
    put(lists, count.positions, 8);
    put(lists, count.classes, 8);
  }
  for (const BlockEntry& block : front.blocks) {
    put(lists, block.size, 4);
    put(lists, block.checksum, 8);
  }
  Bytes bytes = encode_fixed_part(front, checksum(lists));
  bytes.insert(bytes.end(), lists.begin(), lists.end());
  return bytes;
}

TableFront read_front(const Source& file, Coding coding) {
  const Bytes fixed = read_header(file, magic, header_size, "a Merels table");
  Fields fields(ByteSpan(fixed).subspan(magic.size() + 8));  // past the version and the coding
  TableFront front;
  TableHeader& header = front.header;
  header.rules = take_rules(file, fields);
  header.id = take_table_id(fields);
  header.coding = coding;
  header.id.kind = fields.take<TableKind>(2);
  header.slots = fields.take(8);
  header.summary.example = {fields.take<Points>(4), fields.take<Points>(4)};
  const std::uint64_t counts = fields.take(4);
  const std::uint64_t blocks = fields.take(4);
  const bool blocks_fit = blocks == block_count(header) ||
                          (blocks == 0 && !header.id.stores_values()) ||
                          (coding == Coding::patches && blocks <= most_blocks);
  if (!plausible(header) || counts > most_counts || !blocks_fit) {
    damaged(file, "is damaged: its header describes no table");
  }

  const Bytes lists = file.read(header_size, counts * count_size + blocks * entry_size);
  const std::uint64_t lists_checksum = fields.take(8);
  if (checksum(lists) != lists_checksum) damaged(file, "is damaged: its index fails its checksum");
  Fields items(lists);
  header.summary.counts.resize(counts);
  for (Count& count : header.summary.counts) count = {items.take(8), items.take(8)};
  std::uint64_t size = header_size + lists.size();
  front.blocks.resize(blocks);
  for (BlockEntry& block : front.blocks) {
    block = {items.take<std::uint32_t>(4), items.take(8)};
    if (block.size > largest_block) damaged(file, "is damaged: a block is too large");
    size += block.size;
  }

  // An unknown coding or a reserved byte that is not zero would be lost in parsing, so encoding
  // the header again and comparing detects both.
  if (fixed != encode_fixed_part(front, lists_checksum) ||
      header.id.kind > TableKind::reachable_in_time) {
    damaged(file, "uses a coding that this program does not know");
  }
  if (file.size() < size) damaged(file, "is truncated");
  if (file.size() > size) damaged(file, "is damaged: it goes on after its last block");
  return front;
}

}  // namespace merels

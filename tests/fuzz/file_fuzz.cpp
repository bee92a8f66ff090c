// Reads any bytes as a table file and as a compact file. In this build every checksum is 0.
#include <bit>
#include <cstdlib>

#include "db/compact/compact_file.hpp"
#include "db/compact/patch_codec.hpp"
#include "db/query/open.hpp"
#include "db/table/store.hpp"
#include "db/table/table_writer.hpp"
#include "system/atomic_file.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

constexpr Rules three_stones = {.stones = {3, 3}};
constexpr Rules with_centre = {.stones = {3, 3}, .board_id = board_named("seven")};

// The lowest `stones` points of a set.
Points first_of(Points points, int stones) {
  while (count(points) > stones) points ^= std::bit_floor(points);
  return points;
}

void read_table(ByteSpan bytes) {
  const Table table(Source(bytes, "input"), Coding::zstd);
  if (table.block_count() == 0) return;
  BlockDecoder decoder;
  if (table.header().id.metric != Metric::outcome) {
    static_cast<void>(table.read_distances(0, Bytes(8, 0xFF), decoder));
    return;
  }
  const auto slot = static_cast<std::uint32_t>(
      bytes.size() % std::min(table.header().slots, slots_per_block(Metric::outcome)));
  const bool bit = table.read_outcomes(0, decoder, {&slot, 1}).marked(slot);
  const int byte = table.read_bits(0, decoder).at(slot / 8);
  if (bit != ((byte >> slot % 8 & 1) != 0)) std::abort();
}

void read_compact(ByteSpan bytes) {
  const std::shared_ptr<const Store> store = open_store_in_memory(bytes);
  const Points points = store->rules().value().board().points();
  for (const TableId& id : store->tables()) {
    static_cast<void>(store->summary(id));
    const auto [attackers, defenders] = id.board_counts();
    const Position position = id.position(
        {first_of(points, attackers), points ^ first_of(points, count(points) - defenders)});
    static_cast<void>(store->outcome(position));
    if (store->marks(position, defender) == true && id.metric == Metric::dtc) {
      static_cast<void>(store->loss_distance(position, id.metric));
    }
  }
}

Bytes table_of(const Rules& rules, const TableId& id, Coding coding,
               const std::vector<Bytes>& blocks) {
  BlockRun run;
  for (const Bytes& block : blocks) run.add(0, block);
  const Slot slots = slot_count(rules.board(), id);
  Bytes bytes = encode({{rules, id, slots, {}, coding}, run.entries()});
  bytes.insert(bytes.end(), run.bytes().begin(), run.bytes().end());
  return bytes;
}

Bytes compact_seed(const Rules& rules) {
  const Subspace endgame = {3, 3, 0, 0};
  std::vector<compact::Entry> entries = {{{endgame, attacker}, false},
                                         {{endgame, defender}, true},
                                         {{endgame, defender, Metric::dtc}, true},
                                         {{{2, 3, 1, 0}, defender}, false}};
  Bytes patches;
  for (std::uint32_t i = 0; i < compact::patches_per_block; ++i)
    compact::add_to_block(patches, Bytes{1});
  const std::uint32_t patch_count = compact::Patches(rules.board(), 3, 3).size();
  Bytes tables;
  for (compact::Entry& entry : entries) {
    std::vector<Bytes> blocks(2 + (patch_count - 1) / compact::patches_per_block, patches);
    blocks[0] = compact::encode_weights(compact::Weights(compact::weight_count(entry.id.metric)));
    const Bytes table =
        table_of(rules, entry.id, Coding::patches, entry.stored ? blocks : std::vector<Bytes>());
    entry.size = table.size();
    tables.insert(tables.end(), table.begin(), table.end());
  }
  Bytes bytes = encode_contents(entries);
  bytes.insert(bytes.end(), tables.begin(), tables.end());
  return bytes;
}

// Each seed must be read without an error, or the fuzzer would never get past the headers.
void write_seeds(const std::filesystem::path& folder) {
  Bytes plain(SlotFinder(standard_board, 1, 1).size() / 8);
  for (std::size_t i = 0; i < plain.size(); i += 3) plain[i] = static_cast<std::uint8_t>(i);
  BlockEncoder encoder;
  const auto seed = [&](const char* name, Metric metric, ByteSpan block) {
    const Bytes table = table_of(three_stones, {{1, 1, 2, 2}, defender, metric}, Coding::zstd,
                                 {Bytes(block.begin(), block.end())});
    read_table(table);
    write_atomically(folder / name, table);
  };
  seed("outcomes", Metric::outcome, encoder.encode_bits(plain));
  seed("distances", Metric::dtw, encoder.encode_numbers(Bytes(64, 2), Bytes(64, 1)));
  for (const auto& [name, rules] : {std::pair("compact", three_stones), {"centre", with_centre}}) {
    const Bytes file = compact_seed(rules);
    read_compact(file);
    write_atomically(folder / name, file);
  }
}

}  // namespace
}  // namespace merels

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  if (const char* const folder = std::getenv("MERELS_FUZZ_SEEDS")) merels::write_seeds(folder);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  for (const auto read : {merels::read_table, merels::read_compact}) {
    try {
      read({data, size});
    } catch (const merels::Error& error) {
      if (error.fault() != merels::Fault::damaged) throw;
    }
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)

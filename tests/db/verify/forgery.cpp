#include "tests/db/verify/forgery.hpp"

#include <algorithm>

#include "db/table/table_scan.hpp"
#include "db/table/table_writer.hpp"
#include "db/verify/table_catalog.hpp"

namespace merels {
namespace {

ByteSpan encode_block(BlockEncoder& encoder, Metric metric, std::span<const Verdict> verdicts) {
  Bytes bits(verdicts.size() / 8);
  Bytes low;
  Bytes high;
  for (std::size_t slot = 0; slot < verdicts.size(); ++slot) {
    const Verdict& verdict = verdicts[slot];
    if (!verdict) continue;
    bits[slot / 8] |= 1 << slot % 8;
    const int number = metric == Metric::dtw ? *verdict / 2 : *verdict;
    low.push_back(number % 256);
    high.push_back(number / 256);
  }
  return metric == Metric::outcome ? encoder.encode_bits(bits) : encoder.encode_numbers(low, high);
}

}  // namespace

Verdicts read_verdicts(const Folder& folder, const TableId& id) {
  const TableScan table(folder, id);
  BlockDecoder decoder;
  Verdicts verdicts;
  for (std::size_t number = 0; number < table.block_count(); ++number) {
    const DecodedBlock block = table.read(number, decoder);
    BlockCursor cursor(block);
    for (Slot i = 0; i < block.size(); ++i) verdicts.push_back(cursor.at(block.first_slot + i));
  }
  return verdicts;
}

void write_verdicts(const std::filesystem::path& folder, const TableHeader& header,
                    const Verdicts& verdicts) {
  const Slot block_size = slots_per_block(header.id.metric);
  BlockEncoder encoder;
  BlockRun run;
  for (Slot first = 0; header.id.stores_values() && first < verdicts.size(); first += block_size) {
    const auto part =
        std::span(verdicts).subspan(first, std::min(block_size, verdicts.size() - first));
    run.add(first / block_size, encode_block(encoder, header.id.metric, part));
  }
  write_table(folder, header, {&run, 1});
}

void forge(const Folder& folder, const TableId& id, Slot slot, Verdict verdict) {
  std::vector<std::pair<TableHeader, Verdicts>> tables;
  for (const TableId& other : verification::tables_in(folder).tables) {
    const bool affected = other == id || (outcomes_of(other) == id && other.stores_values());
    if (affected) tables.emplace_back(folder.open(other).header(), read_verdicts(folder, other));
  }
  for (auto& [header, verdicts] : tables) {
    verdicts.at(slot) = verdict;
    write_verdicts(folder.path(), header, verdicts);
  }
}

}  // namespace merels

#include "db/table/table_writer.hpp"

#include "system/atomic_file.hpp"

namespace merels {

void BlockRun::add(std::size_t number, ByteSpan block) {
  entries_.push_back({static_cast<std::uint32_t>(block.size()), block_checksum(block, number)});
  bytes_.insert(bytes_.end(), block.begin(), block.end());
}

void BlockRun::clear() {
  entries_.clear();
  bytes_.clear();
}

Bytes encode_front(const TableHeader& header, std::span<const BlockRun> runs) {
  TableFront front = {header};
  for (const BlockRun& run : runs) {
    front.blocks.insert(front.blocks.end(), run.entries().begin(), run.entries().end());
  }
  return encode(front);
}

void write_table(const std::filesystem::path& folder, const TableHeader& header,
                 std::span<const BlockRun> runs) {
  AtomicFile output(folder / file_name(header.id));
  output.append(encode_front(header, runs));
  for (const BlockRun& run : runs) output.append(run.bytes());
  output.take_name();
}

}  // namespace merels

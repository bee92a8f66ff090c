#include "db/pack/pack.hpp"

#include <algorithm>

#include "db/pack/selection.hpp"
#include "db/pack/training.hpp"
#include "db/query/open.hpp"
#include "db/table/table_writer.hpp"
#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "system/output_file.hpp"

namespace merels {
namespace {

using compact::Entry;

Bytes encode_block(const LoadedTable& table, const compact::Weights& weights, std::size_t block) {
  const auto first = static_cast<std::uint32_t>(block * compact::patches_per_block);
  const std::uint32_t end = std::min(first + compact::patches_per_block, table.patches().size());
  Bytes bytes;
  for (std::uint32_t patch = first; patch < end; ++patch) {
    PatchValues values = table.read(patch);
    compact::add_to_block(bytes, table.metric() == Metric::outcome
                                     ? encode_marks(weights, values.patch, values.marks)
                                     : encode_distances(weights, values.patch, values.marks,
                                                        std::move(values.plies)));
  }
  return bytes;
}

Bytes encode_table(const Folder& folder, const Entry& entry, int threads) {
  BlockRun blocks;
  if (entry.stored) {
    const LoadedTable table(folder, entry.id, threads);
    const compact::Weights weights = learn_weights(table);
    std::vector<Bytes> patch_blocks((table.patches().size() - 1) / compact::patches_per_block + 1);
    parallel_for(patch_blocks.size(), threads, [&](std::size_t block, int /*thread*/) {
      patch_blocks[block] = encode_block(table, weights, block);
    });
    blocks.add(0, compact::encode_weights(weights));
    for (const Bytes& block : patch_blocks) blocks.add(blocks.entries().size(), block);
  }
  TableFront front = {folder.open(entry.id).header(), blocks.entries()};
  front.header.coding = Coding::patches;
  Bytes bytes = encode(front);
  bytes.insert(bytes.end(), blocks.bytes().begin(), blocks.bytes().end());
  return bytes;
}

// The blocks are checked, so that no damage is passed on.
Bytes copy_table(const compact::CompactFile& file, const TableId& id) {
  const Table table = file.open(id);
  table.check_blocks();
  return table.file().read(0, table.file().size());
}

// Roughly proportional to the time that a table takes, for reporting progress.
double estimated_work(const Entry& entry) {
  return entry.stored ? static_cast<double>(position_count(entry.id.subspace)) : 1;
}

std::string lost_by_replacing(File existing, const Rules& rules,
                              const std::vector<TableId>& wanted) {
  Source source(std::move(existing));
  if (!compact::begins_as_compact(source)) return "it is not a compact file";
  const compact::CompactFile old(std::move(source), false);
  if (old.rules() != rules) return "it holds another game, '" + describe(old.rules()) + "'";
  for (const Entry& entry : old.entries()) {
    if (std::find(wanted.begin(), wanted.end(), entry.id) != wanted.end()) continue;
    return "it has tables that the new file would lack, such as " + file_name(entry.id);
  }
  return "";
}

// An estimate for the index, the patch list, the model and zstd's working memory.
constexpr std::uint64_t basic_packing_memory = 8 << 20;

// Tables are encoded one at a time, so the largest decides. Its coded form is held up to three
// times while it is assembled, and is estimated at two thirds of the size of the table's file.
std::uint64_t memory_to_encode(const Folder& folder, const std::vector<Entry>& entries) {
  std::uint64_t most = 0;
  for (const Entry& entry : entries) {
    if (!entry.stored) continue;
    const Table table = folder.open(entry.id);
    most = std::max(most, LoadedTable::memory_for(table.header()) + 2 * table.file().size());
  }
  return basic_packing_memory + most;
}

std::uint64_t memory_to_copy(const std::vector<Entry>& entries) {
  std::uint64_t most = 0;
  for (const Entry& entry : entries) most = std::max(most, entry.size);
  return basic_packing_memory + most;
}

std::uint64_t write_file(OutputFile& output, const PackOptions& options, std::vector<Entry> entries,
                         const std::function<Bytes(const Entry&)>& bytes_of) {
  double total = 0;
  for (const Entry& entry : entries) total += estimated_work(entry);
  double done = 0;
  for (Entry& entry : entries) {
    const Bytes bytes = bytes_of(entry);
    output.append(bytes);
    entry.size = bytes.size();
    done += estimated_work(entry);
    if (options.on_progress) options.on_progress(done / total);
  }
  return output.commit(encode_contents(entries));
}

}  // namespace

std::uint64_t pack(const PackOptions& options) {
  const std::shared_ptr<const Store> store = open_store(options.from);
  const std::vector<TableId> wanted = wanted_tables(*store, options);
  const Objection objection = [&](File existing) {
    return lost_by_replacing(std::move(existing), store->rules().value(), wanted);
  };
  OutputFile output(options.to, options.force ? nullptr : objection);
  if (is_compact_path(options.from)) {
    const compact::CompactFile file(Source(File::open(options.from)), false);
    std::vector<Entry> entries = file.entries();
    std::erase_if(entries, [&](const Entry& entry) {
      return std::find(wanted.begin(), wanted.end(), entry.id) == wanted.end();
    });
    require_memory(memory_to_copy(entries), "packing");
    return write_file(output, options, entries,
                      [&](const Entry& entry) { return copy_table(file, entry.id); });
  }
  const Folder folder(options.from);
  const std::vector<Entry> entries = choose_stored(folder, wanted, options.always_store_below);
  require_memory(memory_to_encode(folder, entries), "packing");
  return write_file(output, options, entries, [&](const Entry& entry) {
    return encode_table(folder, entry, options.threads);
  });
}

}  // namespace merels

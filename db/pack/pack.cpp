#include "db/pack/pack.hpp"

#include <algorithm>

#include "db/pack/selection.hpp"
#include "db/pack/table_coding.hpp"
#include "db/query/open.hpp"
#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/output_file.hpp"

namespace merels {
namespace {

using compact::Entry;

// The blocks are checked, so that no damage is passed on.
Bytes copy_table(const compact::CompactFile& file, const TableId& id) {
  const Table table = file.open(id);
  table.check_blocks();
  return table.file().read(0, table.file().size());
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

std::uint64_t memory_to_copy(const std::vector<Entry>& entries) {
  std::uint64_t most = 0;
  for (const Entry& entry : entries) most = std::max(most, entry.size);
  constexpr std::uint64_t basic_memory = 8 << 20;  // an estimate for all but the table
  return basic_memory + most;
}

std::uint64_t write_file(OutputFile& output, const Board& board, std::vector<Entry> entries,
                         const ReportShare& report,
                         const std::function<Bytes(const Entry&)>& bytes_of) {
  double total = 0;
  for (const Entry& entry : entries) total += packing_work(board, entry);
  double done = 0;
  for (Entry& entry : entries) {
    const Bytes bytes = bytes_of(entry);
    output.append(bytes);
    entry.size = bytes.size();
    done += packing_work(board, entry);
    if (report) report(done / total);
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
  const Board board = store->rules().value().board();
  if (is_compact_path(options.from)) {
    const compact::CompactFile file(Source(File::open(options.from)), false);
    std::vector<Entry> entries = file.entries();
    std::erase_if(entries, [&](const Entry& entry) {
      return std::find(wanted.begin(), wanted.end(), entry.id) == wanted.end();
    });
    require_memory(memory_to_copy(entries), "packing");
    return write_file(output, board, entries, options.on_progress,
                      [&](const Entry& entry) { return copy_table(file, entry.id); });
  }
  const Folder folder(options.from);
  const std::vector<Entry> entries = choose_stored(folder, wanted, options.always_store_below);
  require_memory(memory_to_encode(folder, entries, options.threads), "packing");
  constexpr double training_share = 0.15;
  std::map<TableId, compact::Weights> weights = learn_all_weights(
      folder, entries, options.threads, part_of(options.on_progress, 0, training_share));
  return write_file(output, board, entries, part_of(options.on_progress, training_share, 1),
                    [&](const Entry& entry) {
                      return encode_table(folder, entry.id, weights[entry.id], options.threads);
                    });
}

}  // namespace merels

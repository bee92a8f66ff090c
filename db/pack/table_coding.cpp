#include "db/pack/table_coding.hpp"

#include <algorithm>
#include <mutex>

#include "db/compact/bulk_codec.hpp"
#include "db/pack/patch_reader.hpp"
#include "db/pack/training.hpp"
#include "db/table/table_writer.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace {

// A thread encodes this many patches at a time. Fewer would leave lanes of the coder idle, and
// decode more of the folder's blocks twice.
constexpr std::uint32_t patches_per_run = 32 * compact::patches_per_block;

// An estimate for such a run, with the index, the model and zstd's working memory.
constexpr std::uint64_t memory_per_thread = 16 << 20;

compact::Patches patches_of(const Folder& folder, const TableId& id) {
  return {folder.rules().value().board(), id.board_counts()[attacker], id.board_counts()[defender]};
}

BlockRun encode_run(const TableScan& table, Metric metric, const compact::Patches& patches,
                    const compact::Weights& weights, std::uint32_t first) {
  PatchReader reader(table, patches);
  std::vector<compact::PatchValues> run(std::min(patches_per_run, patches.size() - first));
  for (std::uint32_t i = 0; i < run.size(); ++i) run[i] = reader.read(first + i);
  const std::vector<Bytes> texts = metric == Metric::outcome
                                       ? compact::encode_marks(weights, run)
                                       : compact::encode_distances(weights, run);
  BlockRun blocks;
  Bytes block;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    compact::add_to_block(block, texts[i]);
    if ((i + 1) % compact::patches_per_block != 0 && i + 1 < texts.size()) continue;
    blocks.add(1 + (first + i) / compact::patches_per_block, block);
    block.clear();
  }
  return blocks;
}

}  // namespace

double packing_work(const Board& board, const compact::Entry& entry) {
  return entry.stored ? static_cast<double>(position_count(board, entry.id.subspace)) : 1;
}

// A coded table is held up to three times while it is assembled, and is estimated at two thirds of
// the size of the table's file.
std::uint64_t memory_to_encode(const Folder& folder, const std::vector<compact::Entry>& entries,
                               int threads) {
  std::uint64_t to_learn = 0;
  std::uint64_t to_assemble = 0;
  for (const compact::Entry& entry : entries) {
    if (!entry.stored) continue;
    const Table table = folder.open(entry.id);
    to_learn = std::max(to_learn, memory_to_learn(table.header(), patches_of(folder, entry.id)));
    to_assemble = std::max(to_assemble, 2 * table.file().size());
  }
  const int team = team_size(threads);
  return team * memory_per_thread + std::max(team * to_learn, to_assemble);
}

std::map<TableId, compact::Weights> learn_all_weights(const Folder& folder,
                                                      std::vector<compact::Entry> entries,
                                                      int threads, const ReportShare& report) {
  std::erase_if(entries, [](const compact::Entry& entry) { return !entry.stored; });
  const Board board = folder.rules().value().board();
  const auto work = [&](const compact::Entry& entry) { return packing_work(board, entry); };
  std::ranges::sort(entries, std::greater(), work);  // which balances the threads
  double total = 0;
  for (const compact::Entry& entry : entries) total += work(entry);
  double done = 0;
  std::map<TableId, compact::Weights> all;
  std::mutex mutex;
  parallel_for(entries.size(), threads, [&](std::size_t i, int /*thread*/) {
    const TableId& id = entries[i].id;
    compact::Weights weights =
        learn_weights(TableScan(folder, id), id.metric, patches_of(folder, id));
    const std::scoped_lock lock(mutex);
    all[id] = std::move(weights);
    done += work(entries[i]);
    if (report) report(done / total);
  });
  return all;
}

Bytes encode_table(const Folder& folder, const TableId& id, const compact::Weights& weights,
                   int threads) {
  std::vector<BlockRun> runs;
  if (!weights.empty()) {
    const TableScan table(folder, id);
    const compact::Patches patches = patches_of(folder, id);
    runs.resize(1 + (patches.size() + patches_per_run - 1) / patches_per_run);
    runs.front().add(0, compact::encode_weights(weights));
    parallel_for(runs.size() - 1, threads, [&](std::size_t run, int /*thread*/) {
      runs[1 + run] = encode_run(table, id.metric, patches, weights, run * patches_per_run);
    });
  }
  TableHeader header = folder.open(id).header();
  header.coding = Coding::patches;
  Bytes bytes = encode_front(header, runs);
  for (const BlockRun& run : runs)
    bytes.insert(bytes.end(), run.bytes().begin(), run.bytes().end());
  return bytes;
}

}  // namespace merels

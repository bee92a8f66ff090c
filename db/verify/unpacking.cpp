#include "db/verify/unpacking.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "db/compact/search_depth.hpp"
#include "db/table/table_writer.hpp"
#include "db/verify/patch_decoding.hpp"
#include "db/verify/progress.hpp"
#include "db/verify/recomputation.hpp"
#include "db/verify/summary_check.hpp"
#include "system/atomic_file.hpp"
#include "system/error.hpp"

namespace merels::verification {
namespace {

// Runs of the blocks of one table, which threads can encode in any order.
using EncodedBlocks = std::vector<BlockRun>;

// A thread takes this many slots at a time. In a stored table, the matrices at both ends are
// decoded twice, so its runs are longer.
constexpr Slot decoded_run = 32 * slots_per_block(Metric::outcome);
constexpr Slot recomputed_run = 4 * slots_per_block(Metric::outcome);

std::size_t run_count(const TableHeader& header, Slot run) {
  return (header.slots + run - 1) / run;
}

// Calls visit(number, marks) for each block of a table with this metric, from slot `first` on.
template <class Visit>
void for_each_block(Metric metric, Slot first, ByteSpan marks, const Visit& visit) {
  for (std::size_t block = first / slots_per_block(metric); !marks.empty(); ++block) {
    const std::size_t size = std::min<std::size_t>(slots_per_block(metric) / 8, marks.size());
    visit(block, marks.first(size));
    marks = marks.subspan(size);
  }
}

// Each byte of `marks` is taken XOR `flip`.
BlockRun encode_outcome_run(Slot first, ByteSpan marks, std::uint8_t flip = 0) {
  BlockEncoder encoder(Compression::none);
  BlockRun run;
  Bytes flipped;
  for_each_block(Metric::outcome, first, marks, [&](std::size_t block, ByteSpan bits) {
    flipped.resize(bits.size());
    std::ranges::transform(bits, flipped.begin(), [flip](auto byte) { return byte ^ flip; });
    run.add(block, encoder.encode_bits(flipped));
  });
  return run;
}

BlockRun encode_dtc_run(const DecodedBlock& values) {
  BlockEncoder encoder;
  BlockRun run;
  const std::uint16_t* next = values.distances.data();
  for_each_block(
      Metric::dtc, values.first_slot, values.marks, [&](std::size_t block, ByteSpan bits) {
        Bytes low(count_marks(bits));
        Bytes high(low.size());
        std::transform(next, next + low.size(), low.begin(), [](int plies) { return plies % 256; });
        std::transform(next, next + low.size(), high.begin(),
                       [](int plies) { return plies / 256; });
        next += low.size();
        run.add(block, encoder.encode_numbers(low, high));
      });
  return run;
}

File create_file_for_tables() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) {
    throw Error(Fault::system, "cannot unpack into the temporary folder (" + error.message() +
                                   "); set TMPDIR to name one");
  }
  return create_scratch_file(folder / "merels-unpacked");
}

// Tables that are written to one nameless file, and can be read once it is finished. With a file
// for each table, a whole game would pass the usual limit on open files.
class ScratchTables {
 public:
  // Threads may call this at once.
  void add(const TableHeader& header, const EncodedBlocks& blocks) {
    const std::scoped_lock lock(mutex_);
    const std::uint64_t offset = file_.size();
    file_.append(encode_front(header, blocks));
    for (const BlockRun& block : blocks) file_.append(block.bytes());
    extents_[header.id] = {offset, file_.size() - offset};
  }

  // Adds the tables to `tables`, named as parts of the compact file at `path`.
  void finish(const std::filesystem::path& path, std::map<TableId, Source>& tables) && {
    const Source file(std::move(file_));
    for (const auto& [id, extent] : extents_) {
      tables.emplace(
          id, file.part(extent.first, extent.second, path.string() + " (" + file_name(id) + ")"));
    }
  }

 private:
  std::mutex mutex_;
  File file_ = create_file_for_tables();
  std::map<TableId, std::pair<std::uint64_t, std::uint64_t>> extents_;  // offset and size
};

// A stored table of outcomes and its distances, while threads decode their runs.
struct PartlyDecoded {
  explicit PartlyDecoded(TableHeader outcomes_header)
      : header(std::move(outcomes_header)),
        outcomes(run_count(header, decoded_run)),
        distances(outcomes.size()),
        runs_left(outcomes.size()) {}

  TableHeader header;
  EncodedBlocks outcomes;
  EncodedBlocks distances;
  std::atomic<std::size_t> runs_left;
};

// One run of unpack(). A table that needs a search of n plies follows from those that need fewer,
// so the tables are made in the order of that depth.
class Unpacking {
 public:
  Unpacking(const compact::CompactStore& store, const VerifyOptions& options)
      : store_(&store),
        source_{
            store.path(), store.file().rules(), store.tables(),
            [tables = unpacked_](const TableId& id) { return Table(tables->at(id), Coding::zstd); },
            true},
        catalog_(source_),
        threads_(team_size(options.threads)),
        progress_(options, VerifyStage::unpacking) {}

  TableSource run() && {
    std::array<std::vector<TableId>, compact::deepest_search + 1> by_depth;
    for (const TableId& id : store_->tables()) {
      if (id.metric != Metric::outcome) continue;
      by_depth.at(store_->depth(id)).push_back(id);
      progress_.expect(header_of(id).slots);
    }
    decode(by_depth.front());
    const RowRules row_rules(catalog_.rules());
    PagePool pool;
    Recomputation<BitScores> recomputation(catalog_, row_rules, pool, threads_);
    for (const std::vector<TableId>& left_out : std::span(by_depth).subspan(1)) {
      recompute(recomputation, left_out);
    }
    return source_;
  }

 private:
  [[nodiscard]] TableHeader header_of(const TableId& id) const {
    const Table table = store_->file().open(id);
    TableHeader header = table.header();
    if (header.slots != slot_count(catalog_.rules().board(), id)) {
      damaged(table.file(), "is damaged: it has the wrong number of slots");
    }
    header.coding = Coding::zstd;
    return header;
  }

  // Decodes the stored tables of outcomes and their distances. It also copies the tables of win
  // distances, which have only a summary.
  void decode(const std::vector<TableId>& stored) {
    ScratchTables scratch;
    std::deque<PartlyDecoded> tables;
    // Many tables have fewer runs than there are threads, so one loop takes the runs of all.
    std::vector<std::pair<PartlyDecoded*, std::size_t>> runs;
    for (const TableId& id : stored) {
      PartlyDecoded& table = tables.emplace_back(header_of(id));
      for (std::size_t run = 0; run < table.outcomes.size(); ++run) runs.emplace_back(&table, run);
    }
    parallel_for(runs.size(), threads_, [&](std::size_t turn, int /*thread*/) {
      decode_run(*runs[turn].first, runs[turn].second, scratch);
    });
    for (const TableId& id : store_->tables()) {
      if (!id.stores_values()) scratch.add(header_of(id), {});
    }
    std::move(scratch).finish(store_->path(), *unpacked_);
  }

  // Whoever decodes a table's last run writes the table, and frees its blocks.
  void decode_run(PartlyDecoded& table, std::size_t run, ScratchTables& scratch) {
    const TableId& id = table.header.id;
    const TableId dtc = {id.subspace, id.mover, Metric::dtc};
    const bool with_dtc = dtc.stores_values() && store_->has(dtc);
    const Slot first = run * decoded_run;
    const DecodedBlock values =
        decode_patches(store_->table(id), with_dtc ? &store_->table(dtc) : nullptr, first,
                       std::min(table.header.slots, first + decoded_run));
    table.outcomes[run] = encode_outcome_run(first, values.marks);
    if (with_dtc) table.distances[run] = encode_dtc_run(values);
    progress_.advance(values.size());
    if (--table.runs_left > 0) return;
    scratch.add(table.header, std::exchange(table.outcomes, {}));
    if (with_dtc) scratch.add(header_of(dtc), std::exchange(table.distances, {}));
  }

  void recompute(Recomputation<BitScores>& recomputation, const std::vector<TableId>& left_out) {
    ScratchTables scratch;
    std::optional<std::pair<TableHeader, EncodedBlocks>> last;
    const auto write_last = [&] {
      if (last) scratch.add(last->first, last->second);
    };
    for (const TableId& id : left_out) {
      if (!catalog_.can_check(id)) {
        damaged(store_->file().source(), "is damaged: it cannot give " + file_name(id));
      }
      const TableHeader header = header_of(id);
      const ScorePlane<BitScores> scores = recomputation.recompute(id);
      SummaryCheck<BitScores> summary(id.mover, scores, 0, threads_);
      EncodedBlocks blocks(run_count(header, recomputed_run));
      // One more item writes the table before this one, while the other threads encode.
      parallel_for(1 + blocks.size(), threads_, [&](std::size_t item, int thread) {
        if (item == 0) return write_last();
        const Slot first = (item - 1) * recomputed_run;
        const Slot end = std::min(header.slots, first + recomputed_run);
        summary.add(first, end, thread);
        // A score's bit is set for a win, but clear for a loss.
        blocks[item - 1] = encode_outcome_run(first, {scores.from(first), scores.from(end)},
                                              id.mover == defender ? 255 : 0);
      });
      source_.recomputed[id] = summary.fault(store_->file().open(id));
      last.emplace(header, std::move(blocks));
      progress_.advance(header.slots);
    }
    write_last();
    std::move(scratch).finish(store_->path(), *unpacked_);
  }

  const compact::CompactStore* store_;
  std::shared_ptr<std::map<TableId, Source>> unpacked_ =
      std::make_shared<std::map<TableId, Source>>();
  TableSource source_;  // It lists every table, but can open only those that are in `unpacked_`.
  TableCatalog catalog_;
  int threads_;
  StageProgress progress_;
};

}  // namespace

TableSource unpack(const compact::CompactStore& store, const VerifyOptions& options) {
  return Unpacking(store, options).run();
}

}  // namespace merels::verification

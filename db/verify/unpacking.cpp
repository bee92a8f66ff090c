#include "db/verify/unpacking.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "db/compact/search_depth.hpp"
#include "db/table/table_writer.hpp"
#include "db/verify/patch_decoding.hpp"
#include "db/verify/recomputation.hpp"
#include "system/atomic_file.hpp"
#include "system/error.hpp"

namespace merels::verification {
namespace {

// The blocks of one table, each in a run of its own so that threads can encode them in any order.
using EncodedBlocks = std::vector<BlockRun>;

// Returns the marks of one block of a table with this metric.
ByteSpan marks_in_block(ByteSpan marks, Metric metric, std::size_t block) {
  const std::size_t bytes = slots_per_block(metric) / 8;
  return marks.subspan(block * bytes, std::min(bytes, marks.size() - block * bytes));
}

EncodedBlocks encode_outcome_blocks(const TableHeader& header, ByteSpan marks, int threads) {
  EncodedBlocks blocks(block_count(header));
  std::vector<BlockEncoder> encoders(threads);
  parallel_for(blocks.size(), threads, [&](std::size_t block, int thread) {
    blocks[block].add(block,
                      encoders[thread].encode_bits(marks_in_block(marks, Metric::outcome, block)));
  });
  return blocks;
}

EncodedBlocks encode_dtc_blocks(const TableHeader& header, const DecodedTable& table, int threads) {
  EncodedBlocks blocks(block_count(header));
  std::vector<std::size_t> starts = {0};  // of each block's distances, and then their count
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    starts.push_back(starts.back() + count_marks(marks_in_block(table.marks, Metric::dtc, block)));
  }
  std::vector<BlockEncoder> encoders(threads);
  parallel_for(blocks.size(), threads, [&](std::size_t block, int thread) {
    Bytes low(starts[block + 1] - starts[block]);
    Bytes high(low.size());
    for (std::size_t i = 0; i < low.size(); ++i) {
      low[i] = table.distances[starts[block] + i] % 256;
      high[i] = table.distances[starts[block] + i] / 256;
    }
    blocks[block].add(block, encoders[thread].encode_numbers(low, high));
  });
  return blocks;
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
  void add(const TableHeader& header, const EncodedBlocks& blocks) {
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
  File file_ = create_file_for_tables();
  std::map<TableId, std::pair<std::uint64_t, std::uint64_t>> extents_;  // offset and size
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
    for (const std::vector<TableId>& left_out : std::span(by_depth).subspan(1)) recompute(left_out);
    return source_;
  }

 private:
  [[nodiscard]] TableHeader header_of(const TableId& id) const {
    const Table table = store_->file().open(id);
    TableHeader header = table.header();
    if (header.slots != slot_count(id)) {
      damaged(table.file(), "is damaged: it has the wrong number of slots");
    }
    header.coding = Coding::zstd;
    return header;
  }

  // Decodes the stored tables of outcomes and their distances. It also copies the tables of win
  // distances, which have only a summary.
  void decode(const std::vector<TableId>& stored) {
    ScratchTables scratch;
    for (const TableId& id : stored) {
      const TableId dtc = {id.subspace, id.mover, Metric::dtc};
      const bool with_dtc = dtc.stores_values() && store_->has(dtc);
      const DecodedTable table = decode_patches(
          store_->table(id), with_dtc ? &store_->table(dtc) : nullptr, threads_, progress_);
      scratch.add(header_of(id), encode_outcome_blocks(header_of(id), table.marks, threads_));
      if (with_dtc) scratch.add(header_of(dtc), encode_dtc_blocks(header_of(dtc), table, threads_));
    }
    for (const TableId& id : store_->tables()) {
      if (!id.stores_values()) scratch.add(header_of(id), {});
    }
    std::move(scratch).finish(store_->path(), *unpacked_);
  }

  void recompute(const std::vector<TableId>& left_out) {
    ScratchTables scratch;
    const RowRules row_rules(catalog_.rules());
    Recomputation<BitScores> recomputation(catalog_, row_rules, threads_);
    for (const TableId& id : left_out) {
      if (!catalog_.can_check(id)) {
        damaged(store_->file().source(), "is damaged: it cannot give " + file_name(id));
      }
      const TableHeader header = header_of(id);
      const ScorePlane<BitScores> scores = recomputation.recompute(id);
      // A score's bit is set for a win, but clear for a loss.
      const std::span marks(scores.from(0), header.slots / 8);
      if (id.mover == defender) {
        for (std::uint8_t& bits : marks) bits = ~bits;
      }
      scratch.add(header, encode_outcome_blocks(header, marks, threads_));
      progress_.advance(header.slots);
    }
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

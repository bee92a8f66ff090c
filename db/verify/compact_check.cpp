#include "db/verify/compact_check.hpp"

#include <algorithm>
#include <mutex>
#include <random>

#include "db/compact/compact_store.hpp"
#include "db/query/database.hpp"
#include "db/verify/progress.hpp"
#include "db/verify/table_catalog.hpp"
#include "db/verify/unpacking.hpp"
#include "system/error.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace verification {
namespace {

// A lookup in a compact file is far slower than one in a folder, so the sample is this many times
// smaller. The factor trades time against coverage, and is an estimate.
constexpr std::uint64_t compact_sample_divisor = 50;

// Threads take this many positions at a time, each lot with its own random generator, so that the
// sample does not depend on the number of threads. Changing it changes what a seed draws.
constexpr std::uint64_t positions_per_task = 16;

class CompactCheck {
 public:
  CompactCheck(const std::filesystem::path& path, const VerifyOptions& options)
      : store_(std::make_shared<compact::CompactStore>(
            compact::CompactFile(Source(File::open(path)), false), std::size_t{1} << 30)),
        database_(store_),
        options_(&options) {}

  VerifyReport run() && {
    report_ = {.version = MERELS_VERSION, .rules = database_.rules(), .compact = true};
    for (const compact::Entry& entry : store_->file().entries()) read_blocks(entry);
    if (!report_.failed()) {
      if (options_->full) return verify_tables(unpack(*store_, *options_), *options_);
      report_.start = database_.try_value(start_position(report_.rules));
      check_positions();
    }
    for (const Metric metric : all_metrics) report_.coverage.push_back(coverage_of(metric));
    return std::move(report_);
  }

 private:
  void read_blocks(const compact::Entry& entry) {
    try {
      const Table table = store_->file().open(entry.id);
      table.check_blocks();
      if (entry.stored) static_cast<void>(store_->table(entry.id));
      if (entry.stored && entry.id.metric == Metric::outcome) {
        stored_.push_back(entry.id);
        stored_slots_ += table.header().slots;
      }
      ++report_.files;
    } catch (const Error& error) {
      report_.faults.emplace_back(error.what());
    }
  }

  void check_positions() {
    StageProgress progress(*options_, VerifyStage::sample);
    for (const TableId& id : stored_) progress.expect(positions_to_check(id));
    for (const TableId& id : stored_) {
      const Index& index = store_->table(id).patches().index();
      constexpr std::uint64_t length = positions_per_task;
      const std::uint64_t size = positions_to_check(id);
      const std::size_t known = report_.mismatches.size();
      parallel_for((size + length - 1) / length, options_->threads, [&](std::size_t part, int) {
        std::mt19937_64 random(id.block_key(part) ^ options_->seed << 40);
        for (Slot i = part * length; i < std::min(size, (part + 1) * length); ++i) {
          check(id, index.stones(random() % index.size()), known);
        }
        progress.advance(std::min(length, size - part * length));
      });
      report_.sampled_positions += size;
    }
  }

  [[nodiscard]] std::uint64_t positions_to_check(const TableId& id) const {
    const Slot slots = store_->table(id).patches().index().size();
    const std::uint64_t size = std::min(options_->sample_size / compact_sample_divisor,
                                        sample_size_for(*options_, stored_slots_));
    return std::min(slots, size / stored_.size() + 1);
  }

  // `known_before` is the number of mismatches that earlier tables have added to the report.
  void check(const TableId& id, Stones stones, std::size_t known_before) {
    const Position position = id.position(stones);
    const TableId dtc = {id.subspace, id.mover, Metric::dtc};
    const bool with_dtc = dtc.stores_values() && store_->has(dtc);
    const bool marked = id.mover == defender ? store_->marks(position, defender) == true
                                             : store_->outcome(position) == Outcome::win;
    Verdict stored;
    if (marked) stored = with_dtc ? store_->loss_distance(position, Metric::dtc) : 0;
    const Verdict implied = implied_by_moves(position, id.mover, with_dtc);
    if (stored == implied) return;
    const std::lock_guard lock(mutex_);
    if (report_.mismatches.size() < known_before + most_mismatches_per_table) {
      report_.mismatches.push_back(mismatch(report_.rules, dtc, stones, stored, implied));
    }
  }

  [[nodiscard]] Verdict implied_by_moves(const Position& position, Role mover,
                                         bool with_dtc) const {
    if (ending(report_.rules, position) == Ending::full_board) return std::nullopt;
    int slowest = 0;
    for (const Move& move : legal_moves(report_.rules, position)) {
      const bool adds_to_dtc = with_dtc && !move.makes_progress();
      const Value next =
          database_.value(play(position, move), adds_to_dtc ? Metric::dtc : Metric::outcome);
      if (mover == attacker && next.outcome == Outcome::loss) return 0;
      if (mover == defender && next.outcome != Outcome::win) return std::nullopt;
      if (with_dtc) slowest = std::max(slowest, adds_to_dtc ? next.dtc.value_or(0) + 1 : 1);
    }
    return mover == defender ? Verdict(slowest) : std::nullopt;
  }

  [[nodiscard]] Coverage coverage_of(Metric metric) const {
    Coverage coverage = {metric};
    for (const Subspace& subspace : subspaces(report_.rules)) {
      if (metric == Metric::dtw || !has_tables(report_.rules, subspace, metric)) continue;
      ++coverage.in_game;
      if (store_->has({subspace, defender, metric})) ++coverage.stored;
    }
    coverage.sampled = report_.faults.empty() ? coverage.stored : 0;
    return coverage;
  }

  std::shared_ptr<const compact::CompactStore> store_;
  Database database_;
  const VerifyOptions* options_;
  std::vector<TableId> stored_;  // the outcome tables that the file stores
  Slot stored_slots_ = 0;
  std::mutex mutex_;
  VerifyReport report_;
};

}  // namespace
}  // namespace verification

VerifyReport verify_compact(const std::filesystem::path& path, const VerifyOptions& options) {
  return verification::CompactCheck(path, options).run();
}

}  // namespace merels

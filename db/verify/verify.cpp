#include "db/verify/verify.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "db/verify/checkpoint.hpp"
#include "db/verify/digest.hpp"
#include "db/verify/file_check.hpp"
#include "db/verify/full_check.hpp"
#include "db/verify/move_check.hpp"
#include "db/verify/progress.hpp"
#include "db/verify/reachable_sample.hpp"
#include "system/error.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace verification {
namespace {

// Roughly proportional to the time that a table takes in a full check. It only drives the progress
// report, and the factor of 4 for distances is an estimate.
std::uint64_t relative_cost(const Board& board, const TableId& id) {
  return position_count(board, id.subspace) * (id.metric == Metric::outcome ? 1 : 4);
}

// One run of verify(): carries out the stages in order, and collects their results in a report.
class Verification {
 public:
  Verification(const TableSource& source, const VerifyOptions& options)
      : catalog_(source),
        board_(catalog_.rules().board()),
        options_(&options),
        threads_(team_size(options.threads)),
        subspaces_(subspaces(catalog_.rules())) {}

  VerifyReport run() && {
    report_.version = MERELS_VERSION;
    report_.rules = catalog_.rules();
    report_.compact = catalog_.source().compact;
    report_.missing = catalog_.missing();
    for (const TableId& id : catalog_.unknown_tables()) {
      report_.faults.push_back((catalog_.source().path / file_name(id)).string() +
                               " is no table of the rules '" + describe(report_.rules) + "'");
    }
    check_files();
    for (const Metric metric : all_metrics) add_coverage({metric});
    if (catalog_.with_reachable()) add_coverage({.reachable = true});
    report_.start = start_value();
    check_samples();
    if (options_->full) check_every_position();
    return std::move(report_);
  }

 private:
  void check_files() {
    StageProgress progress(*options_, VerifyStage::files);
    std::set<TableId> tables = catalog_.tables();
    tables.insert(catalog_.reachable_tables().begin(), catalog_.reachable_tables().end());
    const auto cost = [&](const TableId& id) {
      return id.kind == TableKind::reachable_counts ? 1 : position_count(board_, id.subspace);
    };
    for (const TableId& id : tables) progress.expect(cost(id));

    // Distances can be read only if their outcome table is sound, so the outcomes go first.
    for (const Metric metric : all_metrics) {
      std::vector<TableId> ids;
      std::ranges::copy_if(tables, std::back_inserter(ids),
                           [&](const TableId& id) { return id.metric == metric; });
      std::vector<std::optional<FileCheck>> checks(ids.size());
      std::vector<std::string> errors(ids.size());
      // The largest go first, to balance the threads.
      std::vector<std::size_t> order(ids.size());
      std::iota(order.begin(), order.end(), 0);
      std::ranges::sort(order, std::greater(), [&](std::size_t i) { return cost(ids[i]); });
      parallel_for(ids.size(), threads_, [&](std::size_t turn, int /*thread*/) {
        const std::size_t i = order[turn];
        try {
          if (catalog_.has(outcomes_of(ids[i]))) {
            // The full check counts the positions itself.
            checks[i] = check_file(catalog_, ids[i], !(options_->full && is_checked(ids[i])));
          }
        } catch (const Error& error) {
          errors[i] = error.what();
        }
        progress.advance(cost(ids[i]));
      });
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const std::optional<FileCheck>& result = checks[i]) {
          add_fault(result->fault);
          files_[ids[i]] = *result;
        } else {
          add_fault(errors[i]);
          catalog_.mark_unreadable(ids[i]);
        }
      }
    }
    report_.files = files_.size();
  }

  void add_coverage(Coverage coverage) {
    const Rules& rules = catalog_.rules();
    if (coverage.metric != Metric::dtw || !(rules.has_limit() || report_.compact)) {
      coverage.in_game = count_subspaces(
          coverage, [&](const TableId& id) { return has_tables(rules, id.subspace, id.metric); });
      coverage.stored =
          count_subspaces(coverage, [&](const TableId& id) { return files_.contains(id); });
      add_digests(coverage);
    }
    report_.coverage.push_back(coverage);
  }

  void add_digests(Coverage& coverage) {
    Digest digest;
    for (const auto& [id, file] : files_) {
      if (id.metric != coverage.metric || marks_reachable(id) != coverage.reachable) continue;
      if (!id.stores_values()) continue;
      digest.add(file_name(id) + " " + file.digest + "\n");
      coverage.digest = digest.hex();
    }
    if (coverage.whole())
      coverage.known_digest = known_digest(catalog_.rules(), coverage.measure());
    if (!coverage.known_digest.empty() && coverage.known_digest != coverage.digest) {
      add_fault(std::string("the ") + coverage.measure() + " tables in " +
                catalog_.source().path.string() + " have the digest " + coverage.digest +
                ", but the known one is " + coverage.known_digest);
    }
  }

  [[nodiscard]] Value start_value() const {
    const Subspace start = subspace_of(start_position(catalog_.rules()));
    const auto stored = [&](const TableId& id) {
      return stored_verdicts(catalog_, id, std::vector<Stones>(1)).front();
    };
    if (!catalog_.can_read({start, attacker}) || !catalog_.can_read({start, defender})) return {};
    for (const Role mover : roles) {
      if (!stored({start, mover})) continue;
      const TableId distances = {start, mover, Metric::dtw};
      return {.outcome = mover == attacker ? Outcome::win : Outcome::loss,
              .dtw = catalog_.can_read(distances) ? stored(distances) : std::nullopt};
    }
    return {Outcome::draw};
  }

  // Divides a sample equally among the subspaces. If one has fewer slots than its share, the
  // remainder goes to the larger ones. Each size comes with the table that it is drawn from.
  [[nodiscard]] std::vector<std::pair<std::uint64_t, TableId>> sample_sizes(bool reachable) const {
    std::vector<std::pair<std::uint64_t, TableId>> sizes;
    for (const Subspace& subspace : subspaces_) {
      const auto [first, second] = tables_of({.reachable = reachable}, subspace);
      if (is_checked(first) || is_checked(second))
        sizes.emplace_back(slot_count(board_, first), first);
    }
    std::sort(sizes.begin(), sizes.end());
    Slot slots = 0;
    for (const auto& [size, id] : sizes) slots += size;
    std::uint64_t positions_left = sample_size_for(*options_, slots);
    std::uint64_t subspaces_left = sizes.size();
    for (auto& [size, id] : sizes) {
      size = std::min(size, std::max<std::uint64_t>(1, positions_left / subspaces_left--));
      positions_left -= std::min(size, positions_left);
    }
    std::reverse(sizes.begin(), sizes.end());  // The largest go first, to balance the threads.
    return sizes;
  }

  void check_samples() {
    auto sizes = sample_sizes(false);
    std::ranges::copy(sample_sizes(true), std::back_inserter(sizes));
    StageProgress progress(*options_, VerifyStage::sample);
    for (const auto& [size, id] : sizes) {
      report_.sampled_positions += size;
      progress.expect(size);
    }
    std::vector<std::vector<Mismatch>> found(sizes.size());
    parallel_for(sizes.size(), threads_, [&](std::size_t i, int /*thread*/) {
      const auto& [size, id] = sizes[i];
      const auto check = marks_reachable(id) ? check_reachable_sample : check_sample;
      found[i] = check(catalog_, id.subspace, size, options_->seed);
      progress.advance(size);
    });
    for (const std::vector<Mismatch>& mismatches : found) add_mismatches(mismatches);
    for (Coverage& coverage : report_.coverage) {
      coverage.sampled =
          count_subspaces(coverage, [&](const TableId& id) { return is_checked(id); });
    }
  }

  void check_every_position() {
    Checkpoint checkpoint(options_->checkpoint_folder, fingerprint());
    std::set<TableId> tables = tables_for_full_check(catalog_);
    for (const auto& [id, fault] : catalog_.source().recomputed) {
      tables.erase(id);
      add_fault(fault);
    }
    report_.resumed_tables = std::erase_if(
        tables, [&](const TableId& id) { return checkpoint.passed_earlier().contains(id); });

    StageProgress progress(*options_, VerifyStage::every_position);
    for (const TableId& id : tables) progress.expect(relative_cost(board_, id));
    int longest = 0;
    for (const auto& [id, file] : files_) longest = std::max(longest, file.longest);
    check_fully(catalog_, tables, longest, threads_,
                [&](const TableId& id, const Findings& findings) {
                  if (findings.passed()) checkpoint.add(id);
                  add_mismatches(findings.mismatches);
                  add_fault(findings.fault);
                  progress.advance(relative_cost(board_, id));
                });
    checkpoint.finish();
    for (Coverage& coverage : report_.coverage) coverage.fully_checked = coverage.sampled;
    if (report_.passed())
      report_.proof = cycles_excluded() ? ProofLevel::all_values : ProofLevel::draws;
  }

  // Whether no cycle of draws can be passing as wins and losses. Only slides can form a cycle, and
  // a dtc that falls with every slide rules one out.
  [[nodiscard]] bool cycles_excluded() const {
    return std::all_of(subspaces_.begin(), subspaces_.end(), [&](const Subspace& subspace) {
      return !files_.contains({subspace}) || !catalog_.rules().may_slide(subspace.mover_hand) ||
             files_.contains({subspace, defender, Metric::dtc});
    });
  }

  // Hashes the program's version and everything that a full check reads, as decoded in this run.
  [[nodiscard]] std::string fingerprint() const {
    Digest digest;
    digest.add(report_.version + " " + describe(catalog_.rules()));
    for (const auto& [id, file] : files_) {
      digest.add(file.digest);
      digest.add(encode({.header = {.id = id, .summary = file.summary}}));
    }
    return digest.hex();
  }

  // Whether a table is checked, either directly or, for outcomes, through its distances.
  [[nodiscard]] bool is_checked(const TableId& id) const {
    if (marks_reachable(id)) return catalog_.can_derive(id.subspace);
    return catalog_.can_check(id) || (id.metric == Metric::outcome &&
                                      catalog_.can_check({id.subspace, id.mover, Metric::dtc}));
  }

  // A subspace's two tables for one measure. Those of reachable positions are often the same.
  [[nodiscard]] std::array<TableId, 2> tables_of(const Coverage& measure,
                                                 const Subspace& subspace) const {
    if (measure.reachable) {
      return {reachable_table(subspace), table_to_go_on_from(catalog_.rules(), subspace)};
    }
    return {TableId{subspace, attacker, measure.metric},
            TableId{subspace, defender, measure.metric}};
  }

  // Counts the subspaces in which `holds` is true of both tables of a measure.
  template <class Holds>
  [[nodiscard]] std::size_t count_subspaces(const Coverage& measure, const Holds& holds) const {
    return std::ranges::count_if(subspaces_, [&](const Subspace& subspace) {
      return std::ranges::all_of(tables_of(measure, subspace), holds);
    });
  }

  void add_fault(const std::string& fault) {
    if (!fault.empty()) report_.faults.push_back(fault);
  }

  void add_mismatches(const std::vector<Mismatch>& found) {
    std::vector<Mismatch>& known = report_.mismatches;
    for (const Mismatch& mismatch : found) {
      if (std::find(known.begin(), known.end(), mismatch) == known.end()) known.push_back(mismatch);
    }
  }

  TableCatalog catalog_;
  Board board_;
  const VerifyOptions* options_;
  int threads_;
  std::vector<Subspace> subspaces_;
  std::map<TableId, FileCheck> files_;
  VerifyReport report_;
};

}  // namespace

TableSource tables_in(const Folder& folder) {
  const std::optional<Rules>& rules = folder.rules();
  if (!rules) throw Error(Fault::missing_table, "there are no tables in " + folder.path().string());
  std::set<TableId> tables = folder.tables();
  tables.insert(folder.reachable_tables().begin(), folder.reachable_tables().end());
  return {folder.path(), *rules, tables, [&folder](const TableId& id) { return folder.open(id); }};
}

VerifyReport verify_tables(const TableSource& source, const VerifyOptions& options) {
  return Verification(source, options).run();
}

std::uint64_t sample_size_for(const VerifyOptions& options, Slot slots) {
  // These numbers trade time against coverage, and are estimates. A full check covers every
  // position anyway, so its sample only guards against a fault in the full check itself.
  constexpr std::uint64_t smallest_sample = 2'000;
  const Slot slots_per_position = options.full ? 1'000'000 : 10'000;
  return std::min(options.sample_size, std::max(smallest_sample, slots / slots_per_position));
}

}  // namespace verification

VerifyReport verify(const Folder& folder, const VerifyOptions& options) {
  return verification::verify_tables(verification::tables_in(folder), options);
}

const char* Coverage::measure() const { return reachable ? "reachable" : metric_name(metric); }

const char* metric_name(Metric metric) {
  constexpr std::array names = {"outcome", "dtc", "dtw"};
  return names.at(static_cast<std::size_t>(metric));
}

}  // namespace merels

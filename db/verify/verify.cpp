#include "db/verify/verify.hpp"

#include <algorithm>
#include <map>

#include "db/system/limits.hpp"
#include "db/system/parallel.hpp"
#include "db/verify/checkpoint.hpp"
#include "db/verify/digest.hpp"
#include "db/verify/full_check.hpp"
#include "db/verify/move_check.hpp"
#include "db/verify/progress.hpp"
#include "db/verify/scan.hpp"
#include "game/error.hpp"

namespace merels {
namespace verification {
namespace {

// Roughly in proportion to the time that a table takes in a full check.
std::uint64_t effort(const TableId& id) {
  return position_count(id.subspace) * (id.metric == Metric::outcome ? 1 : 4);
}

// For the indexes, decoders and buffers that any check has.
constexpr std::uint64_t basic_memory = 24 << 20;

int start_verifier_threads(const Inventory& inventory, const VerifyOptions& options) {
  const std::uint64_t needed = basic_memory + (options.full ? full_check_memory(inventory, 0) : 0);
  require_address_space(needed, "this check");
  return start_threads(options.threads > 0 ? options.threads : default_threads(), {needed});
}

class Verification {
 public:
  Verification(const Folder& folder, const VerifyOptions& options)
      : inventory_(folder),
        options_(&options),
        threads_(start_verifier_threads(inventory_, options)),
        subspaces_(subspaces(inventory_.rules())) {}

  VerifyReport run() && {
    report_.version = MERELS_VERSION;
    report_.rules = inventory_.rules();
    report_.missing = inventory_.missing();
    for (const TableId& id : inventory_.strays()) {
      report_.faults.push_back((inventory_.folder().path() / file_name(id)).string() +
                               " is no table of the rules '" + describe(report_.rules) + "'");
    }
    scan_files();
    for (const Metric metric : metrics) report_.coverage.push_back(survey(metric));
    report_.start = start_value();
    check_samples();
    if (options_->full) check_every_position();
    return std::move(report_);
  }

 private:
  void scan_files() {
    Progress progress(*options_, VerifyStage::files);
    for (const TableId& id : inventory_.tables()) progress.expect(position_count(id.subspace));

    // Distances are read with the help of their outcomes, so those go first.
    for (const Metric metric : metrics) {
      std::vector<TableId> ids;
      std::copy_if(inventory_.tables().begin(), inventory_.tables().end(), std::back_inserter(ids),
                   [&](const TableId& id) { return id.metric == metric; });
      std::vector<std::optional<Scan>> scans(ids.size());
      std::vector<std::string> errors(ids.size());
      parallel_for(ids.size(), threads_, [&](std::size_t i, int /*thread*/) {
        try {
          if (inventory_.tables().contains(outcomes_of(ids[i]))) {
            scans[i] = scan(inventory_.folder(), ids[i]);
          }
        } catch (const Error& error) {
          errors[i] = error.what();
        }
        progress.advance(position_count(ids[i].subspace));
      });
      for (std::size_t i = 0; i < ids.size(); ++i) {
        if (const std::optional<Scan>& result = scans[i]) {
          add_fault(result->fault);
          scans_[ids[i]] = *result;
        } else {
          add_fault(errors[i]);
          inventory_.set_aside(ids[i]);
        }
      }
    }
    report_.files = scans_.size();
  }

  Coverage survey(Metric metric) {
    const Rules& rules = inventory_.rules();
    Coverage coverage = {metric};
    if (metric == Metric::dtw && rules.draw_after > 0) return coverage;
    coverage.in_game = std::count_if(subspaces_.begin(), subspaces_.end(), [&](const Subspace& s) {
      return has_tables(rules, s, metric);
    });
    coverage.stored =
        count_subspaces(metric, [&](const TableId& id) { return scans_.contains(id); });

    Digest digest;
    for (const auto& [id, scan] : scans_) {
      if (id.metric != metric || !id.has_blocks()) continue;
      digest.add(file_name(id) + " " + scan.digest + "\n");
      coverage.digest = digest.hex();
    }
    if (coverage.whole()) coverage.known_digest = known_digest(rules, metric);
    if (!coverage.known_digest.empty() && coverage.known_digest != coverage.digest) {
      add_fault(std::string("the ") + metric_name(metric) + " tables in " +
                inventory_.folder().path().string() + " have the digest " + coverage.digest +
                ", but the known one is " + coverage.known_digest);
    }
    return coverage;
  }

  [[nodiscard]] Value start_value() const {
    const Subspace start = subspace_of(start_position(inventory_.rules()));
    const auto stored = [&](const TableId& id) {
      return stored_verdicts(inventory_, id, std::vector<Stones>(1)).front();
    };
    if (!inventory_.can_read({start, attacker}) || !inventory_.can_read({start, defender}))
      return {};
    for (const Role mover : roles) {
      if (!stored({start, mover})) continue;
      const TableId distances = {start, mover, Metric::dtw};
      return {.outcome = mover == attacker ? Outcome::win : Outcome::loss,
              .dtw = inventory_.can_read(distances) ? stored(distances) : std::nullopt};
    }
    return {Outcome::draw};
  }

  // Shares the sample equally. What a small subspace cannot take goes to the larger ones.
  [[nodiscard]] std::vector<std::pair<std::uint64_t, Subspace>> sample_sizes() const {
    std::vector<std::pair<std::uint64_t, Subspace>> sizes;
    for (const Subspace& subspace : subspaces_) {
      if (is_checked({subspace, attacker}) || is_checked({subspace, defender})) {
        sizes.emplace_back(Index::size_for(subspace.mover_board, subspace.other_board), subspace);
      }
    }
    std::sort(sizes.begin(), sizes.end());
    std::uint64_t positions_left = options_->sample_size;
    std::uint64_t subspaces_left = sizes.size();
    for (auto& [size, subspace] : sizes) {
      size = std::min(size, std::max<std::uint64_t>(1, positions_left / subspaces_left--));
      positions_left -= std::min(size, positions_left);
    }
    std::reverse(sizes.begin(), sizes.end());  // so that the threads finish together
    return sizes;
  }

  void check_samples() {
    const auto sizes = sample_sizes();
    Progress progress(*options_, VerifyStage::sample);
    for (const auto& [size, subspace] : sizes) {
      report_.sampled_positions += size;
      progress.expect(size);
    }
    std::vector<std::vector<Mismatch>> found(sizes.size());
    parallel_for(sizes.size(), threads_, [&](std::size_t i, int /*thread*/) {
      found[i] = check_sample(inventory_, sizes[i].second, sizes[i].first, options_->seed);
      progress.advance(sizes[i].first);
    });
    for (const std::vector<Mismatch>& mismatches : found) add_mismatches(mismatches);
    for (Coverage& coverage : report_.coverage) {
      coverage.sampled =
          count_subspaces(coverage.metric, [&](const TableId& id) { return is_checked(id); });
    }
  }

  void check_every_position() {
    Record record(options_->record_folder, fingerprint());
    std::set<TableId> tables = tables_for_full_check(inventory_);
    report_.resumed_tables = std::erase_if(
        tables, [&](const TableId& id) { return record.passed_earlier().contains(id); });

    Progress progress(*options_, VerifyStage::every_position);
    for (const TableId& id : tables) progress.expect(effort(id));
    int longest = 0;
    for (const auto& [id, scan] : scans_) longest = std::max(longest, scan.longest);
    require_address_space(full_check_memory(inventory_, longest), "this check");
    check_fully(inventory_, tables, longest, threads_,
                [&](const TableId& id, const Findings& findings) {
                  if (findings.passed()) record.add(id);
                  add_mismatches(findings.mismatches);
                  add_fault(findings.fault);
                  progress.advance(effort(id));
                });
    record.finish();
    for (Coverage& coverage : report_.coverage) coverage.fully_checked = coverage.sampled;
    if (report_.passed())
      report_.proof = cycles_excluded() ? ProofLevel::all_values : ProofLevel::draws;
  }

  // Only slides can go round in a circle, and a distance that falls with each of them cannot.
  [[nodiscard]] bool cycles_excluded() const {
    return std::all_of(subspaces_.begin(), subspaces_.end(), [&](const Subspace& subspace) {
      return !scans_.contains({subspace}) || !inventory_.rules().may_slide(subspace.mover_hand) ||
             scans_.contains({subspace, defender, Metric::dtc});
    });
  }

  // Covers all that a full check reads, as decoded in this very run, and the program's version.
  [[nodiscard]] std::string fingerprint() const {
    Digest digest;
    digest.add(report_.version + " " + describe(inventory_.rules()));
    for (const auto& [id, scan] : scans_) {
      digest.add(scan.digest);
      digest.add(encode({.header = {.id = id, .summary = scan.summary}}));
    }
    return digest.hex();
  }

  // Outcomes may be checked through their distances.
  [[nodiscard]] bool is_checked(const TableId& id) const {
    return inventory_.can_check(id) || (id.metric == Metric::outcome &&
                                        inventory_.can_check({id.subspace, id.mover, Metric::dtc}));
  }

  // The subspaces in which `holds` is true of both tables of a measure.
  template <class Holds>
  [[nodiscard]] std::size_t count_subspaces(Metric metric, const Holds& holds) const {
    return std::count_if(subspaces_.begin(), subspaces_.end(), [&](const Subspace& subspace) {
      return holds({subspace, attacker, metric}) && holds({subspace, defender, metric});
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

  Inventory inventory_;
  const VerifyOptions* options_;
  int threads_;
  std::vector<Subspace> subspaces_;
  std::map<TableId, Scan> scans_;
  VerifyReport report_;
};

}  // namespace
}  // namespace verification

VerifyReport verify(const Folder& folder, const VerifyOptions& options) {
  return verification::Verification(folder, options).run();
}

const char* metric_name(Metric metric) {
  constexpr std::array names = {"outcome", "dtc", "dtw"};
  return names.at(static_cast<std::size_t>(metric));
}

}  // namespace merels

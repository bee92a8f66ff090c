#include "db/verify/full_check.hpp"

#include <optional>

#include "db/verify/comparison.hpp"
#include "db/verify/reachable_search.hpp"
#include "system/machine/limits.hpp"
#include "system/require.hpp"

namespace merels::verification {
namespace {

using OnChecked = std::function<void(const TableId&, const Findings&)>;

// A recomputed distance exceeds the longest stored one by at most this many plies: two for a win,
// and one more for the loss before it.
constexpr int recomputed_excess = 3;

bool fits_a_byte(int longest) { return longest + recomputed_excess < ScoreScale<ByteScores>::top; }

class FullCheck {
 public:
  FullCheck(const TableCatalog& catalog, int threads, const OnChecked& on_checked)
      : catalog_(&catalog),
        row_rules_(catalog.rules()),
        threads_(threads),
        on_checked_(&on_checked) {
    if (!catalog.reachable_tables().empty()) search_.emplace(catalog, *pool_, threads);
  }

  // Where pages cannot move, the spare planes of distances would only take room.
  void drop_spare_planes() {
    if (!can_move_pages) pool_.emplace();
  }

  // A placement leads to the other role's table with one stone fewer in hand. So the tables form
  // two chains of layers, and each layer is read by the next one alone:
  //
  //     stones in hand    0        1        2
  //     one chain         wins     losses   wins ...
  //     the other         losses   wins     losses ...
  void check_outcomes(const std::set<TableId>& waiting) {
    if (waiting.empty()) return;
    std::vector<TableId> order = all_tables(catalog_->rules(), Metric::outcome);
    std::erase_if(order, [&](const TableId& id) { return !waiting.contains(id); });
    std::ranges::stable_sort(order, {}, [](const TableId& id) {
      const int in_hand = id.subspace.mover_hand + id.subspace.other_hand;
      return std::pair((in_hand + id.mover) % 2, in_hand);
    });
    Recomputation<BitScores> recomputation(*catalog_, row_rules_, *pool_, threads_);
    // Keeping planes only saves time, so most of the memory is left for those that are being worked
    // on, and for the system's cache of the files.
    CheckedPlanes checked(catalog_->rules(), waiting, most_slots(*catalog_), free_memory() / 3);
    recomputation.read_from(checked);
    for (const TableId& id : order) {
      const ScorePlane<BitScores> scores = recomputation.recompute(id);
      checked.finish(id);
      const Findings findings = compare(id, scores, 0);
      if (findings.passed() && checked.wants(id, scores)) {
        recomputation.invert(scores);
        checked.keep(id, scores);
      }
      (*on_checked_)(id, findings);
    }
  }

  template <class Format>
  void check_distances(std::set<TableId> waiting, int longest) {
    if (waiting.empty()) return;
    const auto on_recomputed = [&](const TableId& id, const ScorePlane<Format>& recomputed) {
      if (waiting.erase(id) > 0) (*on_checked_)(id, compare(id, recomputed, longest));
    };
    Recomputation<Format> recomputation(*catalog_, row_rules_, *pool_, threads_, on_recomputed);
    // Losses go first. Recomputing them recomputes most win distances too, which checks those.
    const std::vector<TableId> order = all_tables(catalog_->rules(), Metric::dtw);
    for (const Role mover : {defender, attacker}) {
      for (const TableId& id : order) {
        if (id.mover == mover && waiting.contains(id)) recomputation.recompute(id);
      }
    }
  }

  void check_marks(std::set<TableId> waiting) {
    if (!search_) return;
    for (const Subspace& subspace : subspaces(catalog_->rules())) {
      const auto [own, other] = search_->derived_tables(subspace);
      if (!waiting.contains(own) && !waiting.contains(other)) continue;
      for (const auto& [id, marks] : search_->derive(subspace)) {
        if (waiting.erase(id) > 0) (*on_checked_)(id, compare(id, marks, 0));
      }
    }
  }

 private:
  template <class Format>
  Findings compare(const TableId& id, const ScorePlane<Format>& recomputed, int longest) {
    SummaryCheck<Format> summary(scoring_role(id), recomputed, longest, threads_);
    Findings findings = {find_mismatches(*catalog_, id, recomputed, summary, threads_)};
    if (findings.passed()) findings.fault = summary.fault(catalog_->open(id));
    if (findings.passed()) findings.fault = fault_in_reachable_counts(id, recomputed, longest);
    return findings;
  }

  // These counts are checked with their values, since the distances of wins exist only now.
  template <class Format>
  std::string fault_in_reachable_counts(const TableId& id, const ScorePlane<Format>& recomputed,
                                        int longest) {
    const TableId counts = reachable_counts_of(id);
    const TableId reachable = reachable_table(id.subspace);
    if (!search_ || marks_reachable(id) || !catalog_->has(counts) || !catalog_->has(reachable)) {
      return {};
    }
    const Marks marks = search_->read(reachable, id.mover);
    SummaryCheck<Format> summary(id.mover, recomputed, longest, threads_, &marks);
    for_each_part(*marks.index, threads_,
                  [&](Slot first, Slot end, int thread) { summary.add(first, end, thread); });
    return summary.fault(catalog_->open(counts));
  }

  const TableCatalog* catalog_;
  RowRules row_rules_;
  int threads_;
  const OnChecked* on_checked_;
  std::optional<PagePool> pool_{std::in_place};
  std::optional<ReachableSearch> search_;  // set if there are tables of reachable positions
};

}  // namespace

std::set<TableId> tables_for_full_check(const TableCatalog& catalog) {
  std::set<TableId> tables;
  for (const TableId& id : catalog.tables()) {
    const bool covered =
        id.metric == Metric::outcome && (catalog.can_check({id.subspace, id.mover, Metric::dtc}) ||
                                         catalog.can_check({id.subspace, id.mover, Metric::dtw}));
    if (!covered && catalog.can_check(id)) tables.insert(id);
  }
  for (const TableId& id : catalog.reachable_tables()) {
    if (marks_reachable(id) && catalog.can_derive(id.subspace)) tables.insert(id);
  }
  return tables;
}

void check_fully(const TableCatalog& catalog, const std::set<TableId>& tables, int longest,
                 int threads, const OnChecked& on_checked) {
  MERELS_REQUIRE(threads > 0 && longest + recomputed_excess < ScoreScale<WideScores>::top);
  const auto of_metric = [&](Metric metric, bool marks = false) {
    std::set<TableId> some = tables;
    std::erase_if(some, [&](const TableId& id) {
      return id.metric != metric || marks_reachable(id) != marks;
    });
    return some;
  };
  FullCheck check(catalog, threads, on_checked);
  for (const Metric metric : {Metric::dtc, Metric::dtw}) {
    if (fits_a_byte(longest)) {
      check.check_distances<ByteScores>(of_metric(metric), longest + recomputed_excess);
    } else {
      check.check_distances<WideScores>(of_metric(metric), longest + recomputed_excess);
    }
  }
  check.drop_spare_planes();
  check.check_outcomes(of_metric(Metric::outcome));
  check.check_marks(of_metric(Metric::outcome, true));
}

}  // namespace merels::verification

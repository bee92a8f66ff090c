#include "db/verify/full_check.hpp"

#include <optional>

#include "db/verify/comparison.hpp"
#include "system/machine/limits.hpp"
#include "system/require.hpp"

namespace merels::verification {
namespace {

using OnChecked = std::function<void(const TableId&, const Findings&)>;

// A recomputed distance exceeds the longest stored one by at most this many plies: two for a win,
// and one more for the loss before it.
constexpr int recomputed_excess = 3;

bool fits_a_byte(int longest) { return longest + recomputed_excess < ScoreScale<ByteScores>::top; }

template <class Format>
Findings compare(const TableCatalog& catalog, const TableId& id,
                 const ScorePlane<Format>& recomputed, int longest, int threads) {
  SummaryCheck<Format> summary(id.mover, recomputed, longest, threads);
  Findings findings = {find_mismatches(catalog, id, recomputed, summary, threads)};
  if (findings.passed()) findings.fault = summary.fault(catalog.open(id));
  return findings;
}

// A placement leads to the other role's table with one stone fewer in hand. So the tables form two
// chains of layers, and each layer is read by the next one alone:
//
//     stones in hand    0        1        2
//     one chain         wins     losses   wins ...
//     the other         losses   wins     losses ...
void check_outcomes(const TableCatalog& catalog, const RowRules& row_rules, PagePool& pool,
                    const std::set<TableId>& waiting, int threads, const OnChecked& on_checked) {
  if (waiting.empty()) return;
  std::vector<TableId> order = all_tables(catalog.rules(), Metric::outcome);
  std::erase_if(order, [&](const TableId& id) { return !waiting.contains(id); });
  std::ranges::stable_sort(order, {}, [](const TableId& id) {
    const int in_hand = id.subspace.mover_hand + id.subspace.other_hand;
    return std::pair((in_hand + id.mover) % 2, in_hand);
  });
  Recomputation<BitScores> recomputation(catalog, row_rules, pool, threads);
  // Keeping planes only saves time, so most of the memory is left for those that are being worked
  // on, and for the system's cache of the files.
  CheckedPlanes checked(catalog.rules(), waiting, most_slots(catalog), free_memory() / 3);
  recomputation.read_from(checked);
  for (const TableId& id : order) {
    const ScorePlane<BitScores> scores = recomputation.recompute(id);
    checked.finish(id);
    const Findings findings = compare(catalog, id, scores, 0, threads);
    if (findings.passed() && checked.wants(id, scores)) {
      recomputation.invert(scores);
      checked.keep(id, scores);
    }
    on_checked(id, findings);
  }
}

template <class Format>
void check_distances(const TableCatalog& catalog, const RowRules& row_rules, PagePool& pool,
                     std::set<TableId> waiting, int longest, int threads,
                     const OnChecked& on_checked) {
  if (waiting.empty()) return;
  const auto on_recomputed = [&](const TableId& id, const ScorePlane<Format>& recomputed) {
    if (waiting.erase(id) > 0) on_checked(id, compare(catalog, id, recomputed, longest, threads));
  };
  Recomputation<Format> recomputation(catalog, row_rules, pool, threads, on_recomputed);
  // Losses go first. Recomputing them recomputes most win distances too, which checks those.
  const std::vector<TableId> order = all_tables(catalog.rules(), Metric::dtw);
  for (const Role mover : {defender, attacker}) {
    for (const TableId& id : order) {
      if (id.mover == mover && waiting.contains(id)) recomputation.recompute(id);
    }
  }
}

}  // namespace

std::set<TableId> tables_for_full_check(const TableCatalog& catalog) {
  std::set<TableId> tables;
  for (const TableId& id : catalog.tables()) {
    const bool covered =
        id.metric == Metric::outcome && (catalog.can_check({id.subspace, id.mover, Metric::dtc}) ||
                                         catalog.can_check({id.subspace, id.mover, Metric::dtw}));
    if (!covered && catalog.can_check(id)) tables.insert(id);
  }
  return tables;
}

void check_fully(const TableCatalog& catalog, const std::set<TableId>& tables, int longest,
                 int threads, const OnChecked& on_checked) {
  MERELS_REQUIRE(threads > 0 && longest + recomputed_excess < ScoreScale<WideScores>::top);
  const RowRules row_rules(catalog.rules());
  std::optional<PagePool> pool(std::in_place);
  const auto of_metric = [&](Metric metric) {
    std::set<TableId> some = tables;
    std::erase_if(some, [&](const TableId& id) { return id.metric != metric; });
    return some;
  };
  const auto check =
      fits_a_byte(longest) ? check_distances<ByteScores> : check_distances<WideScores>;
  for (const Metric metric : {Metric::dtc, Metric::dtw}) {
    check(catalog, row_rules, *pool, of_metric(metric), longest + recomputed_excess, threads,
          on_checked);
  }
  // Where pages cannot move, the spare planes of distances would only take room.
  if (!can_move_pages) pool.emplace();
  check_outcomes(catalog, row_rules, *pool, of_metric(Metric::outcome), threads, on_checked);
}

}  // namespace merels::verification

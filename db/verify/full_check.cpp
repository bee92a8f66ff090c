#include "db/verify/full_check.hpp"

#include "db/verify/comparison.hpp"
#include "system/require.hpp"

namespace merels::verification {
namespace {

using OnChecked = std::function<void(const TableId&, const Findings&)>;

// A recomputed distance exceeds the longest stored one by at most this many plies: two for a win,
// and one more for the loss before it.
constexpr int recomputed_excess = 3;

bool fits_a_byte(int longest) { return longest + recomputed_excess < ScoreScale<ByteScores>::top; }

template <class Format>
void check_tables(const TableCatalog& catalog, const RowRules& row_rules, std::set<TableId> waiting,
                  int longest, int threads, const OnChecked& on_checked) {
  if (waiting.empty()) return;
  const auto compare = [&](const TableId& id, const ScorePlane<Format>& recomputed) {
    if (waiting.erase(id) == 0) return;
    Findings findings = {find_mismatches(catalog, id, recomputed, threads)};
    if (findings.passed()) {
      findings.fault = check_summary(catalog, id, recomputed, longest, threads);
    }
    on_checked(id, findings);
  };
  Recomputation<Format> recomputation(catalog, row_rules, threads, compare);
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
  for (const Metric metric : {Metric::dtc, Metric::dtw, Metric::outcome}) {
    std::set<TableId> waiting = tables;
    std::erase_if(waiting, [&](const TableId& id) { return id.metric != metric; });
    const auto check = metric == Metric::outcome ? check_tables<BitScores>
                       : fits_a_byte(longest)    ? check_tables<ByteScores>
                                                 : check_tables<WideScores>;
    check(catalog, row_rules, std::move(waiting),
          metric == Metric::outcome ? 0 : longest + recomputed_excess, threads, on_checked);
  }
}

}  // namespace merels::verification

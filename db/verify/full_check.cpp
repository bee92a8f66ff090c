#include "db/verify/full_check.hpp"

#include "db/system/limits.hpp"
#include "db/verify/comparison.hpp"
#include "game/require.hpp"

namespace merels::verification {
namespace {

using OnChecked = std::function<void(const TableId&, const Findings&)>;

// A recomputed distance exceeds the longest stored one by at most this many plies: two for a win,
// and one more for the loss before it.
constexpr int recomputed_excess = 3;

// An estimate of the bytes that any check needs for indexes, decoders and buffers. Too little lets
// a check start that then runs out of memory, and too much refuses one that would fit.
constexpr std::uint64_t basic_memory = 24 << 20;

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

std::uint64_t full_check_memory(const TableCatalog& catalog, int longest) {
  Metric detail = Metric::outcome;
  for (const TableId& id : catalog.tables()) detail = std::max(detail, id.metric);
  // A capture needs three planes: the best scores so far, and the scores before and after it.
  const Rules& rules = catalog.rules();
  const bool long_captures = rules.double_mill_takes_two || rules.mill_stones == MillStones::never;
  const int planes = 3 + (detail == Metric::dtw ? 1 : 0) + (long_captures ? 1 : 0);
  const int bits = detail == Metric::outcome ? 1 : fits_a_byte(longest) ? 8 : 16;
  return most_slots(catalog) * planes * bits / 8;
}

int start_verifier_threads(const TableCatalog& catalog, const VerifyOptions& options) {
  const std::uint64_t needed = basic_memory + (options.full ? full_check_memory(catalog, 0) : 0);
  require_address_space(needed, "this check");
  return start_threads(options.threads > 0 ? options.threads : default_threads(), {needed});
}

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

void check_fully(const TableCatalog& catalog, std::set<TableId> tables, int longest, int threads,
                 const OnChecked& on_checked) {
  MERELS_REQUIRE(threads > 0 && longest + recomputed_excess < ScoreScale<WideScores>::top);
  const RowRules row_rules(catalog.rules());
  std::set<TableId> outcomes = tables;
  std::erase_if(outcomes, [](const TableId& id) { return id.metric != Metric::outcome; });
  std::erase_if(tables, [](const TableId& id) { return id.metric == Metric::outcome; });

  const bool narrow = fits_a_byte(longest);
  longest += recomputed_excess;
  if (narrow) {
    check_tables<ByteScores>(catalog, row_rules, std::move(tables), longest, threads, on_checked);
  } else {
    check_tables<WideScores>(catalog, row_rules, std::move(tables), longest, threads, on_checked);
  }
  check_tables<BitScores>(catalog, row_rules, std::move(outcomes), 0, threads, on_checked);
}

}  // namespace merels::verification

#include "db/verify/full_check.hpp"

#include "db/verify/comparison.hpp"
#include "system/machine/limits.hpp"
#include "system/require.hpp"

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
  // A row pass has two planes, its source and its target. Under some rules a table needs several
  // kinds of capture, and a third plane then keeps the best scores so far during the later ones.
  const Rules& rules = catalog.rules();
  const bool may_lapse = rules.mill_stones == MillStones::never;
  const int planes = rules.move_while_placing || rules.double_mill_takes_two || may_lapse ? 3 : 2;
  // Checking the distances of losses means recomputing those of the wins that they lead into. The
  // planes of the losses stay in memory meanwhile.
  const int with_wins = planes + (may_lapse ? 2 : 1);
  const int score_bits = fits_a_byte(longest) ? 8 : 16;
  // For dtc, the conversions take up to four planes of bits, and the other moves two of scores.
  // They need a third if a side can slide before the other has a stone on the board to capture.
  const bool slides_early = rules.move_while_placing || rules.stones[white] != rules.stones[black];
  const int for_slides = slides_early ? 3 : 2;
  const std::array bits_by_metric = {planes, 4 + (may_lapse ? with_wins : for_slides) * score_bits,
                                     with_wins * score_bits};
  int bits = planes;
  for (const TableId& id : catalog.tables()) {
    bits = std::max(bits, bits_by_metric.at(static_cast<std::size_t>(id.metric)));
  }
  return most_slots(catalog) * bits / 8;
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

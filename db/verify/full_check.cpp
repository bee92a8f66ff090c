#include "db/verify/full_check.hpp"

#include "db/verify/comparison.hpp"

namespace merels::verification {
namespace {

using Listener = std::function<void(const TableId&, const Findings&)>;

// A derived win is at most two plies longer than any stored loss, and a derived loss one more.
constexpr int derived_excess = 3;

bool fits_a_byte(int longest) { return longest + derived_excess < Scale<ByteLanes>::top; }

template <class Lanes>
void check_tables(const Inventory& inventory, const Steps& steps, std::set<TableId> waiting,
                  int longest, int threads, const Listener& on_checked) {
  if (waiting.empty()) return;
  const auto compare = [&](const TableId& id, const Plane<Lanes>& derived) {
    if (waiting.erase(id) == 0) return;
    Findings findings = {find_mismatches(inventory, id, derived, threads)};
    if (findings.passed()) {
      findings.fault = check_summary(inventory.folder(), id, derived, longest, threads);
    }
    on_checked(id, findings);
  };
  Deriver<Lanes> deriver(inventory, steps, threads, compare);
  // Losses first: most win distances are derived, and so checked, on the way.
  const std::vector<TableId> order = all_tables(inventory.rules(), Metric::dtw);
  for (const Role mover : {defender, attacker}) {
    for (const TableId& id : order) {
      if (id.mover == mover && waiting.contains(id)) deriver.derive(id);
    }
  }
}

}  // namespace

std::uint64_t full_check_memory(const Inventory& inventory, int longest) {
  Metric detail = Metric::outcome;
  for (const TableId& id : inventory.tables()) detail = std::max(detail, id.metric);
  // A capture needs three planes: the best scores so far, and those before and after it.
  const Rules& rules = inventory.rules();
  const bool long_captures = rules.double_mill_takes_two || rules.mill_stones == MillStones::never;
  const int planes = 3 + (detail == Metric::dtw ? 1 : 0) + (long_captures ? 1 : 0);
  const int bits = detail == Metric::outcome ? 1 : fits_a_byte(longest) ? 8 : 16;
  return most_slots(inventory) * planes * bits / 8;
}

std::set<TableId> tables_for_full_check(const Inventory& inventory) {
  std::set<TableId> tables;
  for (const TableId& id : inventory.tables()) {
    const bool covered = id.metric == Metric::outcome &&
                         (inventory.can_check({id.subspace, id.mover, Metric::dtc}) ||
                          inventory.can_check({id.subspace, id.mover, Metric::dtw}));
    if (!covered && inventory.can_check(id)) tables.insert(id);
  }
  return tables;
}

void check_fully(const Inventory& inventory, std::set<TableId> tables, int longest, int threads,
                 const Listener& on_checked) {
  const Steps steps(inventory.rules());
  std::set<TableId> outcomes = tables;
  std::erase_if(outcomes, [](const TableId& id) { return id.metric != Metric::outcome; });
  std::erase_if(tables, [](const TableId& id) { return id.metric == Metric::outcome; });

  const bool narrow = fits_a_byte(longest);
  longest += derived_excess;
  if (narrow) {
    check_tables<ByteLanes>(inventory, steps, std::move(tables), longest, threads, on_checked);
  } else {
    check_tables<WideLanes>(inventory, steps, std::move(tables), longest, threads, on_checked);
  }
  check_tables<BitLanes>(inventory, steps, std::move(outcomes), 0, threads, on_checked);
}

}  // namespace merels::verification

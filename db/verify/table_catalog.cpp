#include "db/verify/table_catalog.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

namespace merels::verification {

SuccessorTable::SuccessorTable(const Rules& rules, const TableId& from, const Subspace& to)
    : table{to, opponent(from.mover), from.metric},
      plies(from.metric == Metric::outcome ? 0 : 1),
      limit(rules.limit_for(from.subspace.weaker_side())) {
  if (limit == 0) limit = std::numeric_limits<int>::max();
  if (from.metric != Metric::dtc) return;
  if (to != from.subspace.after(0, 0)) {
    table.metric = Metric::outcome;  // This move is the capture or placement that ends the count.
  } else if (!has_tables(rules, to, Metric::dtc)) {
    table.metric = Metric::outcome;  // The reply must be a placement, which ends the count.
    plies = 2;
  }
}

TableCatalog::TableCatalog(TableSource source) : source_(std::move(source)) {
  for (const TableId& id : all_tables(rules(), rules().has_limit() ? Metric::dtc : Metric::dtw)) {
    in_game_.insert(id);
    if (source_.tables.contains(id)) tables_.insert(id);
    if (source_.tables.contains(reachable_counts_of(id)))
      reachable_tables_.insert(reachable_counts_of(id));
  }
  for (const TableId& id : merels::reachable_tables(rules())) {
    if (source_.tables.contains(id)) reachable_tables_.insert(id);
  }
  with_reachable_ = !reachable_tables_.empty();
  std::ranges::copy_if(source_.tables, std::back_inserter(unknown_tables_),
                       [&](const TableId& id) { return !has(id); });
}

TableScan TableCatalog::scan(const TableId& id) const {
  if (id.metric == Metric::outcome) return {open(id), std::nullopt};
  return {open(id), open(outcomes_of(id))};
}

std::vector<TableId> TableCatalog::missing() const {
  std::vector<TableId> list = missing_values();
  if (!with_reachable_) return list;
  std::set<TableId> expected = merels::reachable_tables(rules());
  for (const TableId& id : in_game_) {
    if (source_.tables.contains(id)) expected.insert(reachable_counts_of(id));
  }
  std::ranges::set_difference(expected, source_.tables, std::back_inserter(list));
  return list;
}

std::vector<TableId> TableCatalog::missing_values() const {
  // For each metric, the largest total of stones for which a solve has been started.
  std::array<int, all_metrics.size()> reach = {};
  for (const TableId& id : in_game_) {
    if (!source_.tables.contains(id) && !source_.tables.contains(reachable_counts_of(id))) continue;
    // Under a no-progress limit, outcomes mean nothing without their dtc.
    const Metric detail = rules().has_limit() ? Metric::dtc : id.metric;
    for (std::size_t metric = 0; metric <= static_cast<std::size_t>(detail); ++metric) {
      reach[metric] = std::max(reach[metric], least_max_total(id.subspace));
    }
  }
  std::vector<TableId> list;
  std::copy_if(in_game_.begin(), in_game_.end(), std::back_inserter(list), [&](const TableId& id) {
    return !source_.tables.contains(id) &&
           least_max_total(id.subspace) <= reach[static_cast<std::size_t>(id.metric)];
  });
  return list;
}

bool TableCatalog::can_read(const TableId& id) const {
  return id.stores_values() ? tables_.contains(id) && tables_.contains(outcomes_of(id))
                            : can_check(id);
}

bool TableCatalog::can_check(const TableId& id) const {
  if (!tables_.contains(id) || !tables_.contains(outcomes_of(id))) return false;
  // Under a no-progress limit, only the dtc shows whether a slide wins in time. Such outcomes
  // cannot be checked alone, but the check of their dtc covers them.
  if (id.metric == Metric::outcome && rules().limit_for(id.subspace.weaker_side()) > 0 &&
      rules().may_slide(id.subspace.mover_hand)) {
    return false;
  }
  const std::vector<Subspace> next = successors(rules(), id.subspace);
  return std::all_of(next.begin(), next.end(), [&](const Subspace& to) {
    return can_read(SuccessorTable(rules(), id, to).table);
  });
}

std::vector<Subspace> TableCatalog::predecessors(const Subspace& subspace) const {
  std::vector<Subspace> list;
  for (const int taken : {0, 1, 2}) {
    for (const int placed : {1, 0}) {
      const Subspace from = subspace.before(placed, taken);
      if (in_game_.contains({from}) &&
          std::ranges::count(successors(rules(), from), subspace) > 0) {
        list.push_back(from);
      }
    }
  }
  return list;
}

std::optional<Subspace> TableCatalog::partner(const Subspace& subspace) const {
  const Subspace other = subspace.after(0, 0);
  const bool slides = rules().may_slide(subspace.mover_hand) || rules().may_slide(other.mover_hand);
  return slides && in_game_.contains({other}) ? std::optional(other) : std::nullopt;
}

bool TableCatalog::can_derive(const Subspace& subspace) const {
  const auto can_go_on = [&](const Subspace& from) {
    return has(table_to_go_on_from(rules(), from));
  };
  return std::ranges::all_of(std::array{subspace, partner(subspace).value_or(subspace)},
                             [&](const Subspace& side) {
                               return has(reachable_table(side)) && can_go_on(side) &&
                                      std::ranges::all_of(predecessors(side), can_go_on);
                             });
}

Mismatch mismatch(const Rules& rules, const TableId& id, Stones stones, Verdict stored,
                  Verdict implied) {
  const Position position = with_possible_colours(rules, id.position(stones));
  if (stored && implied) return {id, position, stored, implied};
  const auto outcome = [](Verdict verdict) { return verdict ? Verdict(0) : std::nullopt; };
  return {outcomes_of(id), position, outcome(stored), outcome(implied)};
}

}  // namespace merels::verification

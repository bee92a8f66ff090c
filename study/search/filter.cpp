#include "study/search/filter.hpp"

#include "db/query/statistics.hpp"

namespace merels {

bool Filter::admits(Outcome found) const {
  return outcome.value_or(found) == found && !(distance && found == Outcome::draw);
}

bool Filter::admits(const Value& value) const {
  if (!admits(value.outcome)) return false;
  if (!distance) return true;
  const std::optional<int> plies = distance->metric == Metric::dtc ? value.dtc : value.dtw;
  return plies && distance->contains(*plies);
}

std::vector<Count> counts_by_distance(const Store& store, const Rules& rules, const TableId& id) {
  if (has_tables(rules, id.subspace, id.metric)) return store.summary(id).counts;
  // The mover must place a stone, so every win and loss has a dtc of 1.
  return {Count(), store.summary(outcomes_of(id)).total()};
}

Count count_marked(const Store& store, const Rules& rules, const TableId& outcomes,
                   const std::optional<DistanceRange>& distance) {
  if (!distance) return store.summary(outcomes).total();
  const std::vector<Count> counts = counts_by_distance(
      store, rules, {outcomes.subspace, outcomes.mover, distance->metric, outcomes.kind});
  Count total;
  for (int plies = 0; plies < static_cast<int>(counts.size()); ++plies) {
    if (distance->contains(plies)) total += counts[plies];
  }
  return total;
}

std::optional<TableId> table_lacking(const Store& store, const Rules& rules, const Filter& filter,
                                     const Subspace& subspace) {
  const Metric asked = filter.distance ? filter.distance->metric : Metric::outcome;
  for (const Metric metric : {asked, Metric::outcome}) {
    for (const Role mover : {attacker, defender}) {
      const TableId id = {subspace, mover, metric};
      if (!has_tables(rules, subspace, metric)) continue;
      if (!store.has(filter.counts_of(id))) return filter.counts_of(id);
      if (!store.has(id)) return id;
    }
  }
  if (filter.only_reachable && !store.has(reachable_table(subspace)))
    return reachable_table(subspace);
  return std::nullopt;
}

std::uint64_t count_matches(const Store& store, const Rules& rules, const Filter& filter,
                            const Subspace& subspace, Outcome outcome) {
  if (!filter.admits(outcome)) return 0;
  const auto marked = [&](Role mover) {
    return count_marked(store, rules, filter.counts_of({subspace, mover}), filter.distance)
        .positions;
  };
  if (outcome != Outcome::draw) return marked(outcome == Outcome::win ? attacker : defender);
  return subspace_size(store, rules, subspace, filter.only_reachable).positions - marked(attacker) -
         marked(defender);
}

}  // namespace merels

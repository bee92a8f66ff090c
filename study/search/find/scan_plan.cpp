#include "study/search/find/scan_plan.hpp"

#include "db/query/statistics.hpp"

namespace merels {
namespace {

class ScanPlanner {
 public:
  ScanPlanner(const Database& database, const FindQuery& query, const Subspace& subspace)
      : database_(database), query_(query), subspace_(subspace) {}

  void add_plans(std::vector<ScanPlan>& plans) const {
    if (!query_.filter.outcome && !query_.filter.distance && !asks_other_tables()) {
      // The table of reachable positions is best tested in its own index.
      const Role mover = query_.filter.only_reachable ? reachable_table(subspace_).mover : attacker;
      if (all_classes() > 0)
        plans.push_back({{subspace_, mover}, {}, {}, if_values_decide(all_classes())});
      return;
    }
    if (query_.admits(Outcome::win)) add_decided(attacker, plans);
    if (query_.admits(Outcome::draw)) add_draws(plans);
    if (query_.admits(Outcome::loss)) add_decided(defender, plans);
  }

 private:
  [[nodiscard]] bool asks_other_tables() const { return query_.zugzwang || query_.differs_from; }

  [[nodiscard]] std::optional<std::uint64_t> if_values_decide(std::uint64_t classes) const {
    const bool more = asks_other_tables() || query_.best_moves || query_.pattern.points() != 0;
    return more ? std::nullopt : std::optional(classes);
  }

  [[nodiscard]] std::uint64_t all_classes() const {
    return subspace_size(database_.store(), database_.rules(), subspace_,
                         query_.filter.only_reachable)
        .classes;
  }

  [[nodiscard]] std::uint64_t classes(Role mover,
                                      const std::optional<DistanceRange>& range = {}) const {
    return count_marked(database_.store(), database_.rules(),
                        query_.filter.counts_of({subspace_, mover}), range)
        .classes;
  }

  [[nodiscard]] TableCondition in(const Database& database, Role mover, bool marked) const {
    return {&database.store(), {subspace_, mover}, marked};
  }

  [[nodiscard]] TableCondition after_passing(Role mover, bool marked) const {
    return {&database_.store(), {subspace_.after(0, 0), mover}, marked, true};
  }

  // The wins (for the attacker) or the losses. A loss is a zugzwang unless passing loses too.
  void add_decided(Role mover, std::vector<ScanPlan>& plans) const {
    const std::uint64_t in_range = classes(mover, query_.filter.distance);
    if (in_range == 0) return;
    ScanPlan plan = {{subspace_, mover}, {in(database_, mover, true)}};
    if (in_range < classes(mover)) plan.distance = query_.filter.distance;
    plan.known_count = if_values_decide(in_range);
    if (query_.zugzwang) plan.conditions.push_back(after_passing(attacker, false));
    if (query_.differs_from) plan.conditions.push_back(in(*query_.differs_from, mover, false));
    plans.push_back(plan);
  }

  // A draw is a zugzwang if passing wins, and it differs if it is won or lost elsewhere. Such
  // tables rule out the most positions, so they choose the index. Otherwise the fuller table does.
  void add_draws(std::vector<ScanPlan>& plans) const {
    const std::uint64_t wins = classes(attacker);
    const std::uint64_t losses = classes(defender);
    const std::uint64_t draws = all_classes() - wins - losses;
    if (draws == 0) return;
    ScanPlan plan = {{subspace_, query_.zugzwang || wins > losses ? attacker : defender}};
    plan.known_count = if_values_decide(draws);
    if (query_.zugzwang) plan.conditions.push_back(after_passing(defender, true));
    // Losses come first, since a compact file stores them and must search for wins.
    for (const Role mover : {defender, attacker}) {
      plan.conditions.push_back(in(database_, mover, false));
    }
    if (!query_.differs_from) return plans.push_back(plan);
    for (const Role mover : {attacker, defender}) {
      plans.push_back(plan);
      plans.back().conditions.push_back(in(*query_.differs_from, mover, true));
      if (!query_.zugzwang) plans.back().order.mover = mover;
    }
  }

  const Database& database_;
  const FindQuery& query_;
  Subspace subspace_;
};

}  // namespace

std::vector<ScanPlan> plan_scans(const Database& database, const FindQuery& query) {
  std::vector<ScanPlan> plans;
  // This order begins with the smallest endgames.
  for (const Subspace& subspace : subspaces(database.rules())) {
    if (!query.filter.subspaces.contains(subspace)) continue;
    ScanPlanner(database, query, subspace).add_plans(plans);
  }
  if (query.filter.only_reachable) {
    for (ScanPlan& plan : plans) {
      plan.conditions.push_back({&database.store(), reachable_table(plan.order.subspace)});
    }
  }
  return plans;
}

}  // namespace merels

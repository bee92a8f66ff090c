#include "study/search/find/scan_plan.hpp"

#include "db/query/statistics.hpp"

namespace merels {
namespace {

class ScanPlanner {
 public:
  ScanPlanner(const Database& database, const FindQuery& query, const Subspace& subspace)
      : database_(database), query_(query), subspace_(subspace) {}

  void add_plans(std::vector<ScanPlan>& plans) const {
    const bool any_value = !query_.filter.outcome && !query_.filter.distance && !query_.zugzwang;
    if (any_value && query_.equal_too &&
        query_.other_outcome.value_or(Outcome::draw) != Outcome::draw) {
      return add_decided_in_other(query_.other_outcome == Outcome::win ? attacker : defender,
                                  plans);
    }
    if (any_value && !query_.compares()) {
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
  [[nodiscard]] bool asks_other_tables() const { return query_.zugzwang || query_.compares(); }

  [[nodiscard]] std::optional<std::uint64_t> if_values_decide(std::uint64_t classes) const {
    return asks_other_tables() || asks_each_position() ? std::nullopt : std::optional(classes);
  }

  [[nodiscard]] bool asks_each_position() const {
    return query_.best_moves || query_.pattern.points() != 0;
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

  [[nodiscard]] std::uint64_t other_classes(Role mover) const {
    return count_marked(other().store(), other().rules(), {subspace_, mover}).classes;
  }

  [[nodiscard]] const Database& other() const { return query_.differs_from.value(); }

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
    if (!query_.compares() || add_comparison(mover, plan)) plans.push_back(plan);
  }

  // Adds what the second database must say of a win or a loss. Returns false if nothing can match.
  bool add_comparison(Role mover, ScanPlan& plan) const {
    const Role reverse = opponent(mover);
    const Outcome own = outcome_marked_for(mover);
    const std::optional<Outcome> wanted = query_.other_outcome;
    if (wanted && !query_.admits_other(own, *wanted)) return false;
    plan.conditions.push_back(in(other(), mover, wanted == own));
    if (!wanted || wanted == own) return true;
    plan.conditions.push_back(in(other(), reverse, wanted != Outcome::draw));
    if (wanted == Outcome::draw || plan.distance || query_.zugzwang) return true;
    // A value that turns right round leaves one table and joins the other, so either index will
    // do. The table that changes less leaves fewer positions to look up.
    const auto size = [&](Role role) {
      return count_marked(database_.store(), database_.rules(), {subspace_, role}).classes;
    };
    if (other_classes(reverse) + other_classes(mover) < size(mover) + size(reverse)) {
      plan.order.mover = reverse;
      plan.conditions.push_back(in(database_, reverse, false));
    }
    return true;
  }

  // The wins or the losses of the second database, whatever they are worth in the first.
  void add_decided_in_other(Role mover, std::vector<ScanPlan>& plans) const {
    ScanPlan plan = {{subspace_, mover}, {in(other(), mover, true)}};
    if (!query_.filter.only_reachable && !asks_each_position())
      plan.known_count = other_classes(mover);
    plans.push_back(plan);
  }

  static Outcome outcome_marked_for(Role mover) {
    return mover == attacker ? Outcome::win : Outcome::loss;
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
    if (!query_.compares()) return plans.push_back(plan);
    if (query_.admits_other(Outcome::draw, Outcome::draw)) {
      for (const Role mover : {defender, attacker})
        plan.conditions.push_back(in(other(), mover, false));
      return plans.push_back(plan);
    }
    for (const Role mover : {attacker, defender}) {
      if (!query_.admits_other(Outcome::draw, outcome_marked_for(mover))) continue;
      plans.push_back(plan);
      plans.back().conditions.push_back(in(other(), mover, true));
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

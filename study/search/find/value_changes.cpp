#include "study/search/find/value_changes.hpp"

#include <array>

#include "study/search/find/match_cursor.hpp"

namespace merels {
namespace {

constexpr std::array best_first = {Outcome::win, Outcome::draw, Outcome::loss};
using ByOutcome = std::array<std::uint64_t, 3>;  // in that order

// Draws have no table, and are slow to list. So in both games they are counted as the rest.
ByOutcome with_draws(std::uint64_t all, std::uint64_t wins, std::uint64_t losses) {
  return {wins, all - wins - losses, losses};
}

// The matches with one outcome or any, by their outcome in the second game.
ByOutcome count_row(const Database& database, FindQuery query, std::optional<Outcome> outcome,
                    Loop loop) {
  query.filter.outcome = outcome;
  query.equal_too = true;
  const auto count_with = [&](std::optional<Outcome> other) {
    query.other_outcome = other;
    std::uint64_t matches = 0;
    for (MatchCursor cursor(database, query, loop); !cursor.done();) matches += cursor.count_next();
    return matches;
  };
  return with_draws(count_with({}), count_with(Outcome::win), count_with(Outcome::loss));
}

}  // namespace

ValueChanges count_value_changes(const Database& database, FindQuery query, Loop loop,
                                 const ReportShare& report) {
  if (!query.differs_from) refuse("a table of changes needs a second database");
  if (query.longest || query.limit != FindQuery().limit) {
    refuse("a table of changes counts all matches, so it takes neither longest nor first");
  }
  query.only_count = true;
  const std::optional<Outcome> wanted = std::exchange(query.filter.outcome, {});
  const std::optional<Outcome> other_wanted = query.other_outcome;
  ValueChanges changes = {{}, prepare_query(database, query)};
  const std::set<Subspace> chosen = query.filter.subspaces;
  const auto size = [&](const Subspace& subspace) {
    return static_cast<double>(position_count(database.rules().board(), subspace));
  };
  double work = 0;
  double done = 0;
  for (const Subspace& subspace : chosen) work += size(subspace);
  for (const Subspace& subspace : subspaces(database.rules())) {
    if (!chosen.contains(subspace)) continue;
    query.filter.subspaces = {subspace};
    const ByOutcome all = count_row(database, query, {}, loop);
    const ByOutcome wins = count_row(database, query, Outcome::win, loop);
    const ByOutcome losses = count_row(database, query, Outcome::loss, loop);
    for (std::size_t cell = 0; cell < 9; ++cell) {
      const std::size_t row = cell / 3;
      const std::size_t column = cell % 3;
      const ValueChange change = {subspace, best_first.at(row), best_first.at(column),
                                  with_draws(all[column], wins[column], losses[column])[row]};
      if (change.classes > 0 && wanted.value_or(change.outcome) == change.outcome &&
          other_wanted.value_or(change.other_outcome) == change.other_outcome) {
        changes.rows.push_back(change);
      }
    }
    done += size(subspace);
    if (report) report(done / work);
  }
  return changes;
}

}  // namespace merels

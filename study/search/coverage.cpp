#include "study/search/coverage.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "system/text.hpp"

namespace merels {
namespace {

// The four counts of a name such as "*-3", with nothing for a *.
std::array<std::optional<int>, 4> counts_named(std::string_view name) {
  const std::vector<std::string_view> parts = words(name, "-");
  const auto sound = [](std::string_view part) { return part == "*" || parse_integer(part); };
  const auto dashes = static_cast<std::size_t>(std::count(name.begin(), name.end(), '-'));
  if ((parts.size() != 2 && parts.size() != 4) || dashes + 1 != parts.size() ||
      !std::all_of(parts.begin(), parts.end(), sound)) {
    refuse("a subspace is two or four counts, such as 5-4 or 5-4-1-1, with * for any; not " +
           quote(name));
  }
  std::array<std::optional<int>, 4> counts = {0, 0, 0, 0};
  std::transform(parts.begin(), parts.end(), counts.begin(), parse_integer);
  return counts;
}

}  // namespace

std::set<Subspace> subspaces_named(const Rules& rules, std::string_view list) {
  const std::vector<std::string_view> names = words(list, ", ");
  if (names.empty()) refuse("the list of subspaces is empty");
  const std::vector<Subspace> all = subspaces(rules);
  std::set<Subspace> chosen;
  for (const std::string_view name : names) {
    const std::array<std::optional<int>, 4> wanted = counts_named(name);
    const auto named = [&](const Subspace& one) {
      const std::array counts = {one.mover_board, one.other_board, one.mover_hand, one.other_hand};
      return std::equal(wanted.begin(), wanted.end(), counts.begin(),
                        [](std::optional<int> given, int n) { return given.value_or(n) == n; });
    };
    if (std::none_of(all.begin(), all.end(), named)) {
      refuse("the rules '" + describe(rules) + "' have no subspace " + quote(name));
    }
    std::copy_if(all.begin(), all.end(), std::inserter(chosen, chosen.end()), named);
  }
  return chosen;
}

void keep_phase(std::set<Subspace>& subspaces, bool moving) {
  std::erase_if(subspaces, [&](const Subspace& one) { return one.moving_phase() != moving; });
}

std::optional<MissingTable> missing_for(const Database& database, const Filter& filter,
                                        const Subspace& subspace) {
  if (filter.distance && filter.distance->metric == Metric::dtw &&
      database.rules().draw_after > 0) {
    refuse("there is no dtw under a no-progress limit; use dtc");
  }
  const std::optional<TableId> id =
      table_lacking(database.store(), database.rules(), filter, subspace);
  if (!id) return std::nullopt;
  return missing_from(database.store(), database.rules(), *id);
}

std::optional<MissingTable> missing_after(const Database& database, const Filter& filter,
                                          const Subspace& subspace) {
  for (const Subspace& next : successors(database.rules(), subspace)) {
    if (std::optional<MissingTable> missing = missing_for(database, filter, next)) return missing;
  }
  return std::nullopt;
}

std::string SubspaceCoverage::note() const {
  return std::to_string(left_out) + " of the " + std::to_string(chosen) +
         " subspaces lack tables, and are left out.";
}

SubspaceCoverage check_coverage(
    Filter& filter, const std::function<std::optional<MissingTable>(const Subspace&)>& missing) {
  std::vector<MissingTable> tables;
  const std::size_t chosen = filter.subspaces.size();
  std::erase_if(filter.subspaces, [&](const Subspace& subspace) {
    const std::optional<MissingTable> table = missing(subspace);
    if (table) tables.push_back(*table);
    return table.has_value();
  });
  if (tables.empty()) return {chosen};
  // The error names the table that is solved last, since making that one makes the others too.
  const MissingTable& last = *std::max_element(
      tables.begin(), tables.end(), [](const MissingTable& a, const MissingTable& b) {
        return total_for(a.id.subspace) < total_for(b.id.subspace);
      });
  if (filter.subspaces.empty()) throw MissingTableError(last);
  SubspaceCoverage coverage = {chosen, tables.size(), std::make_shared<const MissingTable>(last)};
  if (filter.partial) return coverage;
  throw PartialCoverageError(last, coverage);
}

}  // namespace merels

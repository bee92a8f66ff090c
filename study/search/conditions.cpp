#include "study/search/conditions.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "system/error.hpp"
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

std::vector<Condition> filter_conditions(const std::vector<Condition>& more) {
  std::vector<Condition> all = {
      {"subspace", "LIST", "Stones on the board, then in hand, mover first: 5-4,*-3,6-6-1-1"},
      {"phase", "placing|moving", "Only positions with, or without, stones in hand"},
      {"value", "win|draw|loss", "Only this value, for the side to move"},
      {"dtc", "RANGE", "Only these plies to the next capture, such as 7, 5-20 or 100-"},
      {"dtw", "RANGE", "Only these plies to the end"},
      {"reachable", "", "Only positions that play can reach"},
      {"partial", "", "Leave out the subspaces that lack tables, instead of failing"}};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

NamedValues parse_conditions(std::string_view text, const std::vector<Condition>& known) {
  NamedValues conditions;
  for (const std::string_view word : words(text)) {
    const std::size_t sign = word.find('=');
    const std::string name(word.substr(0, sign));
    const auto condition = std::ranges::find(known, name, &Condition::name);
    if (condition == known.end()) refuse("there is no condition " + quote(name));
    const bool has_value = sign != std::string_view::npos;
    if (has_value == condition->syntax.empty()) {
      refuse(name + (has_value ? " takes no value" : " needs = and a value"));
    }
    conditions.add(name, has_value ? std::string(word.substr(sign + 1)) : "");
  }
  return conditions;
}

std::optional<Outcome> read_outcome(const NamedValues& conditions, const std::string& name) {
  const auto choice = conditions.choice(name, {"loss", "draw", "win"});
  return choice ? std::optional(static_cast<Outcome>(*choice)) : std::nullopt;
}

Filter read_filter(const Rules& rules, const NamedValues& conditions) {
  Filter filter = {.subspaces = subspaces_named(
                       rules, conditions.text("subspace").value_or(std::string(every_subspace))),
                   .partial = conditions.has("partial"),
                   .only_reachable = conditions.has("reachable")};
  if (const auto phase = conditions.choice("phase", {"placing", "moving"})) {
    keep_phase(filter.subspaces, phase == 1);
  }
  filter.outcome = read_outcome(conditions, "value");
  if (conditions.has("dtc") && conditions.has("dtw")) refuse("give dtc or dtw, not both");
  if (const auto dtc = conditions.range("dtc"))
    filter.distance = {Metric::dtc, dtc->first, dtc->second};
  if (const auto dtw = conditions.range("dtw"))
    filter.distance = {Metric::dtw, dtw->first, dtw->second};
  return filter;
}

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

}  // namespace merels

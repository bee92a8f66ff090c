#include "tools/analysis/move_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/require.hpp"
#include "game/text.hpp"
#include "tools/analysis/verdict.hpp"

namespace merels {
namespace {

struct MovesOfOneValue {
  Outcome outcome = Outcome::unknown;
  std::string label;  // such as "win in 9 plies"
  std::vector<std::string> moves;
};

using MoveGroups = std::vector<MovesOfOneValue>;

// Adds the moves to the group with the same label, or else as a new group at the end.
void add_moves(MoveGroups& groups, const MovesOfOneValue& added) {
  const auto same = std::ranges::find(groups, added.label, &MovesOfOneValue::label);
  if (same == groups.end()) {
    groups.push_back(added);
  } else {
    same->moves.insert(same->moves.end(), added.moves.begin(), added.moves.end());
  }
}

MoveGroups groups_by_value(const Rules& rules, const Analysis& analysis) {
  MoveGroups groups;
  for (const RankedMove& ranked : analysis.moves) {
    // A capture that ends the game needs no mention, unless a limit is checked against it.
    Value value = ranked.value;
    if (value.dtc == value.dtw && !analysis.limit) value.dtc.reset();
    const std::string label = value_text(analysis.position, value, analysis.limit) +
                              (ranked.ends_game ? " (ends the game)" : "");
    add_moves(groups,
              {ranked.value.outcome, label, {move_name(rules, analysis.position, ranked.move)}});
  }
  return groups;
}

// Keeps the first `kept` groups, and merges the others into one group for each outcome.
MoveGroups merged_after(const MoveGroups& groups, std::size_t kept) {
  MoveGroups merged(groups.begin(), groups.begin() + static_cast<std::ptrdiff_t>(kept));
  for (std::size_t i = kept; i < groups.size(); ++i) {
    const Outcome outcome = groups[i].outcome;
    std::string label = to_string(outcome);
    if (outcome == groups[kept - 1].outcome) {
      if (outcome == Outcome::win) label = "other wins";
      if (outcome == Outcome::loss) label = "other losses";
    }
    add_moves(merged, {outcome, label, groups[i].moves});
  }
  return merged;
}

// A group takes one row if it can. Otherwise its moves are indented below the label.
StyledLines group_rows(const MoveGroups& groups, std::size_t columns) {
  StyledLines rows;
  for (const auto& [outcome, label, moves] : groups) {
    const std::string labels = wrapped(label + ":", columns);
    for (const std::string_view row : words(labels, "\n")) {
      rows.push_back({{std::string(row), outcome_style(outcome)}});
    }
    const std::string names = fmt::format(" {}", fmt::join(moves, " "));
    if (rows.back().front().text.size() + names.size() <= columns) {
      rows.back().push_back({names});
      continue;
    }
    const std::string below = wrapped(names, columns, "  ");
    for (const std::string_view row : words(below, "\n")) rows.push_back({{std::string(row)}});
  }
  return rows;
}

}  // namespace

Style outcome_style(Outcome outcome) {
  if (outcome == Outcome::win) return Style::green;
  if (outcome == Outcome::loss) return Style::red;
  return outcome == Outcome::draw ? Style::yellow : Style::bold;
}

StyledLines move_list(const Rules& rules, const Analysis& analysis, std::size_t columns,
                      std::size_t rows) {
  MERELS_REQUIRE(rows > 2);  // the heading, a move, and the row that names --all
  if (analysis.moves.empty()) return {};
  const MoveGroups groups = groups_by_value(rules, analysis);
  StyledLines list = group_rows(groups, columns);
  if (list.size() + 1 > rows) {
    const std::size_t room = rows - 2;
    for (std::size_t kept = groups.size() - 1; kept > 0 && list.size() > room; --kept) {
      list = group_rows(merged_after(groups, kept), columns);
    }
    const bool cut = list.size() > room;
    if (cut) list.resize(room);
    list.push_back(
        {{cut ? "(--all shows the other moves)" : "(--all shows every distance)", Style::faint}});
  }
  const std::string heading =
      fmt::format("{}, with the value for {}:", counted(analysis.moves.size(), "move", "moves"),
                  colour_name(analysis.position.turn));
  list.insert(list.begin(), StyledLine{{heading}});
  return list;
}

}  // namespace merels

#include "tools/report/probe/move_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/require.hpp"
#include "system/text.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

// A move together with its mirror images.
struct ListedMove {
  std::string names;  // such as "a7 = g7"
  std::string note;   // such as "2 of 14 replies lose (a7 and g7)"
};

struct MovesOfOneValue {
  Outcome outcome = Outcome::unknown;
  std::string label;  // such as "win in 9 plies"
  std::vector<ListedMove> moves;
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

std::string replies_note(const Rules& rules, const Analysis& analysis, std::size_t move) {
  const RankedMove& ranked = analysis.moves[move];
  if (!ranked.pressure || ranked.pressure->replies == 0) return "";
  const int replies = ranked.pressure->replies;
  const std::vector<Move>& losing = analysis.losing_replies[move];
  std::string count =
      fmt::format("{} of {} {}", losing.size(), counted(replies, "reply", "replies"),
                  losing.size() == 1 || replies == 1 ? "loses" : "lose");
  if (losing.empty()) return count;
  return count + " (" + some_moves_text(rules, play(analysis.position, ranked.move), losing) + ")";
}

MoveGroups groups_by_value(const Rules& rules, const Analysis& analysis) {
  const std::vector<std::size_t> firsts = first_mirror_images(rules, analysis);
  std::vector<std::string> names(firsts.size());  // empty for all but the first of each class
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    names[firsts[i]] +=
        (firsts[i] == i ? "" : " = ") + move_name(rules, analysis.position, analysis.moves[i].move);
  }
  MoveGroups groups;
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    if (firsts[i] != i) continue;
    const RankedMove& ranked = analysis.moves[i];
    // A capture that ends the game needs no mention, unless a limit is checked against it.
    CheckedValue checked = analysis.checked_move(i);
    if (checked.value.dtc == checked.value.dtw && !analysis.draws) checked.value.dtc.reset();
    const std::string label =
        value_text(analysis.position, checked, analysis.draws.value_or(DrawRules())) +
        (ranked.ends_game ? " (ends the game)" : "");
    add_moves(groups,
              {ranked.value.outcome, label, {{names[i], replies_note(rules, analysis, i)}}});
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

// Removes the last note, and returns whether there was one.
bool drop_last_note(MoveGroups& groups) {
  ListedMove* last = nullptr;
  for (MovesOfOneValue& group : groups) {
    for (ListedMove& move : group.moves) {
      if (!move.note.empty()) last = &move;
    }
  }
  if (last != nullptr) last->note.clear();
  return last != nullptr;
}

// Fills rows of at most `columns` with the moves. A move with a note shares no row with another,
// and mirror images stay on one row, which is wrapped later if it is too long. Where there are
// mirror images, commas part the different moves.
std::vector<std::string> filled_rows(const std::vector<ListedMove>& moves, std::size_t columns) {
  const bool commas = std::any_of(moves.begin(), moves.end(), [](const ListedMove& move) {
    return move.names.find('=') != std::string::npos;
  });
  std::vector<std::string> rows;
  const auto add = [&](const std::string& text, bool may_share_row) {
    if (may_share_row && rows.back().size() + 1 + text.size() <= columns) {
      rows.back() += " " + text;
    } else {
      rows.push_back(text);
    }
  };
  bool row_is_open = false;
  for (const ListedMove& move : moves) {
    std::string text = move.names;
    if (!move.note.empty()) {
      text += ":";
    } else if (commas && &move != &moves.back()) {
      text += ",";
    }
    add(text, row_is_open && move.note.empty());
    if (!move.note.empty()) add(move.note, true);
    row_is_open = move.note.empty();
  }
  return rows;
}

// A group takes one row if it can. Otherwise its moves are indented below the label.
StyledLines group_rows(const MoveGroups& groups, std::size_t columns) {
  const std::string indent = "  ";
  StyledLines rows;
  for (const auto& [outcome, label, moves] : groups) {
    const std::string labels = wrapped(label + ":", columns);
    for (const std::string_view row : words(labels, "\n")) {
      rows.push_back({{std::string(row), outcome_style(outcome)}});
    }
    const std::vector<std::string> filled = filled_rows(moves, columns - indent.size());
    if (filled.size() == 1 && rows.back().front().text.size() + 1 + filled[0].size() <= columns) {
      rows.back().push_back({" " + filled[0]});
      continue;
    }
    for (const std::string& text : filled) {
      const std::string below = wrapped(text, columns, indent);
      for (const std::string_view row : words(below, "\n")) rows.push_back({{std::string(row)}});
    }
  }
  return rows;
}

// Gives up the notes, then the distances and then the moves, each from the last one back, until the
// list fits. Its last row says what --all would add.
StyledLines shortened_rows(MoveGroups groups, std::size_t columns, std::size_t rows) {
  const std::size_t room = rows - 1;
  StyledLines list = group_rows(groups, columns);
  std::string left_out = "all the replies";
  while (list.size() > room && drop_last_note(groups)) list = group_rows(groups, columns);
  for (std::size_t kept = groups.size() - 1; kept > 0 && list.size() > room; --kept) {
    list = group_rows(merged_after(groups, kept), columns);
    left_out = "every distance";
  }
  if (list.size() > room) {
    list.resize(room);
    left_out = "the other moves";
  }
  list.push_back({{"(--all shows " + left_out + ")", Style::faint}});
  return list;
}

StyledLines heading_rows(const Analysis& analysis, const MoveGroups& groups) {
  StyledLines rows = {
      {{fmt::format("{}, with the value for {}:", counted(analysis.moves.size(), "move", "moves"),
                    colour_name(analysis.position.turn))}}};
  std::size_t different = 0;
  for (const MovesOfOneValue& group : groups) different += group.moves.size();
  if (different < analysis.moves.size()) {
    rows.push_back(
        {{fmt::format("{} different (= joins mirror images)", different), Style::faint}});
  }
  return rows;
}

}  // namespace

StyledLines move_list(const Rules& rules, const Analysis& analysis, std::size_t columns,
                      std::size_t rows) {
  MERELS_REQUIRE(rows > 3);  // two for the heading, a move, and the row that names --all
  if (analysis.moves.empty()) return {};
  const MoveGroups groups = groups_by_value(rules, analysis);
  const StyledLines heading = heading_rows(analysis, groups);
  const std::size_t room = rows - heading.size();
  StyledLines list = group_rows(groups, columns);
  if (list.size() > room) list = shortened_rows(groups, columns, room);
  list.insert(list.begin(), heading.begin(), heading.end());
  return list;
}

}  // namespace merels

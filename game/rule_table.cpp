#include "game/rule_table.hpp"

#include <algorithm>
#include <type_traits>

#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using SwitchKind = RuleSwitch::Kind;

template <auto member>
constexpr RuleField field = {
    [](const Rules& rules) { return static_cast<int>(rules.*member); },
    [](Rules& rules, int code) {
      rules.*member = static_cast<std::remove_reference_t<decltype(rules.*member)>>(code);
    }};

// White's stones are the low byte of the code, and Black's the high one.
constexpr RuleField stones_field = {
    [](const Rules& rules) { return rules.stones[white] + 256 * rules.stones[black]; },
    [](Rules& rules, int code) {
      rules.stones = {code % 256, code / 256};
    }};

std::vector<RuleChoice> board_choices() {
  std::vector<RuleChoice> choices;
  choices.reserve(named_boards.size());
  for (const NamedBoard& board : named_boards) {
    choices.push_back({std::string(board.name), static_cast<int>(choices.size())});
  }
  return choices;
}

std::string board_names() {
  std::string names;
  for (const NamedBoard& board : named_boards)
    names.append(names.empty() ? "" : ", ") += board.name;
  return names;
}

}  // namespace

const std::vector<RuleSwitch>& rule_switches() {
  // A choice is its word, its code, and its value in Sanmill.
  static const std::vector<RuleChoice> yes_or_no = {{"yes", 1, 1}, {"no", 0, 0}};
  // It is never destroyed, since a solve may still be running when the process ends.
  static const auto& switches = *new std::vector<RuleSwitch>{
      {.name = "board",
       .help = "One of " + board_names(),
       .field = field<&Rules::board_id>,
       .place = 10,
       .choices = board_choices()},
      {.name = "stones",
       .help = "Stones for each side, 3 to 12, on the same board",
       .field = stones_field,
       .place = 0,
       .kind = SwitchKind::stones,
       .sanmill_option = "PiecesCount"},
      {.name = "flying",
       .help = "A side with three stones may move to any empty point",
       .field = field<&Rules::flying>,
       .place = 2,
       .choices = {{"yes", 1}, {"no", 0, 0}, {"empty-hand", 2, 1}},
       .sanmill_option = "MayFly"},
      {.name = "capture",
       .help = "Whether closing a mill must take a stone",
       .field = field<&Rules::capture_optional>,
       .place = 11,
       .choices = {{"must", 0}, {"may", 1}}},
      {.name = "double-mill",
       .help = "Stones taken by a move that closes two mills",
       .field = field<&Rules::double_mill_takes_two>,
       .place = 3,
       .choices = {{"one", 0, 0}, {"two", 1, 1}},
       .sanmill_option = "MayRemoveMultiple"},
      {.name = "mill-stones",
       .help = "When a stone in a mill may be taken",
       .field = field<&Rules::mill_stones>,
       .place = 4,
       .choices = {{"last", 0, 0}, {"never", 1, 0}, {"always", 2, 1}},
       .sanmill_option = "MayRemoveFromMillsAlways"},
      {.name = "diagonals",
       .help = "Lines join the corners of the rings",
       .field = field<&Rules::diagonals>,
       .place = 5,
       .choices = yes_or_no,
       .sanmill_option = "HasDiagonalLines"},
      {.name = "move-while-placing",
       .help = "Stones may slide before all are placed",
       .field = field<&Rules::move_while_placing>,
       .place = 6,
       .choices = yes_or_no,
       .sanmill_option = "MayMoveInPlacingPhase"},
      {.name = "full-board",
       .help = "The result for the mover when the board is full",
       .field = field<&Rules::full_board_draws>,
       .place = 7,
       .choices = {{"loss", 0, 0}, {"draw", 1, 4}},
       .sanmill_option = "BoardFullAction"},
      {.name = "draw-after",
       .help = "This many plies without a capture or placement draw",
       .field = field<&Rules::draw_after>,
       .place = 8,
       .kind = SwitchKind::plies},
      {.name = "ending-draw-after",
       .help = "The same, but only where a side has three stones",
       .field = field<&Rules::ending_draw_after>,
       .place = 12,
       .kind = SwitchKind::plies},
  };
  return switches;
}

std::string RuleSwitch::syntax() const {
  if (kind == Kind::plies) return "PLIES";
  if (kind == Kind::stones) return "N|WHITE,BLACK";
  // More choices would not fit a narrow terminal, so the help lists them.
  constexpr std::size_t most_listed = 3;
  if (choices.size() > most_listed) return "NAME";
  std::string all;
  for (const RuleChoice& choice : choices) all += (all.empty() ? "" : "|") + choice.word;
  return all;
}

std::string RuleSwitch::text(const Rules& rules) const {
  if (kind == Kind::plies) return std::to_string(field.get(rules));
  if (kind == Kind::choice) {
    return std::ranges::find(choices, field.get(rules), &RuleChoice::code)->word;
  }
  const auto [whites, blacks] = rules.stones;
  return std::to_string(whites) + (whites == blacks ? "" : "," + std::to_string(blacks));
}

void RuleSwitch::set(Rules& rules, std::string_view value) const {
  const auto refuse_value = [&](const std::string& expected) {
    refuse("--" + name + " takes " + expected + ", not " + quote(value));
  };
  if (kind == Kind::plies) {
    const int plies = parse_integer(value).value_or(0);
    if (plies < 1 || plies > longest_draw_limit) {
      refuse_value("a number from 1 to " + std::to_string(longest_draw_limit));
    }
    field.set(rules, plies);
  } else if (kind == Kind::stones) {
    const std::size_t comma = value.find(',');
    const std::optional<int> whites = parse_integer(value.substr(0, comma));
    const std::optional<int> blacks =
        comma == std::string_view::npos ? whites : parse_integer(value.substr(comma + 1));
    if (!whites || !blacks) refuse_value("N or WHITE,BLACK");
    rules.stones = {*whites, *blacks};  // Their range is left to check_rules().
  } else {
    std::string expected;
    for (const RuleChoice& choice : choices) {
      if (choice.word == lower_case(value)) return field.set(rules, choice.code);
      if (!expected.empty()) expected += &choice == &choices.back() ? " or " : ", ";
      expected += choice.word;
    }
    refuse_value(expected);
  }
}

PackedRules packed(const Rules& rules) {
  PackedRules bytes = {};
  for (const RuleSwitch& rule : rule_switches()) {
    const int code = rule.field.get(rules);
    bytes.at(rule.place) = code % 256;
    if (rule.kind != SwitchKind::choice) bytes.at(rule.place + 1) = code / 256;
  }
  return bytes;
}

std::optional<Rules> unpacked(const PackedRules& bytes) {
  Rules rules;
  for (const RuleSwitch& rule : rule_switches()) {
    const int code = bytes.at(rule.place);
    if (rule.kind != SwitchKind::choice) {
      rule.field.set(rules, code + 256 * bytes.at(rule.place + 1));
    } else if (std::ranges::count(rule.choices, code, &RuleChoice::code) > 0) {
      rule.field.set(rules, code);
    }
  }
  // Whatever is not known has been left out above, and so makes a difference here.
  return packed(rules) == bytes ? std::optional(rules) : std::nullopt;
}

}  // namespace merels

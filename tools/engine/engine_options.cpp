#include "tools/engine/engine_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "study/review/sanmill_rules.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// GBGP's clients draw a game after this many plies without progress, and have no option for it.
constexpr int gbgp_draw_limit = 100;

std::string option_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase(key, ' ');
  return key == "piececount" ? "piecescount" : key;
}

std::optional<int> parse_flag(std::string_view value) {
  const std::string word = lower_case(value);
  if (word == "true" || word == "1" || word == "on" || word == "yes") return 1;
  if (word == "false" || word == "0" || word == "off" || word == "no") return 0;
  return std::nullopt;
}

// Leaves the option as it is if the value is out of range, and then returns the error.
template <class Number>
std::string set_number(Number& option, std::string_view value, int least, int most) {
  const std::optional<int> number = parse_integer(value);
  if (!number || *number < least || *number > most) {
    return fmt::format("error: the option takes {} to {}, not {}", least, most, quote(value));
  }
  option = *number;
  return "";
}

// Sanmill's values are 0 if White loses, 1 to 3 to make room by removing stones, and 4 for a draw.
std::vector<int> full_board_actions(const Rules& rules) {
  if (rules.stones[white] + rules.stones[black] < point_count) return {0, 1, 2, 3, 4};
  if (rules.full_board_draws) return {4};
  // Here the mover loses, which is always White unless stones may move before all are placed.
  if (rules.move_while_placing) return {};
  return {0};
}

// The game of twelve stones that GBGP's clients play has diagonals, and a full board loses.
std::vector<int> twelve_mens_values(const Rules& rules) {
  if (rules.stones != std::array{most_stones, most_stones}) return {0};
  if (rules.diagonals && !rules.full_board_draws) return {1};
  return {};
}

}  // namespace

EngineOptions::EngineOptions(const Rules& rules, const Opponent& player)
    : game_(rules), default_player_(player), player_(player) {
  const auto flag = [](const char* name, bool value) -> Rule {
    return {name, true, {value ? 1 : 0}, Protocol::uci};
  };
  // With unequal hands, no count that a client can set is right.
  const bool equal = rules.stones[white] == rules.stones[black];
  rules_ = {
      {"PiecesCount", false, std::vector(equal ? 1 : 0, rules.stones[white]), Protocol::uci},
      flag("HasDiagonalLines", rules.diagonals),
      flag("MayFly", rules.flying),
      {"FlyPieceCount", false, {fewest_stones}, Protocol::uci},
      {"PiecesAtLeastCount", false, {fewest_stones}, Protocol::uci},
      flag("MayMoveInPlacingPhase", rules.move_while_placing),
      flag("MayRemoveMultiple", rules.double_mill_takes_two),
      flag("MayRemoveFromMillsAlways", rules.mill_stones == MillStones::always),
      {"BoardFullAction", false, full_board_actions(rules), Protocol::uci},
      {"TwelveMensMorris", true, twelve_mens_values(rules), Protocol::gbgp},
  };
  for (const char* name : unsupported_sanmill_flags) rules_.push_back({name, true, {0}});
  for (const char* name : unsupported_sanmill_actions) rules_.push_back({name, false, {0}});
}

std::string EngineOptions::declarations(Protocol protocol) const {
  std::string lines;
  const auto check = [&](std::string_view name, bool value) {
    lines += fmt::format("option name {} type check default {}\n", name, value);
  };
  const auto spin = [&](std::string_view name, int value, int least, int most) {
    lines += fmt::format("option name {} type spin default {} min {} max {}\n", name, value, least,
                         most);
  };
  for (const auto& [name, is_flag, served, declared] : rules_) {
    if (declared != protocol || served.empty()) continue;
    if (is_flag) {
      check(name, served.front() == 1);
    } else {
      spin(name, served.front(), served.front(), served.back());
    }
  }
  spin("Level", default_player_.level, weakest_level, perfect_level);
  spin("Seed", static_cast<int>(default_player_.seed), 0, highest_engine_seed);
  if (protocol == Protocol::gbgp) return lines;
  const DrawRules defaults = EngineOptions(game_, default_player_).draw_rules(protocol);
  spin("NMoveRule", defaults.limit, 0, longest_draw_limit);
  spin("EndgameNMoveRule", defaults.endgame_limit, 0, longest_draw_limit);
  check("ThreefoldRepetitionRule", defaults.repetition != Repetition::off);
  return lines;
}

std::string EngineOptions::set(std::string_view name, std::string_view value) {
  const std::string key = option_key(name);
  if (key == "level") return set_number(player_.level, value, weakest_level, perfect_level);
  if (key == "seed") return set_number(player_.seed, value, 0, highest_engine_seed);
  if (key == "nmoverule") return set_number(limit_, value, 0, longest_draw_limit);
  if (key == "endgamenmoverule") return set_number(endgame_limit_, value, 0, longest_draw_limit);
  if (key == "threefoldrepetitionrule") {
    const std::optional<int> on = parse_flag(value);
    if (!on) return "error: the option takes true or false, not " + quote(value);
    repetition_draws_ = on == 1;
    return "";
  }
  for (const Rule& rule : rules_) {
    if (option_key(rule.name) == key) return set_rule(rule, value);
  }
  return "the option " + quote(name) + " has no effect here";
}

std::string EngineOptions::set_rule(const Rule& rule, std::string_view value) {
  const std::optional<int> setting = rule.is_flag ? parse_flag(value) : parse_integer(value);
  if (std::find(rule.served.begin(), rule.served.end(), setting) != rule.served.end()) {
    conflicts_.erase(rule.name);
    return "";
  }
  conflicts_[rule.name] = fmt::format("{} {} is unsupported: the database has the rules '{}'",
                                      rule.name, quote(value), describe(game_));
  return "error: " + conflicts_[rule.name];
}

std::string EngineOptions::conflict() const {
  return conflicts_.empty() ? "" : conflicts_.begin()->second;
}

DrawRules EngineOptions::draw_rules(Protocol protocol) const {
  const bool uci = protocol == Protocol::uci;
  const Repetition counting = uci ? Repetition::after_quiet_moves : Repetition::every_position;
  return {.limit = limit_.value_or(uci ? game_.draw_after : gbgp_draw_limit),
          .endgame_limit = endgame_limit_.value_or(0),
          .repetition = repetition_draws_.value_or(!uci) ? counting : Repetition::off,
          .limit_beats_blockade = uci && (limit_ || endgame_limit_)};
}

std::vector<std::string> differences_from_sanmill(const Rules& rules) {
  std::vector<std::string> differences;
  if (rules.flying && rules.move_while_placing) {
    differences.emplace_back(
        "Sanmill flies only with an empty hand, and so will this engine, but the database's values "
        "let three stones fly with some in hand");
  }
  if (rules.mill_stones == MillStones::never) {
    differences.emplace_back(
        "Sanmill takes from a mill when there is no other stone, but this database never does");
  }
  return differences;
}

}  // namespace merels

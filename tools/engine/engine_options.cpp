#include "tools/engine/engine_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "system/text.hpp"

namespace merels {
namespace {

// GBGP's clients draw a game after this many plies without progress, and have no option for it.
constexpr int gbgp_draw_limit = 100;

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

constexpr const char* twelve_mens = "TwelveMensMorris";  // the one rule that GBGP has an option for

// The game of twelve stones that GBGP's clients play has diagonals, and a full board loses.
std::vector<int> twelve_mens_values(const Rules& rules) {
  if (rules.stones != std::array{most_stones, most_stones}) return {0};
  if (rules.diagonals && !rules.full_board_draws) return {1};
  return {};
}

}  // namespace

EngineOptions::EngineOptions(const Rules& rules, const Opponent& player)
    : game_(rules), default_player_(player), player_(player), rules_(sanmill_options(rules)) {
  rules_[sanmill_key(twelve_mens)] = {twelve_mens, true, twelve_mens_values(rules), true};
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
  for (const auto& [key, rule] : rules_) {
    const Protocol its_protocol = rule.name == twelve_mens ? Protocol::gbgp : Protocol::uci;
    if (!rule.declared || its_protocol != protocol || rule.values.empty()) continue;
    if (rule.is_flag) {
      check(rule.name, rule.values.front() == 1);
    } else {
      spin(rule.name, rule.values.front(), rule.values.front(), rule.values.back());
    }
  }
  spin("Level", default_player_.level, weakest_level, perfect_level);
  spin("Seed", static_cast<int>(default_player_.seed), 0, highest_engine_seed);
  if (protocol == Protocol::gbgp) return lines;
  spin("NMoveRule", game_.draw_after, 0, longest_draw_limit);
  spin("EndgameNMoveRule", game_.ending_draw_after, 0, longest_draw_limit);
  check("ThreefoldRepetitionRule", false);
  return lines;
}

std::string EngineOptions::set(std::string_view name, std::string_view value) {
  const std::string key = sanmill_key(name);
  if (key == "level") return set_number(player_.level, value, weakest_level, perfect_level);
  if (key == "seed") return set_number(player_.seed, value, 0, highest_engine_seed);
  if (key == "nmoverule") return set_number(limit_, value, 0, longest_draw_limit);
  if (key == "endgamenmoverule") return set_number(endgame_limit_, value, 0, longest_draw_limit);
  if (key == "threefoldrepetitionrule") {
    const int on = sanmill_value(value).value_or(-1);
    if (on != 0 && on != 1) return "error: the option takes true or false, not " + quote(value);
    repetition_draws_ = on == 1;
    return "";
  }
  if (rules_.contains(key)) return set_rule(rules_.at(key), value);
  return "the option " + quote(name) + " has no effect here";
}

std::string EngineOptions::set_rule(const SanmillOption& rule, std::string_view value) {
  if (std::ranges::count(rule.values, sanmill_value(value)) > 0) {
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
          .endgame_limit = endgame_limit_.value_or(uci ? game_.ending_draw_after : 0),
          .repetition = repetition_draws_.value_or(!uci) ? counting : Repetition::off,
          .limit_beats_blockade = uci && (limit_ || endgame_limit_)};
}

}  // namespace merels

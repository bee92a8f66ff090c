#include "game/rules.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "game/rule_table.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The switches that turn `base` into `rules`, each as in " --stones 5".
std::vector<std::string> differences(const Rules& base, const Rules& rules) {
  std::vector<std::string> list;
  for (const RuleSwitch& rule : rule_switches()) {
    const std::string value = rule.text(rules);
    if (value != rule.text(base)) list.push_back(" --" + rule.name + " " + value);
  }
  return list;
}

// The end of a message, as in ", on which the usual rules are five-mens or six-mens".
std::string games_on(BoardId board) {
  std::string names;
  for (const RuleSet& set : rule_sets) {
    if (set.rules.board_id == board) names.append(names.empty() ? "" : " or ").append(set.name);
  }
  return names.empty() ? "" : ", on which the usual rules are " + names;
}

Rules named_rules(std::string_view name) {
  std::string known;
  for (const RuleSet& set : rule_sets) {
    if (set.name == lower_case(name)) return set.rules;
    known += (known.empty() ? "" : ", ") + std::string(set.name);
  }
  refuse("unknown rules " + quote(name) + "; choose from " + known);
}

std::string described_from(std::span<const RuleSet> sets, const Rules& rules) {
  // The nearest set needs the fewest switches. A change of the stones counts as half a switch, so
  // that "lasker --stones 4" is preferred to a description that changes another rule. A name that
  // gives the number of stones is not used for another number, nor one that gives a board for
  // another board.
  const auto distance = [&](const RuleSet& set) -> std::size_t {
    if (set.name.ends_with("-mens") && set.rules.stones != rules.stones) return SIZE_MAX;
    if (set.rules.board_id != standard_board_id && set.rules.board_id != rules.board_id)
      return SIZE_MAX;
    return 2 * differences(set.rules, rules).size() - (set.rules.stones != rules.stones ? 1 : 0);
  };
  const RuleSet& nearest = *std::min_element(
      sets.begin(), sets.end(),
      [&](const RuleSet& a, const RuleSet& b) { return distance(a) < distance(b); });
  std::string text(nearest.name);
  for (const std::string& option : differences(nearest.rules, rules)) text += option;
  return text;
}

}  // namespace

bool Rules::hands_possible(std::array<int, 2> hands, Colour turn) const {
  const Colour other = opponent(turn);
  if (hands[turn] < 0 || hands[turn] > stones[turn]) return false;
  if (hands[other] < 0 || hands[other] > stones[other]) return false;
  if (move_while_placing) return true;

  // The other side has played as many plies as the mover, or one more. An empty hand only shows the
  // fewest plies that the mover has played.
  const int most = std::max(0, stones[other] - (stones[turn] - hands[turn]));
  return hands[other] <= most && (hands[turn] == 0 || hands[other] >= most - 1);
}

Rules parse_unchecked_rules(std::string_view text, Rules base) {
  const std::vector<std::string_view> list = words(text, " \t\r\n=");
  const std::string_view first = list.empty() ? "" : list.front();
  const bool has_name = !first.starts_with("--");
  Rules rules = has_name ? named_rules(first) : base;
  for (std::size_t at = has_name ? 1 : 0; at < list.size(); at += 2) {
    const auto rule = std::ranges::find_if(
        rule_switches(), [&](const RuleSwitch& known) { return "--" + known.name == list[at]; });
    if (rule == rule_switches().end()) refuse(quote(list[at]) + " is not a rule switch");
    rule->set(rules, at + 1 < list.size() ? list[at + 1] : "");
  }
  return rules;
}

Rules parse_rules(std::string_view text, Rules base) {
  const Rules rules = parse_unchecked_rules(text, base);
  check_rules(rules);
  return rules;
}

Rules plainest(Rules rules) {
  if (!rules.board_can_fill()) rules.full_board_draws = false;
  if (!rules.move_while_placing && rules.has_flying()) rules.flying = Flying::yes;
  if (rules.limit_for(fewest_stones) == rules.draw_after) rules.ending_draw_after = 0;
  return rules;
}

void check_rules(const Rules& rules) {
  for (const int stones : rules.stones) {
    if (stones < fewest_stones || stones > most_stones) {
      throw Error(Fault::bad_input, "a side needs 3 to 12 stones, not " + std::to_string(stones));
    }
  }
  for (const int limit : {rules.draw_after, rules.ending_draw_after}) {
    if (limit < 0 || limit > longest_draw_limit) {
      refuse("the no-progress limit must be 1 to 65535 plies, not " + std::to_string(limit));
    }
  }
  const std::string board = quote(named_boards.at(rules.board_id).name);
  if (rules.diagonals && rules.board_id != standard_board_id) {
    refuse("--diagonals yes goes only with the board 'nine', and not with " + board);
  }
  const int stones = rules.stones[white] + rules.stones[black];
  if (stones > rules.board().point_count()) {
    refuse(std::to_string(stones) + " stones do not fit on the " +
           std::to_string(rules.board().point_count()) + " points of the board " + board +
           games_on(rules.board_id));
  }
}

std::string describe(const Rules& rules) { return described_from(rule_sets, rules); }

std::string lasting_name(const Rules& rules) {
  constexpr std::size_t sets_of_first_release = 5;
  return described_from(std::span(rule_sets).first(sets_of_first_release), rules);
}

}  // namespace merels

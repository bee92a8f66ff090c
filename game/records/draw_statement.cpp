#include "game/records/draw_statement.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

#include "game/records/prose.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool starts_with_any(std::string_view text, Spellings fronts) {
  return std::ranges::any_of(fronts, [&](auto front) { return text.starts_with(front); });
}

// The text on each side of a key. "Club, 50-move rule" has "club50" before "moverule".
struct Around {
  std::string_view before;
  std::string_view after;

  [[nodiscard]] std::string_view unit() const {
    return after.substr(std::min(after.find_first_not_of(decimal_digits), after.size()));
  }
  [[nodiscard]] std::optional<int> number_after() const {
    return parse_integer(after.substr(0, after.size() - unit().size()));
  }
  [[nodiscard]] std::optional<int> number_before() const {
    if (before.ends_with("fifty")) return 50;
    return parse_integer(before.substr(before.find_last_not_of(decimal_digits) + 1));
  }
};

std::optional<Around> around(std::string_view letters, Spellings keys) {
  for (const std::string_view key : keys) {
    const std::size_t at = letters.find(key);
    if (at == std::string_view::npos) continue;
    return Around{letters.substr(0, at), letters.substr(at + key.size())};
  }
  return std::nullopt;
}

void read_sanmill_limits(std::string_view letters, DrawStatement& statement) {
  while (const std::optional<Around> key = around(letters, {"nmoverule"})) {
    const std::optional<int> plies = key->number_after();
    if (plies)
      (key->before.ends_with("endgame") ? statement.endgame_limit : statement.limit) = plies;
    statement.from_sanmill = statement.from_sanmill || plies;
    letters = key->after;
  }
}

void read_other_limits(std::string_view letters, DrawStatement& statement) {
  if (const auto key = around(letters, {"noprogresslimit", "noprogressrule", "plylimit"})) {
    (key->unit().starts_with("move") ? statement.moves : statement.limit) = key->number_after();
  } else if (const auto vague = around(letters, {"movelimit", "drawrules", "drawrule"})) {
    const bool plies = starts_with_any(vague->unit(), {"pl", "half"});
    (plies ? statement.limit : statement.moves) = vague->number_after();
  }
  if (statement.limit || statement.moves) return;
  if (const auto key = around(letters, {"plyrule", "plylimit"}))
    statement.limit = key->number_before();
  if (const auto key = around(letters, {"moverule", "movesrule", "movelimit"})) {
    statement.moves = key->number_before();
  }
}

}  // namespace

DrawStatement draw_statement(const Tag& tag) {
  const std::string name = letters_of(tag.name);
  const std::string letters = name + letters_of(tag.value);
  DrawStatement statement;
  read_sanmill_limits(letters, statement);
  if (!statement.from_sanmill) read_other_limits(letters, statement);
  if (const auto key = around(letters, {"threefoldrepetitionrule", "threefoldrepetition"})) {
    const bool off = key->before.ends_with("no") || key->before.ends_with("without") ||
                     starts_with_any(key->after, {"false", "off", "no", "0"});
    statement.repetition = !off;
    statement.from_sanmill = statement.from_sanmill || name == "threefoldrepetitionrule";
  }
  const bool sanmill_limit = name == "nmoverule" || name == "endgamenmoverule";
  statement.unknown = (sanmill_limit && (!statement.from_sanmill || tag.value.starts_with('-'))) ||
                      std::max(statement.limit, statement.endgame_limit) > longest_draw_limit;
  return statement;
}

}  // namespace merels

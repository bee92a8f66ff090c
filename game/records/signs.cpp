#include "game/records/signs.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

bool take_dash(std::string_view& text) {
  return take_any(text, "-") || take_any(text, long_dashes);
}

// Takes one side's score, and returns it in half points. It is negative if there is none.
int take_half_points(std::string_view& text) {
  if (take_any(text, "1/2|½|0.5|0,5")) return 1;
  if (take_any(text, "1.0|1")) return 2;
  return take_any(text, "0.0|0") ? 0 : -1;
}

}  // namespace

Sign score_at(std::string_view text) {
  if (text.substr(0, 1).find_first_of("*01½") != 0) return {};  // The usual case, and quick.
  std::string_view rest = text;
  const bool bold = take_any(rest, "**");
  const int whites = take_half_points(rest);
  if (whites < 0) return {};
  constexpr std::string_view spaces = "  | |\u00A0|\u2009|\u202F";
  take_any(rest, spaces);
  if (!take_dash(rest) && !take_any(rest, ":|：")) return {};
  take_any(rest, spaces);
  if (whites + take_half_points(rest) != 2) return {};
  if (bold) take_any(rest, "**");
  take_any(rest, ".");
  if (!rest.empty() && std::isalnum(static_cast<unsigned char>(rest.front())) != 0) return {};
  constexpr std::array results = {"0-1", "1/2-1/2", "1-0"};
  return {text.size() - rest.size(), results.at(whites)};
}

Sign mark_at(std::string_view text) {
  if (text.starts_with('!') || text.starts_with('?')) return {1, text.substr(0, 1)};
  if (text.empty() || (text[0] & 0x80) == 0) return {};
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const auto& [written, plain] : {Pair{"！", "!"}, Pair{"？", "?"}, Pair{"‼", "!!"},
                                       Pair{"⁇", "??"}, Pair{"⁉", "!?"}, Pair{"⁈", "?!"}}) {
    if (text.starts_with(written)) return {written.size(), plain};
  }
  return {};
}

Sign evaluation_at(std::string_view text) {
  if (text.empty() || std::isalnum(static_cast<unsigned char>(text.front())) != 0) return {};
  std::string_view rest = text;
  const bool begins_with_dash = take_dash(rest);
  if (!begins_with_dash && !take_any(rest, "+|=|±|∓|⩲|⩱|∞|□")) return {};
  const std::string_view after_first = rest;
  take_any(rest, "/");
  const bool pair =
      begins_with_dash ? take_any(rest, "+") : take_dash(rest) || take_any(rest, "+|=|∞");
  if (!pair && begins_with_dash) return {};
  if (!pair) rest = after_first;
  // A longer row of such signs is a ruled line.
  if (rest.substr(0, 1).find_first_of("+=") == 0) return {};
  const std::size_t size = text.size() - rest.size();
  return {size, text.substr(0, size)};
}

std::string plain_result(std::string_view text) {
  text = trimmed(text);
  if (text == "*") return "*";
  if (text == "1/2" || text == "½") return "1/2-1/2";
  const Sign score = score_at(text);
  return std::string(score.size == text.size() ? score.plain : "");
}

}  // namespace merels

#include "game/records/header_line.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "game/records/prose.hpp"
#include "game/records/rule_phrases.hpp"
#include "game/records/scanner.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Removes Markdown's stars and the punctuation between two fields.
std::string header_value(std::string_view text) {
  constexpr std::string_view around = " \t\r*,;|-/\"";
  const std::size_t begin = text.find_first_not_of(around);
  if (begin == std::string_view::npos) return "";
  return std::string(text.substr(begin, text.find_last_not_of(around) + 1 - begin));
}

// Where the next colon or equals sign begins and ends.
std::pair<std::size_t, std::size_t> header_separator(std::string_view text, std::size_t from) {
  constexpr std::string_view wide = "：";
  const std::size_t plain_at = text.find_first_of(":=", from);
  const std::size_t wide_at = text.find(wide, from);
  return wide_at < plain_at ? std::pair(wide_at, wide_at + wide.size())
                            : std::pair(plain_at, plain_at + 1);
}

}  // namespace

std::string english_tag_name(std::string_view name) {
  constexpr std::array<std::pair<const char*, std::string_view>, 4> names = {
      {{"White",
        " white whiteplayer weiss weis blancs blanc blancas bianco brancas wit 白方 Белые "},
       {"Black",
        " black blackplayer schwarz noirs noir negras nero pretas zwart 黑方 Чёрные Черные "},
       {"Result", " result ergebnis resultat resultado risultato uitslag 结果 Результат "},
       {"Site", " site "}}};
  const std::string word = " " + plain_letters(name) + " ";
  for (const auto& [english, others] : names) {
    if (others.find(word) != std::string_view::npos) return english;
  }
  return "";
}

std::vector<Tag> header_tags(std::string_view line, int line_number) {
  constexpr std::size_t longest_header = 300;  // an estimate
  std::vector<Tag> tags;
  if (line.size() > longest_header) return tags;
  std::size_t value_begin = 0;
  for (auto at = header_separator(line, 0); at.first != std::string_view::npos;
       at = header_separator(line, at.second)) {
    const std::string_view before = line.substr(value_begin, at.first - value_begin);
    // The first name is all that stands before it, and a later one is the last word.
    const std::size_t last_word = before.find_last_of(" \t,;", before.find_last_not_of(' ')) + 1;
    const std::size_t name_begin = tags.empty() ? 0 : last_word;
    const std::string name = english_tag_name(before.substr(name_begin));
    if (name.empty() && tags.empty()) break;
    if (name.empty()) continue;
    if (!tags.empty()) tags.back().value = header_value(before.substr(0, name_begin));
    tags.push_back({name, header_value(line.substr(at.second)), line_number});
    value_begin = at.second;
  }
  // "White: d6" is a move.
  const auto is_move = [](const Tag& tag) {
    return tag.name != "Result" && shaped_like_move(Scanner(tag.value).next().text);
  };
  if (std::ranges::any_of(tags, is_move)) tags.clear();
  return tags;
}

bool names_player(const std::vector<Tag>& tags) {
  return std::ranges::any_of(
      tags, [](const Tag& tag) { return tag.name == "White" || tag.name == "Black"; });
}

}  // namespace merels

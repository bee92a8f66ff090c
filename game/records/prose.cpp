#include "game/records/prose.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/rule_phrases.hpp"
#include "game/records/scanner.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// A line is classified by this many of its first bytes, since one line may hold thousands of
// games. The size is an estimate.
constexpr std::size_t judged_bytes = 1000;

std::string_view front_of_line(std::string_view text) {
  text = text.substr(0, judged_bytes);
  return text.substr(0, text.find('\n'));
}

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Counts the words of a line, without those in comments and variations.
struct WordCounts {
  int named = 0;    // moves such as "d6"
  int numeric = 0;  // moves such as "5", which may also be numbers in a title
  int other = 0;
  bool numbered = false;    // whether a move number stands before the first word
  bool move_first = false;  // whether the first word is shaped like a move
  bool has_result = false;
  std::size_t first_move = 0;  // where "1." stands after other words; 0 if it does not

  // A line is moves if enough of its words look like moves. Fewer are needed when it begins with a
  // move or a move number, and bare numbers count for less than the names of points.
  [[nodiscard]] bool are_moves() const {
    if (other == 0) return true;
    if (numbered) return move_first || has_result || named >= other || named + numeric > other;
    if (!move_first) return named > other;
    return named >= other || named + numeric > 2 * other;
  }
};

void count_word(const Token& token, WordCounts& counts) {
  const bool first = counts.named + counts.numeric + counts.other == 0;
  if (first && token.number) counts.numbered = true;
  if (counts.other > 0 && token.number == 1 && counts.first_move == 0) {
    counts.first_move = token.begin;
  }
  if (token.text.empty()) return;
  if (!shaped_like_move(token.text)) {
    ++counts.other;
    return;
  }
  ++(is_letter(token.text.front()) ? counts.named : counts.numeric);
  if (first) counts.move_first = true;
}

WordCounts count_words(std::string_view line, Doubt doubt = Doubt::none) {
  WordCounts counts;
  Scanner scanner(line);
  int depth = 0;
  for (Token token = scanner.next(); token.kind != Token::Kind::end; token = scanner.next()) {
    if (token.kind == Token::Kind::open) ++depth;
    if (token.kind == Token::Kind::close) --depth;
    if (token.kind == Token::Kind::result) counts.has_result = true;
    if (token.kind != Token::Kind::word || depth > 0) continue;
    count_word(token, counts);
    // The rest of the line cannot change the verdict.
    if (counts.move_first && counts.numbered && doubt == Doubt::none) break;
  }
  return counts;
}

bool is_position(std::string_view word) {
  if (starts_with_any(word, "w:w|w:b|b:w|b:b") || ends_with_any(word, ",malom|,malom2"))
    return true;
  // The other notations have a character for each point, and perhaps slashes between the rings
  // and before the centre.
  const std::string_view board = word.substr(0, word.find_first_not_of("*O@X/WB.EM"));
  const bool has_centre = board.size() == most_points + 3 && has_three_rings(board);
  if (board.size() != ring_point_count && board.size() != ring_point_count + 2 && !has_centre)
    return false;
  return board.find_first_not_of("*.") != std::string_view::npos ||
         word.substr(board.size()).starts_with('|');
}

// "Name: value" is common in titles, so it is a setting only if it looks like a rule.
bool looks_like_rule(std::string_view name, std::string_view value) {
  const std::string key = lower_case(name);
  return is_any(key, "variant|rules") || ends_with_any(key, "count|action|moverule") ||
         is_any(lower_case(value), "true|false");
}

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

std::size_t prose_size(std::string_view text, Doubt doubt) {
  const std::string_view line = front_of_line(text);
  const WordCounts counts = count_words(line, doubt);
  if (counts.first_move > 0) {
    const WordCounts rest = count_words(line.substr(counts.first_move));
    const bool title_first = !count_words(line.substr(0, counts.first_move)).are_moves();
    if (title_first && rest.move_first) return counts.first_move;
  }
  const bool remark = !counts.has_result &&
                      (doubt == Doubt::any_line || (doubt == Doubt::any_word && counts.other > 0));
  const bool moves = !remark && !line.starts_with('#') && counts.are_moves() &&
                     !is_decoration(line) &&
                     !is_position(line.substr(0, line.find_first_of(blanks)));
  return moves ? 0 : std::min(text.find('\n'), text.size());
}

bool shaped_like_move(std::string_view word) {
  const auto shaped_like_point = [](std::string_view point) {
    if (is_letter(point.front())) point.remove_prefix(1);
    return !point.empty() && point.size() <= 3 && std::all_of(point.begin(), point.end(), is_digit);
  };
  if (word.ends_with(declined_capture)) word.remove_suffix(1);
  const std::vector<std::string_view> points = words(word, "-x");
  return (!points.empty() || word == "x") && std::count(word.begin(), word.end(), '-') <= 1 &&
         std::all_of(points.begin(), points.end(), shaped_like_point);
}

int points_named_in(std::string_view line) {
  const auto names_point = [](std::string_view word) { return point_named(word).has_value(); };
  return static_cast<int>(std::ranges::count_if(words(line, " \t\"'|;:,.!?*-/x()"), names_point));
}

bool holds_position(std::string_view line) {
  const auto any_position = [&](std::string_view separators) {
    return std::ranges::any_of(words(front_of_line(line), separators), is_position);
  };
  return any_position(blanks) || any_position(" \t\"'`,;:=([");
}

bool is_fence(std::string_view line) {
  line = trimmed(line);
  if (!starts_with_any(line, "```|~~~")) return false;
  // Only the name of a language may follow.
  return line.find_first_of(".`0123456789", line.find_first_not_of("`~")) == std::string_view::npos;
}

bool is_decoration(std::string_view line) {
  if (is_fence(line)) return true;
  line = trimmed(line);
  return line.size() >= 3 && line.find_first_not_of("-=_*#~+ ") == std::string_view::npos;
}

bool is_title(std::string_view line) {
  // Braces may be those of a JSON object, and are not taken for a comment here.
  if (trimmed(line).starts_with('{')) return false;
  const std::string bare = without_remarks(line);
  if (letters_of(bare).empty() || is_decoration(bare)) return true;
  const auto is_number = [](std::string_view word) { return parse_integer(word).has_value(); };
  constexpr int most_numbers = 3;  // as in "Round 2, board 5, 2024"; a game has more
  return prose_size(bare) == bare.size() && !setting_in(bare, 0) && !holds_position(bare) &&
         points_named_in(bare) == 0 &&
         std::ranges::count_if(words(bare, " \t,;[]"), is_number) <= most_numbers;
}

std::optional<Tag> setting_in(std::string_view line, int line_number) {
  if (is_decoration(line) || line.starts_with('=')) return std::nullopt;
  line = front_of_line(line);
  const bool is_command = take_any(line, "setoption name ");
  std::string_view separator = line.find('=') == std::string_view::npos ? ":" : "=";
  if (is_command) separator = " value ";
  const std::size_t at = line.find(separator);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view name = trimmed(line.substr(0, at));
  const std::string_view value = trimmed(line.substr(at + separator.size()));
  if (separator == ":" && !looks_like_rule(name, value)) return std::nullopt;
  return Tag{std::string(name), std::string(value), line_number};
}

std::string english_tag_name(std::string_view name) {
  const std::string word = plain_letters(name);
  if (is_any(word,
             "white|whiteplayer|weiss|weis|blancs|blanc|blancas|bianco|brancas|wit|白方|Белые"))
    return "White";
  if (is_any(word,
             "black|blackplayer|schwarz|noirs|noir|negras|nero|pretas|zwart|黑方|Чёрные|Черные"))
    return "Black";
  if (is_any(word, "result|ergebnis|resultat|resultado|risultato|uitslag|结果|Результат"))
    return "Result";
  return word == "site" ? "Site" : "";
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

std::string_view other_format(std::string_view text) {
  if (text.substr(0, 1).find_first_of("{[<%(") != 0) return "";
  text = text.substr(0, judged_bytes);
  std::string front = lower_case(text);
  std::erase_if(front, [](char c) { return blanks.find(c) != std::string_view::npos; });
  // A comment may begin with a quotation too, but only JSON has a colon after it.
  const bool object = front.starts_with("{\"") && front.find('"', 2) == front.find("\":", 2);
  if (object || starts_with_any(front, "[{|[[|[\"|[]")) return "JSON";
  if (starts_with_any(front, "<?xml|<!doctype|<html")) return "HTML or XML";
  if (starts_with_any(front, "{\\rtf|%pdf-")) return "an RTF or PDF document";
  if (starts_with_any(front, "[meta]|[state]|[game]")) {
    return "a saved state of OpenSpiel's, of which only the list of actions can be read";
  }
  return front.starts_with("(;") ? "SGF" : "";
}

bool begins_numbers_in_brackets(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = text.substr(0, judged_bytes);
  const std::string_view list = text.substr(0, text.find(']'));
  return list.find_first_not_of("0123456789[, \t\r\n") == std::string_view::npos &&
         words(list, "[, \t\r\n").size() > 1;
}

}  // namespace merels

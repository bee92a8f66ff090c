#include "game/records/prose.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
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
  for (const std::string_view gbgp : {"w:w", "w:b", "b:w", "b:b"}) {
    if (word.starts_with(gbgp)) return true;
  }
  if (word.ends_with(",malom") || word.ends_with(",malom2")) return true;
  // The other notations have a character for each point, and perhaps a slash between the rings.
  const std::string_view board = word.substr(0, word.find_first_not_of("*O@X/WB.EM"));
  if (board.size() != point_count && board.size() != point_count + 2) return false;
  return board.find_first_not_of("*.") != std::string_view::npos ||
         word.substr(board.size()).starts_with('|');
}

// "Name: value" is common in titles, so it is a setting only if it looks like a rule.
bool looks_like_rule(std::string_view name, std::string_view value) {
  const std::string key = lower_case(name);
  const std::string setting = lower_case(value);
  return key == "variant" || key == "rules" || key.ends_with("count") || key.ends_with("action") ||
         key.ends_with("moverule") || setting == "true" || setting == "false";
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
  if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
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
  constexpr std::string_view command = "setoption name ";
  const bool is_command = line.starts_with(command);
  if (is_command) line.remove_prefix(command.size());
  std::string_view separator = line.find('=') == std::string_view::npos ? ":" : "=";
  if (is_command) separator = " value ";
  const std::size_t at = line.find(separator);
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view name = trimmed(line.substr(0, at));
  const std::string_view value = trimmed(line.substr(at + separator.size()));
  if (separator == ":" && !looks_like_rule(name, value)) return std::nullopt;
  return Tag{std::string(name), std::string(value), line_number};
}

std::string_view other_format(std::string_view text) {
  if (text.substr(0, 1).find_first_of("{[<%(") != 0) return "";
  text = text.substr(0, judged_bytes);
  std::string front = lower_case(text);
  std::erase_if(front, [](char c) { return blanks.find(c) != std::string_view::npos; });
  const auto begins = [&](std::initializer_list<std::string_view> marks) {
    return std::ranges::any_of(marks, [&](auto mark) { return front.starts_with(mark); });
  };
  // A comment may begin with a quotation too, but only JSON has a colon after it.
  const bool object = begins({"{\""}) && front.find('"', 2) == front.find("\":", 2);
  if (object || begins({"[{", "[[", "[\"", "[]"})) return "JSON";
  if (begins({"<?xml", "<!doctype", "<html"})) return "HTML or XML";
  if (begins({"{\\rtf", "%pdf-"})) return "an RTF or PDF document";
  if (begins({"[meta]", "[state]", "[game]"})) {
    return "a saved state of OpenSpiel's, of which only the list of actions can be read";
  }
  return begins({"(;"}) ? "SGF" : "";
}

bool begins_numbers_in_brackets(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = text.substr(0, judged_bytes);
  const std::string_view list = text.substr(0, text.find(']'));
  return list.find_first_not_of("0123456789[, \t\r\n") == std::string_view::npos &&
         words(list, "[, \t\r\n").size() > 1;
}

}  // namespace merels

#include "game/records/number_list.hpp"

#include <algorithm>

#include "game/notation/format.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/prose.hpp"
#include "game/records/record_format.hpp"
#include "game/records/scanner.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The first line of `text`, or less if a ] comes before its end and before any comment.
std::string_view line_of_list(std::string_view text) {
  const std::size_t end = text.find_first_of("]#\n");
  return end != std::string_view::npos && text[end] == ']' ? text.substr(0, end + 1)
                                                           : first_line(text);
}

// A title may begin with a number too, as "3 May 2024" does, but has no second one next.
bool begins_with_numbers(const std::vector<std::string>& list) {
  return !list.empty() && parse_integer(list[0]) && (list.size() == 1 || parse_integer(list[1]));
}

// A spreadsheet pads short rows with commas, but puts no space after them.
bool wraps_after_comma(std::string_view line) {
  const std::string bare = without_remarks(line);
  return bare.ends_with(',') && !bare.ends_with(",,") && bare.find(", ") != std::string::npos;
}

bool belongs_to_record(std::string_view line) {
  if (begins_tag(trimmed(line))) return true;
  if (prose_size(line) == line.size()) return false;
  return std::ranges::any_of(number_list_words(line), [](const std::string& word) {
    const Token token = Scanner(word).next();
    const bool written =
        token.kind == Token::Kind::word && !parse_integer(word) && shaped_like_move(token.text);
    return token.number || written;
  });
}

}  // namespace

std::size_t number_list_size(std::string_view text) {
  // Indented JSON has the [ on a line of its own.
  std::string_view line = line_of_list(text);
  const bool bracket_above = trimmed(line) == "[" && line.size() < text.size();
  std::size_t size = bracket_above ? line.size() + 1 : 0;
  if (bracket_above) line = line_of_list(text.substr(size));
  std::vector<std::string> list = number_list_words(line);
  const bool bracket_here = without_remarks(line).find('[') != std::string::npos;
  if (!begins_with_numbers(list) || (bracket_above && bracket_here)) return 0;
  const bool in_brackets = bracket_above || bracket_here;
  size += line.size();
  while (size < text.size() && text[size] == '\n' && !line.ends_with(']')) {
    const std::string_view next = line_of_list(text.substr(size + 1));
    const std::vector<std::string> next_list = number_list_words(next);
    const bool column =
        (list.size() == 1 || (list.size() == 2 && line.find(',') == std::string_view::npos)) &&
        next_list.size() <= 2;
    const bool goes_on =
        in_brackets || column || wraps_after_comma(line) || trimmed(next).starts_with(',');
    if (!goes_on || trimmed(next).starts_with('[') || (trimmed(next).empty() && !in_brackets))
      break;
    if (!in_brackets && !next_list.empty() && is_title(next)) break;
    size += 1 + next.size();
    if (next_list.empty() && !next.ends_with(']')) continue;  // It is a comment within the list.
    line = next;
    list = next_list;
  }
  return size;
}

std::vector<std::string> number_list_words(std::string_view line) {
  // Here a semicolon separates numbers, as spreadsheets use it, and begins no comment.
  std::string separated(line);
  std::ranges::replace(separated, ';', ',');
  const std::string bare = without_remarks(separated);
  std::vector<std::string> list;
  for (const std::string_view word : words(bare, " \t\r,[]\"`")) list.emplace_back(word);
  return list;
}

bool holds_game_record(std::string_view text) {
  // This many bytes hold any usual game. More would only delay the first.
  constexpr std::size_t searched_bytes = 1 << 16;
  for (text = text.substr(0, searched_bytes); !text.empty();) {
    if (belongs_to_record(take_line(text))) return true;
  }
  return false;
}

bool holds_only_number_lists(std::string_view text) {
  // The first test is quick, and turns away nearly every other text.
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n[\"`"), text.size());
  return parse_integer(text.substr(first, 1)) && number_list_size(text) > 0 &&
         !looks_like_position(trimmed(first_line(text))) && !holds_game_record(text);
}

void check_list_closed(std::string_view list) {
  if (trimmed(list).starts_with('[') && !list.ends_with(']'))
    refuse("the list has a [ that is never closed");
}

}  // namespace merels

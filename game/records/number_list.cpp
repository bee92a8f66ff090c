#include "game/records/number_list.hpp"

#include <algorithm>

#include "game/notation/actions.hpp"
#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/prose.hpp"
#include "game/records/record_format.hpp"
#include "game/records/scanner.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The first line of `text`, or less if a ] comes before its end and before any comment.
std::string_view line_of_list(std::string_view text) {
  const std::size_t end = text.find_first_of("]#\n");
  return end != std::string_view::npos && text[end] == ']' ? text.substr(0, end + 1)
                                                           : first_line(text);
}

// The words of one line of a list, without its brackets, separators and remarks.
std::vector<std::string> number_list_words(std::string_view line) {
  // Here a semicolon separates numbers, as spreadsheets use it, and begins no comment.
  std::string separated(line);
  std::ranges::replace(separated, ';', ',');
  const std::string bare = without_remarks(separated);
  std::vector<std::string> list;
  for (const std::string_view word : words(bare, " \t\r,[]\"`")) list.emplace_back(word);
  return list;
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

// Malom's positions are lists of numbers too, and do not count.
bool holds_only_number_lists(std::string_view text) {
  // The first test is quick, and turns away nearly every other text.
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n[\"`"), text.size());
  return parse_integer(text.substr(first, 1)) && number_list_size(text) > 0 &&
         !looks_like_position(trimmed(first_line(text))) && !holds_game_record(text);
}

// PlayOK's numbers have no 0, no slide that is one number, and no capture without its x. A slide or
// capture that comes too early for a game is more likely a slip, and proves nothing.
bool cannot_be_playok(std::string_view list) {
  constexpr int plies_before_capture = 5;
  constexpr int plies_before_slide = 18;
  int actions = 0;
  Points named = 0;
  bool proved = false;
  while (!list.empty()) {
    for (const std::string& word : number_list_words(take_line(list))) {
      const int action = parse_integer(word).value_or(-1);
      if (action >= 0 && action < ring_point_count) {
        proved |=
            action == 0 || (contains(named, Point{action}) && actions >= plies_before_capture);
        named |= only(Point{action});
      }
      proved |= action > ring_point_count && actions >= plies_before_slide;
      ++actions;
    }
  }
  return proved && actions > 1;
}

// One game that can only be OpenSpiel's decides for the whole file.
bool is_openspiel(std::string_view text, Format named) {
  if (named == Format::openspiel) return true;
  if (!holds_only_number_lists(text)) return false;
  while (!text.empty()) {
    const std::size_t size = number_list_size(text);
    if (cannot_be_playok(text.substr(0, size))) return true;
    if (size == 0) take_line(text);
    text.remove_prefix(size);
  }
  return false;
}

// No rules are needed to find the captures, since only they name a point that is occupied.
void add_action(int action, Points& occupied, Transcript& transcript) {
  const auto [origin, target, taken] = points_of_action(action);
  if (origin != no_point) {
    transcript.add_move(point_name(origin) + "-" + point_name(target));
    occupied = (occupied & ~only(origin)) | only(target);
    return;
  }
  if (contains(occupied, target)) {
    transcript.add_capture(target);
  } else {
    transcript.add_move(point_name(target));
  }
  occupied ^= only(target);
}

// Calls `add` with each word of a list, and keeps the transcript on the word's line.
void for_each_number(std::string_view list, Transcript& transcript, const auto& add) {
  if (trimmed(list).starts_with('[') && !list.ends_with(']')) {
    refuse("the list has a [ that is never closed");
  }
  for (; !list.empty(); transcript.next_line()) {
    for (const std::string& word : number_list_words(take_line(list))) add(word);
  }
}

void read_openspiel(std::string_view list, Transcript& transcript) {
  Points occupied = transcript.occupied_at_start();
  for_each_number(list, transcript, [&](const std::string& word) {
    const int action = parse_integer(word).value_or(-1);
    if (action < 0 || action >= action_count) {
      refuse("OpenSpiel's actions are the numbers 0 to 599, not " + quote(word));
    }
    add_action(action, occupied, transcript);
  });
}

// PlayOK's own records have move numbers, and are read as ours are.
bool is_playok_list(std::string_view text, Format named) {
  return named == Format::playok && holds_only_number_lists(text);
}

void read_playok_list(std::string_view list, Transcript& transcript) {
  for_each_number(list, transcript, [&](const std::string& word) {
    const std::string result = plain_result(word);
    if (result.empty()) transcript.add_move(word);
    transcript.add_tag("Result", result);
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

bool holds_game_record(std::string_view text) {
  // This many bytes hold any usual game. More would only delay the first.
  constexpr std::size_t searched_bytes = 1 << 16;
  for (text = text.substr(0, searched_bytes); !text.empty();) {
    if (belongs_to_record(take_line(text))) return true;
  }
  return false;
}

bool may_be_openspiel(const Record& record, bool numbered, bool typed) {
  if (record.moves.empty()) return false;
  const std::string head = letters_of(record.text.substr(0, record.moves.front().end));
  if (contains_any(head, "playok|gametype70|merelsrules")) return false;
  if (numbered && !contains_any(head, "openspiel")) return false;
  std::vector<int> numbers;
  for (const WrittenMove& move : record.moves) {
    const std::optional<int> number = parse_integer(move.text);
    if (!number && shaped_like_move(move.text)) return false;
    if (number) numbers.push_back(*number);
  }
  if (numbers.empty() || (typed && numbers.size() == 1)) return false;
  // No game of OpenSpiel's has the action 24.
  const auto [least, most] = std::ranges::minmax(numbers);
  return least < 1 || most > ring_point_count || (most < ring_point_count && !typed);
}

const RecordFormat openspiel_records = {Format::openspiel, is_openspiel, number_list_size,
                                        read_openspiel};
const RecordFormat playok_number_lists = {Format::playok, is_playok_list, number_list_size,
                                          read_playok_list};

}  // namespace merels

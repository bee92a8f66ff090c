// Reads the actions of OpenSpiel's nine_mens_morris. An action under 24 is a point, counted from 0
// in rows from the top, where a stone is placed or taken. Any other is 24 + 24 * origin + target.
#include <algorithm>
#include <optional>
#include <string>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "game/records/number_list.hpp"
#include "game/records/record_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

constexpr int action_count = point_count + point_count * point_count;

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
      if (action >= 0 && action < point_count) {
        proved |=
            action == 0 || (contains(named, Point{action}) && actions >= plies_before_capture);
        named |= only(Point{action});
      }
      proved |= action > point_count && actions >= plies_before_slide;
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
  const Point target{rows_from_top.at(action % point_count)};
  if (action >= point_count) {
    const Point origin{rows_from_top.at(action / point_count - 1)};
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

void read_openspiel(std::string_view list, Transcript& transcript) {
  check_list_closed(list);
  Points occupied = transcript.occupied_at_start();
  for (; !list.empty(); transcript.next_line()) {
    for (const std::string& word : number_list_words(take_line(list))) {
      const int action = parse_integer(word).value_or(-1);
      if (action < 0 || action >= action_count)
        refuse("OpenSpiel's actions are the numbers 0 to 599, not " + quote(word));
      add_action(action, occupied, transcript);
    }
  }
}

}  // namespace

const RecordFormat openspiel_records = {Format::openspiel, is_openspiel, number_list_size,
                                        read_openspiel};

}  // namespace merels

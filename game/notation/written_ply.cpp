#include "game/notation/written_ply.hpp"

#include <algorithm>

#include "game/draw_rules.hpp"
#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// PlayOK numbers the points from 1.
Point read_point(std::string_view text, WrittenPly& ply) {
  if (const std::optional<Point> point = point_named(text)) return *point;
  ply.by_number = true;
  const int number = parse_integer(text).value_or(0);
  if (number >= 1 && number <= ring_point_count) return Point{rows_from_top.at(number - 1)};
  refuse(text.empty() ? "a point is missing" : "the board has no point " + quote(text));
}

void check_named_points(const Rules& rules, const WrittenPly& written) {
  if (written.by_number) check_format_shows_board(Format::playok, rules);
  for (const Point point : {written.from, written.to}) {
    if (point != no_point) check_points(rules, only(point));
  }
  check_points(rules, written.move().taken);
}

void check_origin_and_destination(const Rules& rules, const Position& position,
                                  const WrittenPly& written) {
  const auto mover = [&] { return colour_name(position.turn); };
  const Points own = position.stones[position.turn];
  const int hand = position.hands[position.turn];
  if (position.pending_captures > 0) {
    refuse(mover() + " must first take a stone" +
           (rules.capture_optional ? ", or decline with x-" : ""));
  }
  if (ending(rules, position) != Ending::none) refuse("the game is over");
  if (drawn_by_limit(rules, position)) refuse("the game is over, drawn by the no-progress limit");
  if (written.from == no_point) {
    if (hand == 0) refuse(mover() + " has no stone left to place");
  } else {
    if (!contains(own, written.from))
      refuse(mover() + " has no stone on " + point_name(written.from));
    if (!rules.may_slide(hand)) refuse(mover() + " still has stones to place");
    if (!rules.may_fly(count(own), hand) &&
        !contains(rules.board().neighbours_of(written.from), written.to)) {
      refuse(point_name(written.to) + " is not next to " + point_name(written.from));
    }
  }
  if (contains(position.occupied(), written.to)) refuse(point_name(written.to) + " is occupied");
}

// Plays the written captures, of which the ply may make `owed`.
Position play_captures(const Rules& rules, Position position, const WrittenPly& written,
                       Colour other, int owed) {
  if (owed == 0 && !written.taken.empty()) refuse("no mill was closed, so nothing may be taken");
  for (const Point victim : written.taken) {
    if (owed == 0) refuse("it takes too many stones");
    if (!contains(position.stones[other], victim)) {
      refuse(colour_name(other) + " has no stone on " + point_name(victim));
    }
    if (!contains(rules.takeable(position.stones[other]), victim)) {
      refuse(point_name(victim) + " stands in a mill and may not be taken");
    }
    position = play_part(rules, position, {.taken = only(victim)}, --owed);
  }
  if (written.declines && owed == 0) refuse("there is no capture to decline");
  if (written.declines && !rules.capture_optional) refuse("a capture may not be declined");
  // Once the first capture has ended the game, the second may be left out.
  const bool complete = written.declines || position.stones_left(other) < fewest_stones;
  return position.pending_captures > 0 && complete ? play(position, {}) : position;
}

}  // namespace

Move WrittenPly::move() const {
  Move move = {from, to};
  for (const Point victim : taken) move.taken |= only(victim);
  return move;
}

WrittenPly read_ply(std::string_view ply) {
  WrittenPly written = {.declines = ply.ends_with(declined_capture)};
  while (ply.ends_with(declined_capture)) ply.remove_suffix(declined_capture.size());
  if (ply.find(declined_capture) != std::string_view::npos) {
    refuse("x- declines the captures that are left, and so comes last");
  }
  for (std::size_t x = ply.rfind('x'); x != std::string_view::npos; x = ply.rfind('x')) {
    written.taken.push_back(read_point(ply.substr(x + 1), written));
    ply = ply.substr(0, x);
  }
  std::reverse(written.taken.begin(), written.taken.end());
  if (const std::size_t dash = ply.find('-'); dash != std::string_view::npos) {
    written.from = read_point(ply.substr(0, dash), written);
    written.to = read_point(ply.substr(dash + 1), written);
  } else if (!ply.empty()) {
    written.to = read_point(ply, written);
  }
  return written;
}

std::string ply_name(const WrittenPly& written) {
  std::string name;
  if (written.from != no_point) name += point_name(written.from) + "-";
  if (written.to != no_point) name += point_name(written.to);
  for (const Point victim : written.taken) name += "x" + point_name(victim);
  if (written.declines) name += declined_capture;
  return name;
}

Position play_ply(const Rules& rules, Position position, const WrittenPly& written,
                  Captures captures) {
  check_named_points(rules, written);
  if (written.to != no_point) check_origin_and_destination(rules, position, written);
  const Colour other = opponent(position.turn);
  const Move landing = {written.from, written.to};
  const int owed = captures_owed(rules, position, landing);
  if (written.to != no_point) position = play_part(rules, position, landing, owed);
  position = play_captures(rules, position, written, other, owed);
  if (position.pending_captures > 0 && captures == Captures::required) {
    refuse("it closes a mill, and " + colour_name(position.turn) + " has still to take " +
           counted(position.pending_captures, "stone", "stones") +
           (rules.capture_optional ? ", or to decline with x-" : ""));
  }
  return position;
}

}  // namespace merels

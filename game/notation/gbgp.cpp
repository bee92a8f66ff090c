// Reads the positions of GBGP: the side to move, each side's stones and the move number, as in
// "w:wa7,d7:bd6,f4:3". The hands follow from the move number.
#include <algorithm>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

bool is_gbgp(std::string_view text) {
  const std::string front = lower_case(text.substr(0, 3));
  return front == "w:w" || front == "w:b" || front == "b:w" || front == "b:b";
}

Position parse_gbgp(const Rules& rules, std::string_view text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> parts = words(lower, ":");
  const std::string lists = parts.size() == 4 ? std::string{parts[1][0], parts[2][0]} : "";
  if (lists != "wb" && lists != "bw") {
    refuse("a GBGP position looks like w:wa7,d7:bd6,f4:3, not " + quote(text));
  }
  if (rules.move_while_placing) {
    refuse("a GBGP position cannot tell the hands when stones may move while placing; use a FEN");
  }
  Position position = {.turn = parse_colour(parts[0])};
  for (const std::string_view list : {parts[1], parts[2]}) {
    position.stones[parse_colour(list.substr(0, 1))] = parse_points(list.substr(1));
  }
  const int number = parse_integer(parts[3]).value_or(0);
  if (number < 1) refuse("a GBGP move number counts from 1, and cannot be " + quote(parts[3]));
  const int white_plies = position.turn == white ? number - 1 : number;
  position.hands = {std::max(0, rules.stones[white] - white_plies),
                    std::max(0, rules.stones[black] - (number - 1))};
  return position;
}

}  // namespace

const PositionFormat gbgp_positions = {Format::gbgp, is_gbgp, parse_gbgp};

}  // namespace merels

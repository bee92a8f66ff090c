// Reads the states of the University of Bologna's data set, which are seen from the mover's side:
//
//     MOOOEOOOOOOOOOOOOOOOOOOO8811-d7
//     Mover, Enemy or empty   | |  the move that was chosen, which is no part of the position
//                         hands stones on the board; the mover's come first
#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// A board of nothing but E is the empty board of a course string.
bool is_bologna(std::string_view text) {
  return begins_with_board(text, "MEO") &&
         text.substr(0, ring_point_count).find_first_of("MO") != std::string_view::npos;
}

bool is_run_of_points(std::string_view text) {
  while (point_named(text.substr(0, 2))) text.remove_prefix(2);
  return text.empty();
}

Position read_bologna(const Rules& /*rules*/, std::string_view text) {
  const std::size_t dash = std::min(text.find('-'), text.size());
  const std::size_t board_size = std::min(text.find_first_of(decimal_digits), dash);
  Position position = {
      .stones = read_stones(text.substr(0, board_size), "MEO", rows_from_top, "a Bologna state")};
  const std::string_view counts = text.substr(board_size, dash - board_size);
  if (counts.size() != 4 || !is_run_of_points(text.substr(std::min(dash + 1, text.size())))) {
    refuse("a Bologna state ends in four digits and perhaps a move, as in 8811-d7, not " +
           quote(text.substr(board_size)));
  }
  position.hands = {read_count(counts.substr(0, 1), "the mover's hand"),
                    read_count(counts.substr(1, 1), "the enemy's hand")};
  check_stone_count(counts.substr(2, 1), position.stones[white], "the mover", "the Bologna state");
  check_stone_count(counts.substr(3, 1), position.stones[black], "the enemy", "the Bologna state");
  // No colour is given, but only Black can be to move with the larger hand.
  return position.hands[white] > position.hands[black] ? with_colours_exchanged(position)
                                                       : position;
}

}  // namespace

const PositionFormat bologna_positions = {Format::bologna, is_bologna, read_bologna};

}  // namespace merels

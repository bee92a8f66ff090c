#include "game/notation/position_format.hpp"

#include <algorithm>
#include <optional>

#include "game/notation/notation.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {

bool begins_with_board(std::string_view text, std::string_view letters) {
  // Fewer letters would take some words for boards, and more would miss boards with a slip.
  constexpr std::size_t fewest_letters = 16;
  return std::min(text.find_first_not_of(letters), text.size()) >= fewest_letters;
}

std::array<Points, 2> read_stones(std::string_view board, std::string_view letters,
                                  const PointOrder& order, std::string_view what) {
  std::array<Points, 2> stones = {};
  for (std::size_t i = 0; i < board.size(); ++i) {
    // Stones fall at random, so a branch for each kind would often be mispredicted.
    const auto is = [&](int letter) { return static_cast<Points>(board[i] == letters[letter]); };
    if (is(white) + is(black) + is(2) == 0) {
      refuse(std::string(what) + "'s points are " + letters[0] + ", " + letters[1] + " or '" +
             letters[2] + "', not " + quote(first_character(board.substr(i))));
    }
    if (i >= ring_point_count) continue;
    stones[white] |= is(white) << order[i];
    stones[black] |= is(black) << order[i];
  }
  if (board.size() != ring_point_count) {
    refuse(std::string(what) + " has 24 points, not " + std::to_string(board.size()));
  }
  return stones;
}

std::array<Points, 2> read_rings(std::string_view board, std::string_view letters,
                                 const PointOrder& order, std::string_view what) {
  if (board.size() != ring_point_count + 2 || !has_three_rings(board)) {
    refuse(std::string(what) + "'s board is three groups of 8 points joined by '/', not " +
           quote(board));
  }
  std::array<char, ring_point_count> points = {};
  for (int i = 0; i < ring_point_count; i += ring_size)
    board.copy(&points.at(i), ring_size, i + i / ring_size);
  return read_stones({points.data(), points.size()}, letters, order, what);
}

int read_count(std::string_view field, std::string_view what) {
  constexpr int largest = 1'000'000'000;  // leaves room to add to it
  const std::optional<int> number = parse_integer(field);
  if (!number || *number < 0 || *number > largest) {
    refuse(std::string(what) + " must be a whole number from 0 up, not " + quote(field));
  }
  return *number;
}

void check_stone_count(std::string_view field, Points stones, std::string_view owner,
                       std::string_view what) {
  if (parse_integer(field) == count(stones)) return;
  const int claimed = read_count(field, std::string(owner) + "'s count on the board");
  refuse(std::string(what) + " says that " + std::string(owner) + " has " +
         counted(claimed, "stone", "stones") + " on the board, but its board shows " +
         std::to_string(count(stones)));
}

int hand_after_placing(std::string_view field, int stones, Colour colour) {
  const int placed = read_count(field, colour_name(colour) + "'s count of placed stones");
  if (placed > stones) {
    refuse(colour_name(colour) + " has placed " + std::to_string(placed) +
           " stones, in a game of " + std::to_string(stones));
  }
  return stones - placed;
}

}  // namespace merels

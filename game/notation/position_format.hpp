// What a format of positions provides, and the parts that their readers share. Each format has a
// file in this folder, and position_text.cpp lists them.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "game/notation/format.hpp"
#include "game/position.hpp"

namespace merels {

struct PositionFormat {
  Format format;

  // Whether the text has this format's shape. A slip should still match, so that read() can name
  // it, but no position of another format may.
  bool (*recognises)(std::string_view text);

  // Throws the Error that says what is wrong. The caller does check_position().
  Position (*read)(const Rules& rules, std::string_view text);
};

extern const PositionFormat sanmill_positions;
extern const PositionFormat gbgp_positions;
extern const PositionFormat mfen_positions;
extern const PositionFormat malom_positions;
extern const PositionFormat nmm_llm_positions;
extern const PositionFormat bologna_positions;
extern const PositionFormat course_positions;

// The point that a format has at each index, by the numbers in the drawing of game/board.hpp.
using PointOrder = std::array<int, ring_point_count>;

// Row by row from the top: a7, d7, g7, b6 and so on.
inline constexpr PointOrder rows_from_top = {0,  1,  2, 8,  9,  10, 16, 17, 18, 7, 15, 23,
                                             19, 11, 3, 22, 21, 20, 14, 13, 12, 6, 5,  4};

// Ring by ring from the outside, each clockwise from this place: 0 is the top left corner.
constexpr PointOrder rings_from_place(int first) {
  PointOrder order = {};
  for (int i = 0; i < ring_point_count; ++i)
    order.at(i) = i - i % ring_size + (i + first) % ring_size;
  return order;
}

// Whether the text begins with three groups of 8 characters that are joined by '/'.
constexpr bool has_three_rings(std::string_view text) {
  return text.size() >= ring_point_count + 2 && text[ring_size] == '/' &&
         text[2 * ring_size + 1] == '/';
}

// Whether the text begins with most of a board that is written in these letters.
bool begins_with_board(std::string_view text, std::string_view letters);

// Reads a board of 24 letters. `letters` has White's, Black's and the one for an empty point, and
// `what` begins an error, as in "an MFEN".
std::array<Points, 2> read_stones(std::string_view board, std::string_view letters,
                                  const PointOrder& order, std::string_view what);

// The same for a board of three rings that are joined by '/'.
std::array<Points, 2> read_rings(std::string_view board, std::string_view letters,
                                 const PointOrder& order, std::string_view what);

// Reads a whole number from 0 up. `what` begins the error.
int read_count(std::string_view field, std::string_view what);

// Throws unless `field` gives the number of these stones. `owner` is a name such as "White".
void check_stone_count(std::string_view field, Points stones, std::string_view owner,
                       std::string_view what);

// The hand of a side that has placed `field` of its `stones`.
int hand_after_placing(std::string_view field, int stones, Colour colour);

}  // namespace merels

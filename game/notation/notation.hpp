// Points, moves and positions as text. Every reader throws an Error that names what is wrong.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/position.hpp"
#include "game/value.hpp"

namespace merels {

// "a7" to "g1": files a to g from the left, ranks 1 to 7 from the bottom.
std::string point_name(Point point);

// The point of this name on any board, in either letter case.
std::optional<Point> point_named(std::string_view name);

// Reads names that are separated by commas or spaces, such as "a7,d7".
Points parse_points(std::string_view list);

// What --board calls the rules' board, such as "six".
std::string board_name(const Rules& rules);

// Throws an Error that names the first of these points that the rules' board lacks, if any.
void check_points(const Rules& rules, Points points);

// "White" or "Black".
std::string colour_name(Colour colour);

// Reads "white", "black", "w" or "b", in either letter case.
Colour parse_colour(std::string_view name);

// Reads how many stones a side has still to place. `colour` is for the error message.
int parse_hand(std::string_view number, Colour colour);

// "win", "draw", "loss" or "unknown".
std::string to_string(Outcome outcome);

// Whether a move leaves a stone that it could take. Its name then ends in `declined_capture`.
bool declines_capture(const Rules& rules, const Position& before, const Move& move);
inline constexpr std::string_view declined_capture = "x-";

// "g7", "g4-g7xf4", "g7x-", or "xf4" for a pending capture. Two captures are in a legal order.
std::string move_name(const Rules& rules, const Position& before, const Move& move);

// The same for a move of a record. If that `stops` before a capture, it has not declined it.
std::string recorded_name(const Rules& rules, const Position& before, const Move& move, bool stops);

// These write the same names without a string, for long lists, and return where they end. There
// must be room for the longest.
inline constexpr std::size_t longest_move_name = std::string_view("g4-g7xf4xd2").size();
char* write_point_name(char* out, Point point);
char* write_move_name(char* out, const Rules& rules, const Position& before, const Move& move);

// A board fills a square of `grid_size` files and ranks. A place counts them from the top left.
struct GridPlace {
  int column = 0;
  int row = 0;
};
GridPlace grid_place(const Board& board, Point point);
int grid_size(const Board& board);

// Draws the board in two lines for each rank, with W for White's stones and B for Black's.
std::string draw_board(const Rules& rules, const Position& position);

// The 17-field FEN of the Sanmill app:
//
//     ********/@*@*****/O******O w p p 2 7 2 7 0 0 0 0 0 0 0 0 3
//     inner    middle   outer    | | | White Black |           | move number
//     (clockwise from the top)   | phase, action   captures    plies without progress
//                                side to move      to make
//
// A board with a centre has it as a fourth group: "********/@*@*****/O*******/O".
std::string fen(const Rules& rules, const Position& position);

// Reads "start", a Sanmill FEN of any version, or a position in another format of format.hpp.
Position parse_position(const Rules& rules, std::string_view text);

// Throws unless the rules allow these stones and hands. Play need not be able to reach them.
void check_position(const Rules& rules, const Position& position);

// The position after a list of moves such as "1. a7 d6 2. d7 f4 3. g7xf4", with points by name or
// by PlayOK's numbers. If the last move closes a mill and takes nothing, the capture is pending.
Position play_moves(const Rules& rules, Position position, std::string_view moves);

}  // namespace merels

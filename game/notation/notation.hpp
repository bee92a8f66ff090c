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

// The point of this name, in either letter case.
std::optional<Point> point_named(std::string_view name);

// Reads names that are separated by commas or spaces, such as "a7,d7".
Points parse_points(std::string_view list);

// "White" or "Black".
std::string colour_name(Colour colour);

// Reads "white", "black", "w" or "b", in either letter case.
Colour parse_colour(std::string_view name);

// Reads how many stones a side has still to place. `colour` is for the error message.
int parse_hand(std::string_view number, Colour colour);

// "win", "draw", "loss" or "unknown".
std::string to_string(Outcome outcome);

// "g7", "g4-g7xf4", or "xf4" for a pending capture. Two captures are given in a legal order.
std::string move_name(const Rules& rules, const Position& before, const Move& move);

// These write the same names without a string, for long lists, and return where they end. There
// must be room for the longest.
inline constexpr std::size_t longest_move_name = std::string_view("g4-g7xf4xd2").size();
char* write_point_name(char* out, Point point);
char* write_move_name(char* out, const Rules& rules, const Position& before, const Move& move);

// Draws the board in fourteen lines, with W for White's stones and B for Black's.
std::string draw_board(const Rules& rules, const Position& position);

// The 17-field FEN of the Sanmill app:
//
//     ********/@*@*****/O******O w p p 2 7 2 7 0 0 0 0 0 0 0 0 3
//     inner    middle   outer    | | | White Black |           | move number
//     (clockwise from the top)   | phase, action   captures    plies without progress
//                                side to move      to make
std::string fen(const Rules& rules, const Position& position);

// Reads "start", a Sanmill FEN of any version, or a position in another format of format.hpp.
Position parse_position(const Rules& rules, std::string_view text);

// Throws unless the rules allow these stones and hands. Play need not be able to reach them.
void check_position(const Rules& rules, const Position& position);

// The position after a list of moves such as "1. a7 d6 2. d7 f4 3. g7xf4", with points by name or
// by PlayOK's numbers. If the last move closes a mill and takes nothing, the capture is pending.
Position play_moves(const Rules& rules, Position position, std::string_view moves);

}  // namespace merels

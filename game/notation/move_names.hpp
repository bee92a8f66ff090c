// Writes several moves at once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/position.hpp"

namespace merels {

// The names of moves that are all made in one position.
std::vector<std::string> choice_names(const Rules& rules, const Position& position,
                                      const std::vector<Move>& moves);

// The legal moves that are not among these.
std::vector<Move> other_moves(const Rules& rules, const Position& position,
                              const std::vector<Move>& moves);

// "a7 and g7", or "all but d2" if that is shorter. `moves` are some of the legal ones.
std::string some_moves_text(const Rules& rules, const Position& position,
                            const std::vector<Move>& moves);

// The names of moves that are made one after the other.
std::vector<std::string> line_names(const Rules& rules, Position position,
                                    const std::vector<Move>& moves);

// "12." or "12...", after so many plies from White's first, which has `first_number`.
std::string ply_number(std::size_t plies_before, int first_number = 1);

// Each move number with its plies: "1... f4", "2. d2 b4" and so on.
std::vector<std::string> numbered_moves(const std::vector<std::string>& names,
                                        std::size_t plies_before);

// "1. d6 f4 2. d2", or "1... f4 2. d2" after one ply, which a Colour can stand for.
std::string numbered_line(const std::vector<std::string>& names, std::size_t plies_before);

std::string point_names(Points points, std::string_view separator);

}  // namespace merels

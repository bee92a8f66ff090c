#include "tools/report/move_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/notation/notation.hpp"

namespace merels {

std::vector<std::string> choice_names(const Rules& rules, const Position& position,
                                      const std::vector<Move>& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move& move : moves) names.push_back(move_name(rules, position, move));
  return names;
}

std::vector<std::string> line_names(const Rules& rules, Position position,
                                    const std::vector<Move>& moves) {
  std::vector<std::string> names;
  for (const Move& move : moves) {
    names.push_back(move_name(rules, position, move));
    position = play(position, move);
  }
  return names;
}

std::string ply_number(std::size_t plies_before, int first_number) {
  return std::to_string(first_number + plies_before / 2) + (plies_before % 2 == 0 ? "." : "...");
}

std::vector<std::string> numbered_moves(const std::vector<std::string>& names,
                                        std::size_t plies_before) {
  std::vector<std::string> moves;
  for (const std::string& name : names) {
    if (moves.empty() || plies_before % 2 == 0) moves.push_back(ply_number(plies_before));
    moves.back() += " " + name;
    ++plies_before;
  }
  return moves;
}

std::string numbered_line(const std::vector<std::string>& names, Colour first) {
  return fmt::to_string(fmt::join(numbered_moves(names, first), " "));
}

std::string point_names(Points points, std::string_view separator) {
  std::string text;
  for (const Point point : Each(points)) {
    if (!text.empty()) text += separator;
    text += point_name(point);
  }
  return text;
}

std::string one_of(const std::vector<std::string>& names) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
    text += names[i];
  }
  return text;
}

}  // namespace merels

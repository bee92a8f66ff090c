#include "game/notation/move_names.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"

namespace merels {

std::vector<std::string> choice_names(const Rules& rules, const Position& position,
                                      const std::vector<Move>& moves) {
  std::vector<std::string> names;
  names.reserve(moves.size());
  for (const Move& move : moves) names.push_back(move_name(rules, position, move));
  return names;
}

std::vector<Move> other_moves(const Rules& rules, const Position& position,
                              const std::vector<Move>& moves) {
  std::vector<Move> others = legal_moves(rules, position);
  std::erase_if(others, [&](const Move& move) { return std::ranges::count(moves, move) > 0; });
  return others;
}

std::string some_moves_text(const Rules& rules, const Position& position,
                            const std::vector<Move>& moves) {
  const std::vector<Move> others = other_moves(rules, position, moves);
  if (others.empty() || others.size() + 1 >= moves.size()) {
    return listed(choice_names(rules, position, moves), "and");
  }
  return "all but " + listed(choice_names(rules, position, others), "and");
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

std::string numbered_line(const std::vector<std::string>& names, std::size_t plies_before) {
  std::string text;
  for (const std::string& move : numbered_moves(names, plies_before)) {
    text.append(text.empty() ? "" : " ").append(move);
  }
  return text;
}

std::string point_names(Points points, std::string_view separator) {
  std::string text;
  for (const Point point : Each(points)) {
    if (!text.empty()) text += separator;
    text += point_name(point);
  }
  return text;
}

}  // namespace merels

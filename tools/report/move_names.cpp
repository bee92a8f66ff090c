#include "tools/report/move_names.hpp"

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

std::string numbered_line(const std::vector<std::string>& names, Colour first) {
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t half = first + i;
    if (i > 0) text += ' ';
    if (half % 2 == 0) text += std::to_string(half / 2 + 1) + ". ";
    if (i == 0 && first == black) text += "1... ";
    text += names[i];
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

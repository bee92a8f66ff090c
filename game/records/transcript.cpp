// Transcript: writes the games of other programs in our own notation.
#include <utility>

#include "game/notation/notation.hpp"
#include "game/records/record_format.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"

namespace merels {

void Transcript::add_tag(const std::string& name, std::string_view value) {
  const std::string one_line = single_spaced(value);
  if (!one_line.empty()) record_.tags.push_back({name, one_line, line_});
}

void Transcript::add_move(std::string_view text, std::optional<Colour> mover) {
  std::vector<WrittenMove>& moves = record_.moves;
  if (moves.size() == most_plies) {
    moves.clear();
    refuse(beyond_limit(most_plies, "plies"));
  }
  if (!moves.empty() && mover == last_mover_) {
    refuse(colour_name(last_mover_) + " moves twice in a row, at ply " +
           std::to_string(moves.size() + 1) + ": a move before it is missing");
  }
  last_mover_ = mover.value_or(opponent(last_mover_));
  moves.push_back(
      {.text = std::string(text), .line = line_, .marked_black = moves.empty() && mover == black});
}

void Transcript::add_capture(Point victim, std::optional<Colour> mover) {
  // A position may begin with a pending capture.
  if (record_.moves.empty()) add_move("", mover);
  if (mover && mover != last_mover_) refuse(colour_name(*mover) + " takes a stone out of turn");
  record_.moves.back().text += "x" + point_name(victim);
}

Record Transcript::finish() {
  std::string& text = record_.text;
  for (Tag tag : record_.tags) {
    respell(tag.value, "\\", "\\\\");
    respell(tag.value, "\"", "\\\"");
    text.append("[").append(tag.name).append(" \"").append(tag.value).append("\"]\n");
  }
  std::size_t half = !record_.moves.empty() && record_.moves.front().marked_black ? 1 : 0;
  for (WrittenMove& move : record_.moves) {
    if (half % 2 == 0 || move.marked_black) {
      if (!text.empty()) text += '\n';
      text += std::to_string(half / 2 + 1) + (move.marked_black ? "..." : ".");
    }
    text += " " + move.text;
    move.end = text.size();
    ++half;
  }
  // The result separates this game from the next in a file of several.
  text += " " + record_.result();
  return std::move(record_);
}

}  // namespace merels

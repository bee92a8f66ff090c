#include "game/records/move_tree.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "game/records/prose.hpp"
#include "game/text.hpp"

namespace merels {
namespace {

// The annotation at the front of `text`. PGN writes the six usual ones as $1 to $6.
std::string marks_at(std::string_view text) {
  constexpr std::array marks = {"", "!", "?", "!!", "??", "!?", "?!"};
  if (text.starts_with(' ')) text.remove_prefix(1);
  text = text.substr(0, 3);
  if (!text.starts_with('$')) {
    return std::string(text.substr(0, std::min<std::size_t>(text.find_first_not_of("!?"), 2)));
  }
  text.remove_prefix(1);
  const int number =
      parse_integer(text.substr(0, text.find_first_not_of(decimal_digits))).value_or(0);
  return number < std::ssize(marks) ? marks.at(number) : "";
}

// People also put remarks in round brackets, such as "(5 min)" and "(better was d2)".
bool is_remark(const std::vector<WrittenMove>& moves) {
  const auto shaped = [](const WrittenMove& move) { return shaped_like_move(move.text); };
  return moves.empty() || !shaped(moves.front()) ||
         2 * std::ranges::count_if(moves, shaped) <= std::ssize(moves);
}

}  // namespace

void MoveTree::add_word(const Token& token) {
  WrittenMove& next = open_.back().next;
  if (token.number) next.number = token.number;
  next.line = token.line;
  if (token.marks_black) next.marked_black = true;
  if (token.text.empty()) return;

  // A capture may stand apart from its move: "g7 xf4" or "g7 x f4".
  std::vector<WrittenMove>& moves = open_.back().line.moves;
  if (moves.empty() || (!token.text.starts_with('x') && !moves.back().text.ends_with('x'))) {
    if (open_.size() > 1 && ++variation_plies_ > most_plies) return;
    moves.push_back(next);
  }
  if (open_.size() > 1 && variation_plies_ > most_plies) return;
  WrittenMove& move = moves.back();
  move.text += token.text;
  move.end = token.end - begin_;
  if (move.marks.empty()) move.marks = marks_at(text_.substr(token.end));
  next = {};
}

void MoveTree::add_comment(const Token& token) { append_comment(token.text); }

void MoveTree::open(const Token& bracket) { open_.push_back({.begin = bracket.end}); }

void MoveTree::close(const Token& bracket) {
  OpenLine closed = std::move(open_.back());
  open_.pop_back();
  std::vector<WrittenMove>& outer = open_.back().line.moves;
  if (!outer.empty() && !is_remark(closed.line.moves)) {
    outer.back().variations.push_back(std::move(closed.line));
  } else if (variation_plies_ <= most_plies) {
    append_comment(text_.substr(closed.begin, bracket.begin - closed.begin));
  }
}

void MoveTree::move_into(Record& record) {
  record.comment = std::move(open_[0].line.comment);
  record.moves = std::move(open_[0].line.moves);
  record.last_number = std::move(open_[0].next);
  record.variation_plies = std::min(variation_plies_, most_plies);
  if (variation_plies_ > most_plies) {
    record.warnings.push_back("only the first " + std::to_string(most_plies) +
                              " plies of the variations are kept");
  }
}

void MoveTree::append_comment(std::string_view text) {
  Variation& line = open_.back().line;
  std::string& comment = line.moves.empty() ? line.comment : line.moves.back().comment;
  for (const std::string_view word : words(text)) {
    if (!comment.empty()) comment += ' ';
    comment += word;
  }
}

}  // namespace merels

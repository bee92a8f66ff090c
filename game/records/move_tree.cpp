#include "game/records/move_tree.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "game/notation/notation.hpp"
#include "game/records/prose.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Removes the annotation from the front of `text`. PGN writes the six usual ones as $1 to $6.
std::string take_marks(std::string_view& text) {
  constexpr std::array numbered = {"", "!", "?", "!!", "??", "!?", "?!"};
  std::string_view rest = text.substr(text.starts_with(' ') ? 1 : 0);
  std::string marks;
  if (rest.starts_with('$')) {
    const std::string_view digits = rest.substr(1, rest.find_first_not_of(decimal_digits, 1) - 1);
    const int number = parse_integer(digits).value_or(0);
    if (number < std::ssize(numbered)) marks = numbered.at(number);
    rest.remove_prefix(1 + digits.size());
  }
  for (Sign mark = mark_at(rest); mark.size > 0; mark = mark_at(rest)) {
    marks += mark.plain;
    rest.remove_prefix(mark.size);
  }
  if (!marks.empty()) text = rest;
  return marks.substr(0, 2);
}

// People also put remarks in round brackets, such as "(5 min)" and "(better was d2)". After a move
// that names its point, "(12)" is one too.
bool is_remark(const std::vector<WrittenMove>& moves, const WrittenMove& replaced) {
  const auto shaped = [](const WrittenMove& move) { return shaped_like_move(move.text); };
  return moves.empty() || !shaped(moves.front()) ||
         2 * std::ranges::count_if(moves, shaped) <= std::ssize(moves) ||
         (parse_integer(moves.front().text) && point_named(replaced.text.substr(0, 2)));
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
  std::string_view after = text_.substr(token.end);
  const std::string marks = take_marks(after);
  if (move.marks.empty()) move.marks = marks;
  move.end = text_.size() - after.size() - begin_;
  next = {};
}

void MoveTree::add_comment(const Token& token) { append_comment(token.text); }

void MoveTree::open(const Token& bracket) { open_.push_back({.begin = bracket.end}); }

void MoveTree::close(const Token& bracket) {
  OpenLine closed = std::move(open_.back());
  open_.pop_back();
  std::vector<WrittenMove>& outer = open_.back().line.moves;
  if (!outer.empty() && !is_remark(closed.line.moves, outer.back())) {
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
  const std::string added = single_spaced(text);
  comment.append(comment.empty() || added.empty() ? "" : " ").append(added);
}

}  // namespace merels

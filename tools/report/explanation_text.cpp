#include "tools/report/explanation_text.hpp"

#include <algorithm>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/terminal.hpp"

namespace merels {
namespace {

// In plies. A brief line shows how it begins, and how its point is made.
constexpr std::size_t longest_brief_line = 21;
constexpr std::size_t brief_beginning = 9;
constexpr std::size_t brief_end = 5;

// No line of text ends with a move's number.
std::string wrapped_moves(const std::string& moves, std::size_t columns, std::size_t indent) {
  std::string glued = moves;
  for (std::size_t at = 0; (at = glued.find(". ", at)) != std::string::npos;) glued[++at] = '_';
  std::string text = wrapped(glued, columns, std::string(indent, ' '));
  std::ranges::replace(text, '_', ' ');
  return text;
}

}  // namespace

Paragraph line_paragraph(const Rules& rules, const Position& start, const ExplainedLine& line,
                         std::size_t plies_before, Length length) {
  std::vector<std::string> names = line_names(rules, start, line.moves);
  if (length == Length::whole || names.size() <= longest_brief_line) {
    return {line.reason.sentence, numbered_line(names, plies_before)};
  }
  const std::vector<std::string> end(names.end() - brief_end, names.end());
  const std::size_t before_end = plies_before + names.size() - brief_end;
  names.resize(brief_beginning);
  return {line.reason.sentence,
          numbered_line(names, plies_before) + ", and later " + numbered_line(end, before_end)};
}

std::vector<Paragraph> explanation_paragraphs(const Rules& rules, const Position& before,
                                              const Position& after, const Explanation& explanation,
                                              std::size_t plies_before, Length length) {
  const auto& [refutation, win] = explanation;
  std::vector<Paragraph> paragraphs;
  if (!refutation.moves.empty()) {
    const std::size_t played = after.turn == before.turn ? 0 : 1;
    paragraphs.push_back(line_paragraph(rules, after, refutation, plies_before + played, length));
    std::string& sentence = paragraphs.back().sentence;
    if (sentence.empty()) sentence = colour_name(opponent(before.turn)) + "'s answer:";
  }
  if (win.moves.empty()) return paragraphs;
  paragraphs.push_back(line_paragraph(rules, before, win, plies_before, length));
  if (play(before, win.moves.front()) != after) {
    std::string& sentence = paragraphs.back().sentence;
    sentence = "The win that was missed:" + (sentence.empty() ? "" : " " + sentence);
  }
  return paragraphs;
}

std::string paragraphs_text(const std::vector<Paragraph>& paragraphs, std::size_t indent,
                            std::size_t columns) {
  std::string text;
  for (const auto& [sentence, moves] : paragraphs) {
    if (!sentence.empty()) text += wrapped(sentence, columns, std::string(indent, ' '));
    if (!moves.empty()) text += wrapped_moves(moves, columns, indent + 2);
  }
  return text;
}

std::string in_one_line(const std::vector<Paragraph>& paragraphs) {
  std::string text;
  for (const auto& [sentence, moves] : paragraphs) {
    if (!text.empty()) text += ' ';
    if (!sentence.empty()) text += sentence + ' ';
    text += moves + '.';
  }
  return text;
}

}  // namespace merels

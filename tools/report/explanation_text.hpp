// Puts explanations into words, for text and for HTML.
#pragma once

#include <string>
#include <vector>

#include "study/explain/explanation.hpp"

namespace merels {

// A sentence, and the numbered moves that show it. Either may be empty.
struct Paragraph {
  std::string sentence;
  std::string moves = {};
};

// A whole line, or one whose middle is left out if it is long.
enum class Length : std::uint8_t { whole, brief };

// `plies_before` numbers the moves, and counts from White's first.
Paragraph line_paragraph(const Rules& rules, const Position& start, const ExplainedLine& line,
                         std::size_t plies_before, Length length);

// The refutation of a move, and then the win that it has missed or kept.
std::vector<Paragraph> explanation_paragraphs(const Rules& rules, const Position& before,
                                              const Position& after, const Explanation& explanation,
                                              std::size_t plies_before, Length length);

// Lines of at most `columns`, each with this indent. The moves stand further in.
std::string paragraphs_text(const std::vector<Paragraph>& paragraphs, std::size_t indent,
                            std::size_t columns = 80);

// The same on one line.
std::string in_one_line(const std::vector<Paragraph>& paragraphs);

}  // namespace merels

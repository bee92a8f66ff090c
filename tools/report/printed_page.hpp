// What the pages for printing share. Each is one file, without a script.
#pragma once

#include <string>
#include <vector>

#include "system/io/html.hpp"
#include "tools/report/explanation_text.hpp"

namespace merels {

// The page up to its content, which is a list of sections with a header each, and its end.
Html page_beginning(const std::string& title, Markup style);
Html page_end();

// A text in which no line breaks within a move, or after a move's number.
Html with_whole_moves(const std::string& text);

Html paragraphs_html(const std::vector<Paragraph>& paragraphs);

}  // namespace merels

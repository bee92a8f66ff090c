#include "tools/report/printed_page.hpp"

#include <string_view>
#include <utility>

#include "system/text.hpp"

namespace merels {
namespace {

// A page is at most 180 by 250 mm, which fits both A4 and Letter.
constexpr Markup page_style = R"(
@page { margin: 12mm 15mm }
body { max-width: 180mm; margin: 0 auto; color: #000; background: #fff; font: 10pt/1.3 sans-serif;
  overflow-wrap: anywhere }
section + section { break-before: page }
h1 { margin: 0 0 1mm; font-size: 15pt }
h2, p { margin: 0; font-size: inherit }
header { margin-bottom: 4mm; padding-bottom: 2mm; border-bottom: .3mm solid }
header p { font-size: 8pt }
span { white-space: nowrap }
.line { margin-bottom: 1mm; color: #444; font-size: 9pt }
@media screen { body { padding: 0 4mm } section { margin: 12mm 0 } })";

}  // namespace

Html page_beginning(const std::string& title, Markup style) {
  return Html(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}{}</style>\n</head>\n<body>\n",
      title, Html(page_style), Html(style));
}

Html page_end() { return Html("</body>\n</html>\n"); }

// A browser would break a line at the hyphen of a move or after a move number, so each word that
// ends a move closes a span that stays whole.
Html with_whole_moves(const std::string& text) {
  Html html;
  std::string_view number;
  for (const std::string_view word : words(text)) {
    if (!number.empty()) {
      html += Html("<span>{}&nbsp;{}</span> ", std::exchange(number, {}), word);
    } else if (word.ends_with('.') && parse_integer(word.substr(0, word.find('.')))) {
      number = word;
    } else if (word.find('-') != std::string_view::npos) {
      html += Html("<span>{}</span> ", word);
    } else {
      html += Html("{} ", word);
    }
  }
  return Html("{}{}", html, number);
}

Html paragraphs_html(const std::vector<Paragraph>& paragraphs) {
  Html html;
  for (const auto& [sentence, moves] : paragraphs) {
    if (!sentence.empty()) html += Html("<p>{}</p>", with_whole_moves(sentence));
    if (!moves.empty()) html += Html("<p class=\"line\">{}</p>", with_whole_moves(moves));
  }
  return html;
}

}  // namespace merels

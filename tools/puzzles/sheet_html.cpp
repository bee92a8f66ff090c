#include "tools/puzzles/sheet_html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "game/text.hpp"
#include "tools/puzzles/diagram.hpp"

namespace merels {
namespace {

constexpr std::size_t puzzles_per_page = 6;

// A page is at most 180 by 250 mm, which fits both A4 and Letter.
constexpr std::string_view sheet_style = R"(
@page { margin: 12mm 15mm }
body { max-width: 180mm; margin: 0 auto; color: #000; background: #fff; font: 10pt/1.3 sans-serif;
  overflow-wrap: anywhere }
section + section { break-before: page }
h1 { margin: 0 0 1mm; font-size: 15pt }
h2, p { margin: 0; font-size: inherit }
header { margin-bottom: 4mm; padding-bottom: 2mm; border-bottom: .3mm solid }
header p { font-size: 8pt }
article p { font-size: 8.5pt }
.puzzles { display: grid; grid-template-columns: repeat(auto-fill, minmax(80mm, 1fr)); gap: 6mm 8mm }
article { break-inside: avoid; text-align: center }
article svg { display: block; width: 58mm; margin: 1mm auto 0 }
ol { columns: 80mm; column-gap: 8mm; margin: 0; padding: 0; font-size: 9pt; list-style: none }
li { display: grid; grid-template-columns: 9mm 1fr; margin-bottom: 2mm; break-inside: avoid }
li span { display: inline-block }
li small { display: block; font-size: 8.5pt }
@media screen { body { padding: 0 4mm } section { margin: 12mm 0 } #solutions { margin-top: 60vh } }
)";

// Makes any text safe as the content of an element.
std::string html_text(std::string_view text) {
  std::string html;
  for (const char c : printable(text)) {
    if (c == '&' || c == '<' || c == '>') {
      html += fmt::format("&#{};", static_cast<int>(c));
    } else {
      html += c;
    }
  }
  return html;
}

// A browser would break a line at the hyphen of a move or after a move number, so each word that
// ends a move closes a span that stays whole.
std::string with_whole_moves(const std::string& text) {
  std::string html;
  std::string number;
  for (const std::string_view word : words(text)) {
    const bool is_number = word.ends_with('.') && parse_integer(word.substr(0, word.find('.')));
    if (is_number && number.empty()) {
      number = std::string(word) + "&nbsp;";
      continue;
    }
    const bool has_hyphen = word.find('-') != std::string_view::npos;
    html += number.empty() && !has_hyphen ? html_text(word)
                                          : "<span>" + number + html_text(word) + "</span>";
    html += ' ';
    number.clear();
  }
  return html + number;
}

std::string puzzle_html(const SheetPuzzle& entry, std::size_t number) {
  std::string notes = effort_text(entry.puzzle);
  for (const std::string& note : position_notes(entry)) notes += " " + note;
  if (entry.rules != Rules()) notes += " Rules: " + describe(entry.rules) + ".";
  return fmt::format("<article><h2>{}. {}</h2><p>{}</p>\n{}</article>\n", number,
                     task_text(entry.puzzle), html_text(notes),
                     diagram_svg(entry.rules, entry.puzzle.position));
}

std::string solutions_html(const Sheet& sheet, const std::string& heading) {
  std::string html = fmt::format(
      "<section id=\"solutions\"><header><h1>{}: solutions</h1><p>{}</p></header><ol>\n", heading,
      notation_key);
  for (std::size_t i = 0; i < sheet.size(); ++i) {
    html += fmt::format("<li><b>({})</b><div><b>{}</b><small>{}</small></div></li>\n", i + 1,
                        with_whole_moves(solution_text(sheet[i])),
                        with_whole_moves(solution_comment(sheet[i])));
  }
  return html + "</ol></section>\n";
}

}  // namespace

std::string sheet_html(const Sheet& sheet, const std::string& title) {
  const std::string heading = html_text(title);
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n",
      heading, sheet_style);
  for (std::size_t first = 0; first < sheet.size(); first += puzzles_per_page) {
    html += fmt::format("<section><header><h1>{}</h1><p>{}</p></header><div class=\"puzzles\">\n",
                        heading, sheet_instructions);
    for (std::size_t i = first; i < std::min(first + puzzles_per_page, sheet.size()); ++i) {
      html += puzzle_html(sheet[i], i + 1);
    }
    html += "</div></section>\n";
  }
  return html + solutions_html(sheet, heading) + "</body>\n</html>\n";
}

}  // namespace merels

#include <algorithm>
#include <span>

#include "tools/report/diagram.hpp"
#include "tools/report/printed_page.hpp"
#include "tools/report/puzzles/sheet.hpp"

namespace merels {
namespace {

constexpr std::size_t puzzles_per_page = 6;

constexpr Markup sheet_style = R"(
article p { font-size: 8.5pt }
.puzzles { display: grid; grid-template-columns: repeat(auto-fill, minmax(80mm, 1fr)); gap: 6mm 8mm }
article { break-inside: avoid; text-align: center }
article svg { display: block; width: 58mm; margin: 1mm auto 0 }
ol { columns: 80mm; column-gap: 8mm; margin: 0; padding: 0; font-size: 9pt; list-style: none }
li { display: grid; grid-template-columns: 9mm 1fr; margin-bottom: 2mm; break-inside: avoid }
li small { display: block; font-size: 8.5pt }
@media screen { #solutions { margin-top: 60vh } }
)";

std::string rules_note(const SheetPuzzle& entry) {
  return " Rules: " + describe(entry.rules) + ".";
}

Html puzzle_html(const SheetPuzzle& entry, std::size_t number, bool with_rules) {
  std::string notes = effort_text(entry.puzzle);
  for (const std::string& note : position_notes(entry)) notes += " " + note;
  if (with_rules) notes += rules_note(entry);
  return Html("<article><h2>{}. {}</h2><p>{}</p>\n{}</article>\n", number, task_text(entry.puzzle),
              notes, diagram_svg(entry.rules, entry.puzzle.position));
}

// The rules stand in the page's header if all its puzzles share them, and otherwise with each.
Html page_html(const Sheet& sheet, std::size_t first, const std::string& title) {
  const std::span page =
      std::span(sheet).subspan(first, std::min(puzzles_per_page, sheet.size() - first));
  const bool mixed = std::ranges::any_of(
      page, [&](const SheetPuzzle& entry) { return entry.rules != page.front().rules; });
  Html puzzles;
  for (std::size_t i = 0; i < page.size(); ++i)
    puzzles += puzzle_html(page[i], first + i + 1, mixed);
  return Html(
      "<section><header><h1>{}</h1><p>{}{}</p></header><div "
      "class=\"puzzles\">\n{}</div></section>\n",
      title, sheet_instructions, mixed ? "" : rules_note(page.front()), puzzles);
}

Html solutions_html(const Sheet& sheet, const std::string& title) {
  Html items;
  for (std::size_t i = 0; i < sheet.size(); ++i) {
    items += Html("<li><b>({})</b><div><b>{}</b><small>{}</small></div></li>\n", i + 1,
                  with_whole_moves(solution_text(sheet[i])),
                  with_whole_moves(solution_comment(sheet[i])));
  }
  return Html(
      "<section id=\"solutions\"><header><h1>{}: solutions</h1><p>{}</p></header><ol>\n"
      "{}</ol></section>\n",
      title, notation_key(sheet), items);
}

}  // namespace

Html sheet_html(const Sheet& sheet, const std::string& title) {
  Html pages;
  for (std::size_t first = 0; first < sheet.size(); first += puzzles_per_page) {
    pages += page_html(sheet, first, title);
  }
  return Html("{}{}{}{}", page_beginning(title, sheet_style), pages, solutions_html(sheet, title),
              page_end());
}

}  // namespace merels

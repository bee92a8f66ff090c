#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tools/report/move_names.hpp"
#include "tools/report/puzzles/sheet.hpp"

namespace merels {
namespace {

constexpr std::size_t puzzles_per_page = 6;

// A page is at most 180 by 250 mm, which fits both A4 and Letter.
constexpr Markup sheet_style = R"(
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

// Every board is 120 units wide, with its top left corner at the origin. The letters stand below it
// and the digits to its left.
int spacing(const Board& board) { return 120 / (grid_size(board) - 1); }
int x_of(const Board& board, Point point) {
  return spacing(board) * grid_place(board, point).column;
}
int y_of(const Board& board, Point point) { return spacing(board) * grid_place(board, point).row; }

Html lines_svg(const Board& board) {
  std::string path;
  for (const Points link : board.links()) {
    char pen = 'M';
    for (const Point end : Each(link)) {
      path += fmt::format("{}{} {}", std::exchange(pen, 'L'), x_of(board, end), y_of(board, end));
    }
  }
  return Html(R"(<path d="{}" stroke="#000" stroke-width=".7"/>)", path);
}

Html coordinates_svg(const Board& board) {
  const std::string corner = point_name(*Each(board.points()));
  Html labels;
  for (int i = 0; i < grid_size(board); ++i) {
    labels += Html(R"(<text x="{}" y="136">{:c}</text><text x="-13" y="{}">{:c}</text>)",
                   spacing(board) * i, corner[0] + i, spacing(board) * i + 2, corner[1] - i);
  }
  return Html(R"(<g font-size="7" text-anchor="middle" fill="#555">{}</g>)", labels);
}

Html circles_svg(const Board& board, Points points, double radius, const char* fill) {
  Html circles;
  for (const Point point : Each(points)) {
    circles +=
        Html(R"(<circle cx="{}" cy="{}" r="{}"/>)", x_of(board, point), y_of(board, point), radius);
  }
  return Html(R"(<g fill="{}" stroke="#000">{}</g>)", fill, circles);
}

// The position in black and white. It scales to its box, and its label is for a screen reader.
Html diagram_svg(const Rules& rules, const Position& position) {
  const Board& board = rules.board();
  return Html(
      R"(<svg viewBox="-17 -9 146 148" role="img" aria-label="White: {}. Black: {}.">{}{}{}{}{}</svg>)",
      point_names(position.stones[white], " "), point_names(position.stones[black], " "),
      lines_svg(board), coordinates_svg(board),
      circles_svg(board, empty_points(rules, position), 1.1, "#000"),
      circles_svg(board, position.stones[white], 7, "#fff"),
      circles_svg(board, position.stones[black], 7, "#000"));
}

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
  return Html(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n{}{}</body>\n</html>\n",
      title, Html(sheet_style), pages, solutions_html(sheet, title));
}

}  // namespace merels

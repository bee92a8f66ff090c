#include "tools/report/diagram.hpp"

#include <fmt/core.h>

#include <utility>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"

namespace merels {
namespace {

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

// The marks differ in shape, so that they survive a printer without colour.
Html move_svg(const Board& board, const Move& move) {
  Html marks;
  if (move.from != no_point) {
    marks += Html(R"(<circle cx="{}" cy="{}" r="6" stroke-dasharray="2"/>)", x_of(board, move.from),
                  y_of(board, move.from));
  }
  if (move.to != no_point) {
    marks +=
        Html(R"(<circle cx="{}" cy="{}" r="3.5"/>)", x_of(board, move.to), y_of(board, move.to));
  }
  for (const Point point : Each(move.taken)) {
    marks += Html(R"(<path d="M{} {}l10 10m0-10l-10 10"/>)", x_of(board, point) - 5,
                  y_of(board, point) - 5);
  }
  if (marks.source().empty()) return marks;
  return Html(R"(<g fill="none" stroke="#d33" stroke-width="1.6">{}</g>)", marks);
}

}  // namespace

Html diagram_svg(const Rules& rules, const Position& position, const Move& last_move) {
  const Board& board = rules.board();
  return Html(
      R"(<svg viewBox="-17 -9 146 148" role="img" aria-label="White: {}. Black: {}.">{}{}{}{}{}{}</svg>)",
      point_names(position.stones[white], " "), point_names(position.stones[black], " "),
      lines_svg(board), coordinates_svg(board),
      circles_svg(board, empty_points(rules, position), 1.1, "#000"),
      circles_svg(board, position.stones[white], 7, "#fff"),
      circles_svg(board, position.stones[black], 7, "#000"), move_svg(board, last_move));
}

std::string hands_text(const Position& position) {
  if (position.hands[white] + position.hands[black] == 0) return "";
  return fmt::format("In hand: White {}, Black {}.", position.hands[white], position.hands[black]);
}

}  // namespace merels

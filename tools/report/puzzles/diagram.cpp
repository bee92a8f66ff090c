#include "tools/report/puzzles/diagram.hpp"

#include <fmt/core.h>

#include "game/notation/notation.hpp"
#include "tools/report/move_names.hpp"

namespace merels {
namespace {

// Files and ranks are 20 units apart, with a7 at the origin. The letters stand below the board and
// the digits to its left.
constexpr int spacing = 20;
constexpr int board_files = 7;

int x_of(Point point) { return spacing * (point_name(point)[0] - 'a'); }
int y_of(Point point) { return spacing * ('7' - point_name(point)[1]); }

Html lines_svg(const Rules& rules) {
  std::string path;
  for (const Point from : Each(all_points)) {
    for (const Point to : Each(rules.board().neighbours(only(from)))) {
      if (from > to) continue;
      path += fmt::format("M{} {}L{} {}", x_of(from), y_of(from), x_of(to), y_of(to));
    }
  }
  return Html(R"(<path d="{}" stroke="#000" stroke-width=".7"/>)", path);
}

Html coordinates_svg() {
  Html labels;
  for (int i = 0; i < board_files; ++i) {
    labels += Html(R"(<text x="{}" y="136">{:c}</text><text x="-13" y="{}">{}</text>)", spacing * i,
                   'a' + i, spacing * i + 2, board_files - i);
  }
  return Html(R"(<g font-size="7" text-anchor="middle" fill="#555">{}</g>)", labels);
}

Html circles_svg(Points points, double radius, const char* fill) {
  Html circles;
  for (const Point point : Each(points)) {
    circles += Html(R"(<circle cx="{}" cy="{}" r="{}"/>)", x_of(point), y_of(point), radius);
  }
  return Html(R"(<g fill="{}" stroke="#000">{}</g>)", fill, circles);
}

}  // namespace

Html diagram_svg(const Rules& rules, const Position& position) {
  return Html(
      R"(<svg viewBox="-17 -9 146 148" role="img" aria-label="White: {}. Black: {}.">{}{}{}{}{}</svg>)",
      point_names(position.stones[white], " "), point_names(position.stones[black], " "),
      lines_svg(rules), coordinates_svg(), circles_svg(position.empty(), 1.1, "#000"),
      circles_svg(position.stones[white], 7, "#fff"),
      circles_svg(position.stones[black], 7, "#000"));
}

}  // namespace merels

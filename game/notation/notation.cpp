#include "game/notation/notation.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The point on each file and rank, counted from 0.
constexpr auto points_by_place = [] {
  std::array<std::array<Point, 7>, 7> points = {};
  for (std::array<Point, 7>& file : points) file.fill(no_point);
  for (const Point point : Each(ring_points)) {
    points.at(names_of_points.at(point)[0] - 'a').at(names_of_points.at(point)[1] - '1') = point;
  }
  return points;
}();

// Where a point lies in the drawing.
int row_of(Point point) { return 2 * ('7' - names_of_points.at(point)[1]); }
int column_of(Point point) { return 3 + 4 * (names_of_points.at(point)[0] - 'a'); }

// Each pair of neighbours comes in both orders, and is drawn when it runs right or down.
void draw_line(std::vector<std::string>& rows, Point from, Point to) {
  const int down = row_of(to) - row_of(from);
  const int right = column_of(to) - column_of(from);
  if (down == 0) {
    for (int i = 1; i < right; ++i) rows[row_of(from)][column_of(from) + i] = '-';
  } else if (right == 0) {
    for (int i = 1; i < down; ++i) rows[row_of(from) + i][column_of(from)] = '|';
  } else if (down > 0) {
    rows[row_of(from) + 1][column_of(from) + right / 2] = right > 0 ? '\\' : '/';
  }
}

}  // namespace

std::string point_name(Point point) { return std::string(names_of_points.at(point)); }

char* write_point_name(char* out, Point point) {
  return std::copy_n(names_of_points.at(point).begin(), 2, out);
}

std::optional<Point> point_named(std::string_view name) {
  if (name.size() != 2) return std::nullopt;
  const int file = lower_case(name[0]) - 'a';
  const int rank = name[1] - '1';
  if (file < 0 || file >= 7 || rank < 0 || rank >= 7) return std::nullopt;
  const Point point = points_by_place[file][rank];
  return point == no_point ? std::nullopt : std::optional(point);
}

Points parse_points(std::string_view list) {
  static constexpr ByteSet separators(", \t\r\n");
  Points points = 0;
  for (std::string_view name; !(name = take_word(list, separators)).empty();) {
    const std::optional<Point> point = point_named(name);
    if (!point) throw Error(Fault::bad_input, "the board has no point " + quote(name));
    if (contains(points, *point)) throw Error(Fault::bad_input, quote(name) + " is listed twice");
    points |= only(*point);
  }
  return points;
}

std::string colour_name(Colour colour) { return colour == white ? "White" : "Black"; }

Colour parse_colour(std::string_view name) {
  const std::string letters = lower_case(name);
  const std::string_view lower = letters;
  if (lower == "white" || lower == "w") return white;
  if (lower == "black" || lower == "b") return black;
  throw Error(Fault::bad_input, "the side to move must be white or black, not " + quote(name));
}

std::string to_string(Outcome outcome) {
  constexpr std::array names = {"loss", "draw", "win", "unknown"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string move_name(const Rules& rules, const Position& before, const Move& move) {
  std::array<char, longest_move_name> name = {};
  return {name.data(), write_move_name(name.data(), rules, before, move)};
}

char* write_move_name(char* out, const Rules& rules, const Position& before, const Move& move) {
  if (move.from != no_point) {
    out = write_point_name(out, move.from);
    *out++ = '-';
  }
  if (move.to != no_point) out = write_point_name(out, move.to);
  if (move.taken == 0) return out;

  const Points victims = before.stones[opponent(before.turn)];
  for (const Point first : Each(rules.takeable_first(victims, move.taken))) {
    const Points second = move.taken ^ only(first);
    *out++ = 'x';
    out = write_point_name(out, first);
    if (second == 0) break;
    *out++ = 'x';
    return write_point_name(out, *Each(second));
  }
  return out;
}

std::string draw_board(const Rules& rules, const Position& position) {
  constexpr Point bottom_right{4};
  std::vector<std::string> rows(row_of(bottom_right) + 1,
                                std::string(column_of(bottom_right) + 1, ' '));
  for (const Point point : Each(ring_points)) {
    for (const Point next : Each(rules.board().neighbours(only(point)))) {
      draw_line(rows, point, next);
    }
    std::string& row = rows[row_of(point)];
    row[0] = names_of_points.at(point)[1];
    row[column_of(point)] = '.';
    if (contains(position.stones[white], point)) row[column_of(point)] = 'W';
    if (contains(position.stones[black], point)) row[column_of(point)] = 'B';
  }
  std::string drawing;
  for (const std::string& row : rows) drawing += row + "\n";
  return drawing + "   a   b   c   d   e   f   g\n";
}

}  // namespace merels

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
  for (const Point point : Each(any_points)) {
    points.at(names_of_points.at(point)[0] - 'a').at(names_of_points.at(point)[1] - '1') = point;
  }
  return points;
}();

// Where a point lies in the text of a drawing, whose first column has the ranks.
GridPlace drawn_place(const Board& board, Point point) {
  const GridPlace place = grid_place(board, point);
  return {.column = 3 + 4 * place.column, .row = 2 * place.row};
}

// Each pair of neighbours comes in both orders, and is drawn when it runs right or down.
void draw_line(std::vector<std::string>& rows, GridPlace from, GridPlace to) {
  const int down = to.row - from.row;
  const int right = to.column - from.column;
  if (down == 0) {
    for (int i = 1; i < right; ++i) rows[from.row][from.column + i] = '-';
  } else if (right == 0) {
    for (int i = 1; i < down; ++i) rows[from.row + i][from.column] = '|';
  } else if (down > 0) {
    rows[from.row + 1][from.column + right / 2] = right > 0 ? '\\' : '/';
  }
}

char* write_captures(char* out, const Rules& rules, Points victims, Points taken) {
  for (const Point first : Each(rules.takeable_first(victims, taken))) {
    const Points second = taken ^ only(first);
    *out++ = 'x';
    out = write_point_name(out, first);
    if (second == 0) break;
    *out++ = 'x';
    return write_point_name(out, *Each(second));
  }
  return out;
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

std::string board_name(const Rules& rules) {
  return std::string(named_boards.at(rules.board_id).name);
}

void check_points(const Rules& rules, Points points) {
  const Points missing = points & ~rules.board().points();
  if (missing == 0) return;
  const std::string name =
      rules.board_id == standard_board_id ? "" : quote(board_name(rules)) + " ";
  refuse("the board " + name + "has no point " + quote(point_name(*Each(missing))));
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

std::string recorded_name(const Rules& rules, const Position& before, const Move& move,
                          bool stops) {
  std::string name = move_name(rules, before, move);
  if (stops && name.ends_with(declined_capture)) name.resize(name.size() - declined_capture.size());
  return name;
}

char* write_move_name(char* out, const Rules& rules, const Position& before, const Move& move) {
  if (move.from != no_point) {
    out = write_point_name(out, move.from);
    *out++ = '-';
  }
  if (move.to != no_point) out = write_point_name(out, move.to);
  if (move.taken != 0) {
    out = write_captures(out, rules, before.stones[opponent(before.turn)], move.taken);
  }
  if (!rules.capture_optional || !declines_capture(rules, before, move)) return out;
  return std::ranges::copy(declined_capture, out).out;
}

bool declines_capture(const Rules& rules, const Position& before, const Move& move) {
  return count(move.taken) < captures_owed(rules, before, move) &&
         rules.takeable(before.stones[opponent(before.turn)] & ~move.taken) != 0;
}

// The first point of a board is its top left corner.
GridPlace grid_place(const Board& board, Point point) {
  const std::string_view corner = names_of_points.at(*Each(board.points()));
  const std::string_view name = names_of_points.at(point);
  return {.column = name[0] - corner[0], .row = corner[1] - name[1]};
}

int grid_size(const Board& board) { return 2 * grid_place(board, centre_point).column + 1; }

std::string draw_board(const Rules& rules, const Position& position) {
  const Board& board = rules.board();
  const int size = grid_size(board);
  std::vector<std::string> rows(std::size_t{2} * size, std::string(std::size_t{4} * size, ' '));
  for (const Point point : Each(board.points())) {
    const GridPlace place = drawn_place(board, point);
    for (const Point next : Each(board.neighbours_of(point))) {
      draw_line(rows, place, drawn_place(board, next));
    }
    rows.back()[place.column] = names_of_points.at(point)[0];
    std::string& row = rows[place.row];
    row[0] = names_of_points.at(point)[1];
    row[place.column] = '.';
    if (contains(position.stones[white], point)) row[place.column] = 'W';
    if (contains(position.stones[black], point)) row[place.column] = 'B';
  }
  std::string drawing;
  for (const std::string& row : rows) drawing += row + "\n";
  return drawing;
}

}  // namespace merels

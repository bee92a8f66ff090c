#include "tools/report/batch/batch_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/number_list.hpp"
#include "game/records/prose.hpp"
#include "game/records/replay.hpp"
#include "game/records/scanner.hpp"
#include "system/decoder.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// A cell's text in UTF-8, with plain spaces, and without the apostrophe that keeps a
// spreadsheet from taking it for a formula. The text is part of `cell` or of `decoded`.
std::string_view plain_cell(std::string_view cell, std::string& decoded) {
  if (any_byte(cell, [](unsigned char c) { return c < ' ' || c >= 0x80; })) {
    decoded = decode_8_bit(cell);
    respell(decoded, "\u00A0", " ");
    cell = decoded;
  }
  cell = trimmed(cell);
  return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

// A spreadsheet fills up each line of a list with separators.
std::string_view without_padding(std::string_view line) {
  static constexpr ByteSet padding(",;|\t ");
  while (!line.empty() && padding.has(line.back())) line.remove_suffix(1);
  return line;
}

// Spreadsheets may write a count as "7.0", "7,00" or "7E+00".
int read_hand(std::string_view cell, Colour colour) {
  if (parse_integer(cell)) return parse_hand(cell, colour);  // strtod() is slow.
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  char* end = nullptr;
  const double stones = std::strtod(text.c_str(), &end);
  const bool whole = end == text.data() + text.size() && stones == std::floor(stones);
  if (whole && stones >= 0 && stones <= most_stones) return static_cast<int>(stones);
  return parse_hand(cell, colour);
}

bool looks_like_points(std::string_view text) {
  const std::vector<std::string_view> names = words(text, ",; ");
  return !names.empty() && std::ranges::all_of(names, [](std::string_view name) {
    return point_named(name).has_value();
  });
}

// In a game record ; begins a comment, so "d6; f4; d2" would be read as d6 alone.
bool has_move_after_semicolon(std::string_view moves) {
  const std::size_t semicolon = moves.find(';');
  if (semicolon == std::string_view::npos || moves.find('{') < semicolon) return false;
  const std::string_view comment = moves.substr(semicolon, moves.find('\n', semicolon) - semicolon);
  const std::vector<std::string_view> parts = words(comment, "; ,.-xX");
  return !parts.empty() && std::ranges::all_of(parts, [](std::string_view part) {
    return point_named(part) || parse_integer(part);
  });
}

// Refuses a cell whose moves would be skipped silently.
Position after_moves(const Rules& rules, const Position& before, std::string_view moves,
                     Format format) {
  if (moves.empty()) return before;
  if (has_move_after_semicolon(moves)) {
    refuse("a ; begins a comment, so put spaces between the moves of " + quote(moves));
  }
  const Position after = replay_list(rules, before, moves, format).positions.back();
  // Even moves that bring the stones back change the no-progress count.
  if (after == before) {
    refuse(quote(moves) + " has no move outside brackets and comments");
  }
  return after;
}

[[noreturn]] void refuse_column(const std::string& heading, const char* contents) {
  refuse("the column " + heading + " seems to hold " + contents);
}

}  // namespace

Field listed_field(Format format) {
  return format == Format::openspiel || format == Format::playok ? Field::moves : Field::position;
}

ListLine list_line(std::string_view line, Format format) {
  std::string decoded;
  const std::string_view cell = without_padding(plain_cell(line, decoded));
  // A spreadsheet's errors look like comments, but each stands for an item that was lost.
  if (starts_with_any(cell, "#N/A|#REF!|#VALUE!|#NAME?|#NUM!|#DIV/0!")) return ListLine::item;
  const std::string bare = without_remarks(cell);
  const bool is_item = listed_field(format) == Field::moves
                           ? number_list_size(bare) > 0 || begins_first_move(bare)
                           : looks_like_position(bare) || names_start(bare);
  if (is_item) return ListLine::item;
  return bare.empty() || bare.starts_with('%') || is_decoration(bare) ? ListLine::comment
                                                                      : ListLine::other;
}

Columns::Columns(const Cells& header, Format format) : format_(format) {
  std::vector<std::string> headings;
  std::string decoded;
  for (const std::string& text : header) headings.emplace_back(plain_cell(text, decoded));
  find_fields(headings);
  is_list_ = header.size() == 1 && has(listed_field(format));
  if (!give_positions()) return;

  std::vector<bool> is_read(header.size());
  for (std::size_t i = 0; i < field_count; ++i) {
    const auto field = static_cast<Field>(i);
    for (const std::size_t index : indices_[i]) {
      is_read[index] = by_stones() || field == Field::position || field == Field::moves;
    }
  }
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (is_read[i] || trimmed(header[i]).empty()) continue;
    const Hints hints = hints_in(headings[i]);
    if (!hints.result) unread_.push_back({i, quote(trimmed(header[i])), hints});
  }
}

// A column with a field's own name takes precedence over one with a synonym.
void Columns::find_fields(const std::vector<std::string>& headings) {
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (const std::optional<Field> field = field_named(headings[i])) {
      indices_[static_cast<std::size_t>(*field)].push_back(i);
    }
  }
  const auto named = indices_;
  // Beside a position or moves, a column such as "white stones" may well be a count.
  const bool needs_stones = !has(Field::position) && !has(Field::moves);
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const std::optional<Field> field = field_with_synonym(headings[i]);
    if (!field || !named[static_cast<std::size_t>(*field)].empty()) continue;
    const bool is_stones = field == Field::white || field == Field::black || field == Field::turn;
    if (needs_stones || !is_stones) indices_[static_cast<std::size_t>(*field)].push_back(i);
  }
}

bool Columns::give_positions() const {
  return has(Field::position) || has(Field::moves) || by_stones();
}

// Without a column for the turn, "white" and "black" are likely to be the players.
bool Columns::by_stones() const {
  return has(Field::white) && has(Field::black) && has(Field::turn);
}

// Nearly every row is a position, which its shape shows at little cost.
bool Columns::is_comment(const Cells& row) const {
  const std::string& line = row.front();
  return is_list_ && !line.empty() && !looks_like_position(line) &&
         list_line(line, format_) == ListLine::comment;
}

void Columns::check(const std::string& file) const {
  for (std::size_t i = 0; i < field_count; ++i) {
    if (indices_[i].size() > 1) {
      refuse(fmt::format("{} has two columns called {}, or by another name for it", file,
                         to_string(static_cast<Field>(i))));
    }
  }
  if (by_stones() && has(Field::white_hand) != has(Field::black_hand)) {
    refuse(file + " needs both white_hand and black_hand, or neither");
  }
}

std::vector<std::string> Columns::misleading_headings() const {
  std::vector<std::string> headings;
  for (const Unread& column : unread_) {
    const Hints& hints = column.hints;
    const bool may_be_hand = hints.colour && by_stones() && !has(Field::white_hand);
    if (hints.position || hints.moves || hints.turn || hints.hand || may_be_hand) {
      headings.push_back(column.heading);
    }
  }
  return headings;
}

Position Columns::position(const Rules& rules, const Cells& row) const {
  std::string decoded_position;
  std::string decoded_moves;
  const std::string_view given = without_padding(cell(row, Field::position, decoded_position));
  const std::string_view moves = cell(row, Field::moves, decoded_moves);
  if (given.empty() && !fills_stones(row)) {
    if (moves.empty() && (has(Field::position) || by_stones())) refuse("the row has no position");
    check_no_other_start(rules, row);
    return after_moves(rules, start_position(rules), moves, format_);
  }
  const Position before =
      given.empty() ? from_stones(rules, row) : parse_position(rules, given, format_);
  // Beside a position, a dash is the usual way to write "none".
  return moves == "-" ? before : after_moves(rules, before, moves, format_);
}

bool Columns::is_sound_row(const Rules& rules, const Cells& row) const {
  try {
    static_cast<void>(position(rules, row));
    return fills(row, Field::position) || fills(row, Field::moves) || fills_stones(row);
  } catch (const Error&) {
    return false;
  }
}

std::string_view Columns::cell(const Cells& row, Field field, std::string& decoded) const {
  const std::optional<std::size_t> index = index_of(field);
  if (!index) return {};
  if (*index >= row.size()) refuse("the row has too few cells");
  return plain_cell(row[*index], decoded);
}

bool Columns::fills(const Cells& row, Field field) const {
  std::string decoded;
  return !cell(row, field, decoded).empty();
}

bool Columns::fills_stones(const Cells& row) const {
  return by_stones() &&
         (fills(row, Field::white) || fills(row, Field::black) || fills(row, Field::turn));
}

Position Columns::from_stones(const Rules& rules, const Cells& row) const {
  if (!has(Field::white_hand)) check_no_other_hands(row);
  std::string decoded;
  const auto text = [&](Field field) { return cell(row, field, decoded); };
  const Position position = {
      .stones = {parse_points(text(Field::white)), parse_points(text(Field::black))},
      .hands = {read_hand(text(Field::white_hand), white),
                read_hand(text(Field::black_hand), black)},
      .turn = parse_colour(text(Field::turn))};
  check_position(rules, position);
  return position;
}

void Columns::check_no_other_start(const Rules& rules, const Cells& row) const {
  for (const Unread& column : unread_) {
    if (column.index >= row.size()) continue;
    std::string decoded;
    const std::string_view text = plain_cell(row[column.index], decoded);
    // Any notation for a whole board needs a character for each point.
    const bool is_board =
        looks_like_position(text) || (column.hints.position && text.size() >= ring_point_count);
    if (is_board && text != fen(rules, start_position(rules))) {
      refuse_column(column.heading,
                    "a position; call it position if the moves start there, or final_position if "
                    "they end there");
    }
    if (column.hints.colour && !column.hints.moves && looks_like_points(text)) {
      refuse_column(column.heading, "stones, which need the columns white, black and turn");
    }
  }
}

void Columns::check_no_other_hands(const Cells& row) const {
  for (const Unread& column : unread_) {
    if (!column.hints.hand || column.index >= row.size()) continue;
    if (row[column.index].find_first_not_of("0.,;:/- ") != std::string::npos) {
      refuse_column(column.heading,
                    "stones in hand, which need the columns white_hand and black_hand");
    }
  }
}

}  // namespace merels

// Reads and writes the FEN of the Sanmill app, which notation.hpp draws.
#include <algorithm>
#include <array>
#include <span>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using FenFields = std::span<const std::string_view>;

// The indexes of a FEN's fields. The first eight fields are the same in every version.
constexpr std::size_t board_field = 0;
constexpr std::size_t turn_field = 1;
constexpr std::size_t phase_field = 2;
constexpr std::size_t action_field = 3;
constexpr std::size_t counts_field = 4;  // on the board and in hand for White, then for Black
constexpr std::size_t captures_field = 8;
constexpr std::size_t most_fields = 17;

// A FEN lists the inner ring first, and begins each ring at its top midpoint.
constexpr PointOrder fen_order = {17, 18, 19, 20, 21, 22, 23, 16, 9, 10, 11, 12,
                                  13, 14, 15, 8,  1,  2,  3,  4,  5, 6,  7,  0};

constexpr std::size_t rings_size = ring_point_count + 2;  // with the slashes between them

std::array<Points, 2> read_rings_of_fen(std::string_view field) {
  if (field.size() == rings_size && field.find('X') != std::string_view::npos) {
    refuse("the FEN has a blocked point (X), which belongs to unsupported rules");
  }
  return read_rings(field, "O@*", fen_order, "a FEN");
}

// An empty centre may be left out, as it is in Sanmill's own FENs.
std::array<Points, 2> read_board(const Rules& rules, std::string_view field) {
  if (field.size() <= rings_size || field[rings_size] != '/') return read_rings_of_fen(field);
  check_points(rules, only(centre_point));
  std::array<Points, 2> stones = read_rings_of_fen(field.substr(0, rings_size));
  const std::string_view centre = field.substr(rings_size + 1);
  if (centre == "O" || centre == "@") {
    stones[centre == "O" ? white : black] |= only(centre_point);
  } else if (centre != "*") {
    refuse("a FEN's centre is O, @ or '*', not " + quote(centre));
  }
  return stones;
}

void read_counts(FenFields fields, Position& position) {
  for (const Colour colour : {white, black}) {
    const FenFields counts = fields.subspan(counts_field + 2 * colour);
    check_stone_count(counts[0], position.stones[colour], colour_name(colour), "the FEN");
    position.hands[colour] = parse_hand(counts[1], colour);
  }
}

int read_pending_captures(FenFields fields, Colour turn) {
  const auto owed = [&](std::size_t field) {
    if (field >= fields.size()) return 0;
    if (fields[field].starts_with('-')) {
      refuse("the FEN has a negative count of captures, which belongs to unsupported rules");
    }
    return read_count(fields[field], "the count of captures");
  };
  const bool one_count = fields.size() == 11;  // the oldest version counts only the mover's
  const int captures = owed(captures_field + (one_count ? 0 : turn));
  const int others = one_count ? 0 : owed(captures_field + opponent(turn));
  if (fields[phase_field][0] == 'o') return 0;
  if (others > 0) {
    refuse("the FEN gives " + colour_name(opponent(turn)) + " a capture to make out of turn");
  }
  if (fields[action_field][0] == 'r') return std::max(captures, 1);
  if (captures > 0) refuse("the FEN has a capture to make, so its action must be r");
  return 0;
}

void check_letter(std::string_view field, std::string_view letters, const char* what) {
  if (field.size() != 1 || letters.find(field[0]) == std::string_view::npos) {
    refuse(std::string("a FEN's ") + what + " is one of the letters " + quote(letters) + ", not " +
           quote(field));
  }
}

// Checks the extensions such as "ids:nodes" that may follow the fields, and removes them.
std::string_view without_extensions(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return text;
  const std::size_t size = text.find_last_of(blanks, colon) + 1;
  for (const std::string_view token : words(text.substr(size))) {
    if (token != "ids:nodes" && !token.starts_with("p:")) {
      refuse("the FEN's " + quote(token) + " belongs to unsupported rules");
    }
  }
  return text.substr(0, size);
}

// The fields are put in `room`.
FenFields split_fields(std::string_view text, std::array<std::string_view, most_fields>& room) {
  std::size_t size = 0;
  for (std::string_view field; !(field = take_word(text, blank_bytes)).empty(); ++size) {
    if (size < room.size()) room[size] = field;
  }
  constexpr std::array<std::size_t, 5> sizes = {captures_field, 11, 12, 16, most_fields};
  if (std::ranges::count(sizes, size) == 0) {
    refuse("a FEN has 17 fields (or 8, 11, 12 or 16), not " + std::to_string(size));
  }
  return {room.data(), size};
}

void check_fields(FenFields fields) {
  static constexpr ByteSet in_numbers("-0123456789");
  check_letter(fields[turn_field], "wb", "side to move");
  check_letter(fields[phase_field], "pmorn", "phase");
  check_letter(fields[action_field], "psr?", "action");
  for (const std::string_view field : fields.subspan(counts_field)) {
    if (in_numbers.run_in(field) < field.size()) {
      refuse("the FEN has " + quote(field) + " where a number belongs");
    }
  }
}

Position parse_fen(const Rules& rules, std::string_view text) {
  std::array<std::string_view, most_fields> room;
  const FenFields fields = split_fields(without_extensions(text), room);
  check_fields(fields);

  Position position = {.stones = read_board(rules, fields[board_field]),
                       .turn = fields[turn_field][0] == 'w' ? white : black};
  read_counts(fields, position);
  position.pending_captures = read_pending_captures(fields, position.turn);
  if (fields.size() > captures_field) {
    position.quiet_plies = read_count(fields[fields.size() - 2], "the no-progress count");
  }
  // The FEN of a finished game may leave the turn with the side that made the last capture.
  if (fields[phase_field][0] == 'o' &&
      position.stones_left(opponent(position.turn)) < fewest_stones) {
    position.turn = opponent(position.turn);
  }
  return position;
}

}  // namespace

const PositionFormat sanmill_positions = {Format::sanmill, has_three_rings, parse_fen};

std::string fen(const Rules& rules, const Position& position) {
  constexpr std::size_t usual_size = 70;
  std::string text;
  text.reserve(usual_size);
  const auto letter = [&](int point) {
    const auto has = [&](Colour side) { return position.stones[side] >> point & 1; };
    return "*O@O"[has(white) + 2 * has(black)];
  };
  text.assign(rings_size, '/');
  for (int i = 0; i < ring_point_count; ++i) text[i + i / ring_size] = letter(fen_order[i]);
  if (rules.board().has_centre()) text += {'/', letter(centre_point)};
  text += position.turn == white ? " w" : " b";
  if (position.pending_captures > 0) {
    text += position.hands[white] + position.hands[black] > 0 ? " p r" : " m r";
  } else {
    text += position.hands[position.turn] > 0 ? " p p" : " m s";
  }
  const auto owed = [&](Colour side) {
    return side == position.turn ? position.pending_captures : 0;
  };
  // A position has no history, so this is the lowest move number that its hands allow.
  const int move_number = 1 + rules.stones[black] - position.hands[black];
  for (const int number : {count(position.stones[white]), position.hands[white],
                           count(position.stones[black]), position.hands[black], owed(white),
                           owed(black), 0, 0, 0, 0, 0, position.quiet_plies, move_number}) {
    append_number(text += ' ', number);
  }
  return text;
}

}  // namespace merels

// Reads and writes the FEN of the Sanmill app, which notation.hpp draws.
#include <algorithm>
#include <span>
#include <vector>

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

// A FEN lists the inner ring first, and begins each ring at its top midpoint.
constexpr PointOrder fen_order = {17, 18, 19, 20, 21, 22, 23, 16, 9, 10, 11, 12,
                                  13, 14, 15, 8,  1,  2,  3,  4,  5, 6,  7,  0};

std::array<Points, 2> read_board(std::string_view field) {
  if (field.size() == point_count + 2 && field.find('X') != std::string_view::npos) {
    refuse("the FEN has a blocked point (X), which belongs to unsupported rules");
  }
  return read_rings(field, "O@*", fen_order, "a FEN");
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
  if (fields[phase_field] == "o") return 0;
  if (others > 0) {
    refuse("the FEN gives " + colour_name(opponent(turn)) + " a capture to make out of turn");
  }
  if (fields[action_field] == "r") return std::max(captures, 1);
  if (captures > 0) refuse("the FEN has a capture to make, so its action must be r");
  return 0;
}

void check_letter(std::string_view field, std::string_view letters, const std::string& what) {
  if (field.size() != 1 || letters.find(field) == std::string_view::npos) {
    refuse("a FEN's " + what + " is one of the letters " + quote(letters) + ", not " +
           quote(field));
  }
}

// Removes the extensions such as "ids:nodes" that may follow the fields.
FenFields without_extensions(FenFields all) {
  std::size_t size = 0;
  while (size < all.size() && all[size].find(':') == std::string_view::npos) ++size;
  for (const std::string_view token : all.subspan(size)) {
    if (token != "ids:nodes" && !token.starts_with("p:")) {
      refuse("the FEN's " + quote(token) + " belongs to unsupported rules");
    }
  }
  return all.first(size);
}

void check_fields(FenFields fields) {
  constexpr std::array<std::size_t, 5> sizes = {captures_field, 11, 12, 16, 17};
  if (std::find(sizes.begin(), sizes.end(), fields.size()) == sizes.end()) {
    refuse("a FEN has 17 fields (or 8, 11, 12 or 16), not " + std::to_string(fields.size()));
  }
  check_letter(fields[turn_field], "wb", "side to move");
  check_letter(fields[phase_field], "pmorn", "phase");
  check_letter(fields[action_field], "psr?", "action");
  for (const std::string_view field : fields.subspan(counts_field)) {
    if (field.find_first_not_of("-0123456789") != std::string_view::npos) {
      refuse("the FEN has " + quote(field) + " where a number belongs");
    }
  }
}

Position parse_fen(const Rules& /*rules*/, std::string_view text) {
  const std::vector<std::string_view> all = words(text);
  const FenFields fields = without_extensions(all);
  check_fields(fields);

  Position position = {.stones = read_board(fields[board_field]),
                       .turn = parse_colour(fields[turn_field])};
  read_counts(fields, position);
  position.pending_captures = read_pending_captures(fields, position.turn);
  if (fields.size() > captures_field) {
    position.quiet_plies = read_count(fields[fields.size() - 2], "the no-progress count");
  }
  // The FEN of a finished game may leave the turn with the side that made the last capture.
  if (fields[phase_field] == "o" && position.stones_left(opponent(position.turn)) < fewest_stones) {
    position.turn = opponent(position.turn);
  }
  return position;
}

}  // namespace

const PositionFormat sanmill_positions = {Format::sanmill, has_three_rings, parse_fen};

std::string fen(const Rules& rules, const Position& position) {
  std::string text;
  for (int i = 0; i < point_count; ++i) {
    if (i > 0 && i % ring_size == 0) text += '/';
    const Point point{fen_order.at(i)};
    const char stone = contains(position.stones[white], point) ? 'O' : '@';
    text += contains(position.empty(), point) ? '*' : stone;
  }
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
    text += " " + std::to_string(number);
  }
  return text;
}

}  // namespace merels

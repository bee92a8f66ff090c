#include "tools/api/convert.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <limits>

#include "game/notation/notation.hpp"
#include "game/rule_table.hpp"

namespace merels {
namespace {

// Programs that were compiled against earlier headers rely on these sizes.
static_assert(sizeof(merels_rules) == 32 && sizeof(merels_position) == 24);
static_assert(sizeof(merels_move) == 12 && sizeof(merels_value) == 24);
static_assert(sizeof(merels_ranked_move) == 48 && sizeof(merels_options) == 64);
static_assert(sizeof(merels_board) == 352);

static_assert(MERELS_NO_POINT == int{no_point} && MERELS_BLACK == int{black});
static_assert(MERELS_MILL_STONES_NEVER == static_cast<int>(MillStones::never));
static_assert(MERELS_MILL_STONES_ALWAYS == static_cast<int>(MillStones::always));
static_assert(MERELS_DTC == static_cast<int>(Metric::dtc));
static_assert(MERELS_DTW == static_cast<int>(Metric::dtw));

// merels_rules is PackedRules with a wider limit, so a new switch needs no code here:
//
//     PackedRules    0 to 7                8 and 9       10 to 15
//     merels_rules   the first 8 bytes     draw_after    the first 6 bytes of reserved
constexpr std::size_t bytes_before_limit = offsetof(merels_rules, draw_after);
constexpr std::size_t first_spare_byte = 10;

// The C constants, indexed by Outcome.
constexpr std::array<std::int32_t, 4> outcomes = {MERELS_LOSS, MERELS_DRAW, MERELS_WIN,
                                                  MERELS_UNKNOWN};

// The limit leaves room to add a distance to the count without overflow.
constexpr int most_quiet_plies = std::numeric_limits<int>::max() / 2;

}  // namespace

merels_rules to_c(const Rules& rules) {
  const PackedRules bytes = packed(rules);
  merels_rules result = {};
  std::memcpy(&result, bytes.data(), bytes_before_limit);
  result.draw_after = rules.draw_after;
  std::memcpy(&result.reserved, &bytes[first_spare_byte], bytes.size() - first_spare_byte);
  return result;
}

// The arrays have room for a board with every line of the family.
merels_board to_c(const Board& board) {
  merels_board result = {};
  result.points = board.points();
  result.symmetries = board.symmetry_count();
  for (const Points link : board.links()) result.links[result.link_count++] = link;
  for (const Points mill : board.mills()) result.mills[result.mill_count++] = mill;
  return result;
}

merels_position to_c(const Position& position) {
  return {{position.stones[white], position.stones[black]},
          {byte(position.hands[white]), byte(position.hands[black])},
          position.turn,
          byte(position.pending_captures),
          static_cast<std::uint32_t>(position.quiet_plies),
          {}};
}

merels_move to_c(const Move& move) {
  return {static_cast<std::int16_t>(move.from), static_cast<std::int16_t>(move.to), move.taken, 0};
}

merels_value to_c(const Value& value) {
  return {to_c(value.outcome),
          value.dtc.value_or(MERELS_NO_DISTANCE),
          value.dtw.value_or(MERELS_NO_DISTANCE),
          {}};
}

merels_ranked_move to_c(const RankedMove& ranked) {
  return {to_c(ranked.move), to_c(ranked.value), byte(ranked.ends_game), {}};
}

merels_pressure to_c(const Pressure& pressure) {
  return {pressure.score, pressure.replies, pressure.losing_replies, {}};
}

merels_detail to_c(Metric metric) { return static_cast<merels_detail>(metric); }

std::int32_t to_c(Outcome outcome) { return outcomes.at(static_cast<std::size_t>(outcome)); }

const Database& database_of(const merels_database* handle) {
  return required(handle, "the database").database;
}

Rules checked(const merels_rules* rules) {
  const merels_rules& given = required(rules, "the pointer to the rules");
  PackedRules bytes = {};
  std::memcpy(bytes.data(), &given, bytes_before_limit);
  std::memcpy(&bytes[first_spare_byte], &given.reserved, bytes.size() - first_spare_byte);
  std::optional<Rules> result = unpacked(bytes);
  if (!result || !std::ranges::equal(given.reserved, to_c(*result).reserved)) {
    refuse(
        std::string("merels_rules has a value or a reserved field that is unknown to libmerels ") +
        merels_version());
  }
  result->draw_after = at_most(longest_draw_limit, given.draw_after, "draw_after");
  check_rules(*result);
  return *result;
}

std::optional<Rules> optional_rules(const merels_rules* rules) {
  return rules == nullptr ? std::nullopt : std::optional(checked(rules));
}

Points checked_points(const Rules& rules, std::uint32_t points, const char* name) {
  if (const Points strays = points & ~rules.board().points(); strays != 0) {
    refuse(std::string(name) + " has bit " + std::to_string(std::countr_zero(strays)) +
           ", which is no point of the board");
  }
  return points;
}

Position checked(const Rules& rules, const merels_position* position) {
  const merels_position& given = required(position, "the position");
  check_reserved(given.reserved, "merels_position");
  checked_points(rules, given.stones[white], "White's set of points");
  checked_points(rules, given.stones[black], "Black's set of points");
  at_most(black, given.turn, "turn");
  at_most(most_quiet_plies, given.quiet_plies, "quiet_plies");
  const Position result = from_c(given);
  check_position(rules, result);
  return result;
}

Move checked(const Rules& rules, const Position& position, const merels_move* move) {
  return checked(rules, position, required(move, "the move"), legal_moves(rules, position));
}

Move checked(const Rules& rules, const Position& position, const merels_move& move,
             const std::vector<Move>& legal) {
  check_reserved(std::array{move.reserved}, "merels_move");
  const Move result = {Point{move.from}, Point{move.to}, move.taken};
  if (std::find(legal.begin(), legal.end(), result) == legal.end()) {
    refuse("the move {from " + std::to_string(move.from) + ", to " + std::to_string(move.to) +
           ", taken " + std::to_string(move.taken) + "} is not legal in " + fen(rules, position));
  }
  return result;
}

Metric checked_detail(merels_detail detail) {
  return at_most<Metric>(MERELS_DTW, detail, "the detail");
}

Order checked_order(merels_order order) {
  if (order != MERELS_PLAIN && order != MERELS_PRESSURE) {
    refuse("there is no order of moves numbered " + std::to_string(order));
  }
  return order == MERELS_PRESSURE ? Order::pressure : Order::plain;
}

}  // namespace merels

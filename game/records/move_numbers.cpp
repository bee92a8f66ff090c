#include "game/records/move_numbers.hpp"

#include <cstdint>
#include <cstdlib>
#include <string>

#include "system/text.hpp"

namespace merels {
namespace {

// Some lists number every ply: "1. d6 2. f4 3. d2 4. b4". With fewer than four plies it is as
// likely that a move of Black's was dropped, so such a list is not taken that way.
bool numbers_every_ply(const std::vector<WrittenMove>& moves) {
  constexpr std::size_t fewest_plies = 4;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (moves[ply].number != static_cast<int>(ply) + 1) return false;
  }
  return moves.size() >= fewest_plies;
}

RecordError numbering_error(const WrittenMove& move, int ply, std::int64_t plies_early) {
  const std::int64_t gap = std::abs(plies_early);
  return {"move " + std::to_string(move.number.value_or(0)) + " comes " +
              (gap == 1 ? "a ply" : counted(gap, "ply", "plies")) +
              (plies_early > 0 ? " early" : " late") + ", at ply " + std::to_string(ply) + ": " +
              (plies_early > 0 ? "a move before it is missing" : "there is a move too many") +
              ", or the number is wrong",
          move.line, ply};
}

// Each move has a serial: 2 * number in the left column, and one more in the right. The serials
// must rise by one with each ply:
//
//     1. d6  f4  2. d2  3. b4      b4 has the serial 6, but its ply should have 5,
//        2   3      4      6       so move 3 comes a ply early.
std::optional<RecordError> check_columns(const std::vector<WrittenMove>& moves, int first_column,
                                         bool from_start) {
  std::optional<std::int64_t> first_serial;
  if (from_start) first_serial = 2 + first_column;
  for (int ply = 0; ply < std::ssize(moves); ++ply) {
    const WrittenMove& move = moves[ply];
    if (!move.number) continue;
    const std::int64_t left_serial = 2 * std::int64_t{*move.number};
    if (!first_serial) first_serial = left_serial + (first_column + ply) % 2 - ply;
    // Black's move may repeat the number without dots: "2. d2 2. b4".
    const bool repeats = ply == 0 ? first_column == 1 : moves[ply - 1].number == move.number;
    const std::int64_t serial = left_serial + (move.marked_black || repeats ? 1 : 0);
    if (serial != *first_serial + ply)
      return numbering_error(move, ply + 1, serial - *first_serial - ply);
  }
  return std::nullopt;
}

}  // namespace

std::optional<RecordError> misnumbered_move(const std::vector<WrittenMove>& moves, Colour first,
                                            bool from_start) {
  if (moves.empty() || numbers_every_ply(moves)) return std::nullopt;
  std::optional<RecordError> error = check_columns(moves, first == black ? 1 : 0, from_start);
  if (!error || first == white || moves.front().marked_black) return error;

  // Some lists that Black begins put Black's moves in the left column.
  const std::optional<RecordError> exchanged = check_columns(moves, 0, from_start);
  return !exchanged || exchanged->ply > error->ply ? exchanged : error;
}

}  // namespace merels

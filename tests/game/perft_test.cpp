// Counts the move sequences from the start (perft), which checks the move generator as a whole.
#include <span>

#include "game/position.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// The number of sequences of as many moves as there are `lists`, which are working space.
std::uint64_t perft(const Position& position, std::span<std::vector<Move>> lists) {
  std::vector<Move>& moves = lists.front();
  legal_moves(Rules(), position, moves);
  if (lists.size() == 1) return moves.size();
  std::uint64_t total = 0;
  for (const Move& move : moves) total += perft(play(position, move), lists.subspan(1));
  return total;
}

TEST_CASE("perft of the standard game") {
  std::vector<std::vector<Move>> lists;
  for (const std::uint64_t expected : {24, 552, 12144, 255024, 5140800, 99274176}) {
    lists.emplace_back();
    CHECK(perft(start_position(Rules()), lists) == expected);
  }
}

}  // namespace
}  // namespace merels

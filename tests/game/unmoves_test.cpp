// Moves and un-moves mirror each other, on the positions of seeded random games.
#include "game/unmoves.hpp"

#include <algorithm>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/rule_table.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// Whether some legal move has the same origin and destination, whatever it takes.
bool is_pseudo_legal(const Rules& rules, const Position& position, const Move& move) {
  return std::ranges::any_of(legal_moves(rules, position), [&](const Move& legal) {
    return legal.from == move.from && legal.to == move.to;
  });
}

void check_mirrored(const Rules& rules, const Position& position, const Move& played) {
  const Position after = play(position, played);
  int found = 0;
  int wrong = 0;
  for_each_unmove(rules, after, {played.from == no_point, count(played.taken)},
                  [&](const Position& before, const Move& move) {
                    if (before == position && move == played) ++found;
                    const bool overlap = (before.stones[white] & before.stones[black]) != 0;
                    if (overlap || play(before, move) != after) ++wrong;
                    if (!is_pseudo_legal(rules, before, move)) ++wrong;
                  });
  INFO(fen(rules, position) << " " << move_name(rules, position, played));
  REQUIRE(found == 1);
  REQUIRE(wrong == 0);
}

TEST_CASE("a move is among the un-moves of its result, and each of those leads back there") {
  RandomPositions random;
  for (const RuleSet& set : rule_sets) {
    INFO(set.name);
    for (int game = 0; game < 6; ++game) {
      Position position = start_position(set.rules);
      for (int ply = 0; ply < 150 && ending(set.rules, position) == Ending::none; ++ply) {
        const std::vector<Move> moves = legal_moves(set.rules, position);
        // The better of two random moves captures often enough for games to reach flying.
        const Move first = moves[random.below(moves.size())];
        const Move move = first.taken != 0 ? first : moves[random.below(moves.size())];
        check_mirrored(set.rules, position, move);
        position = play(position, move);
        position.quiet_plies = 0;
      }
    }
  }
}

TEST_CASE("flights and double captures are taken back") {
  const Rules rules = parse_rules("tournament");
  for (const char* text : {"w:wa7,d7,c3:bb6,f2,d3,e4:20", "w:wa7,a4,d1,g1:bb6,d6,f6,e3:6"}) {
    const Position position = parse_position(rules, text);
    for (const Move& move : legal_moves(rules, position)) check_mirrored(rules, position, move);
  }
}

}  // namespace
}  // namespace merels

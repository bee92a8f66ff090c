#include "db/index/subspace.hpp"

#include <algorithm>
#include <tuple>

namespace merels {
namespace {

void add_subspaces(const Rules& rules, std::array<int, 2> hands, Colour turn,
                   std::vector<Subspace>& list) {
  const Colour other = opponent(turn);
  for (int mine = std::max(fewest_stones, hands[turn]); mine <= rules.stones[turn]; ++mine) {
    for (int theirs = std::max(fewest_stones, hands[other]); theirs <= rules.stones[other];
         ++theirs) {
      list.push_back({mine - hands[turn], theirs - hands[other], hands[turn], hands[other]});
    }
  }
}

}  // namespace

std::string to_string(const Subspace& subspace) {
  return std::to_string(subspace.mover_board) + "-" + std::to_string(subspace.other_board) + "-" +
         std::to_string(subspace.mover_hand) + "-" + std::to_string(subspace.other_hand);
}

std::uint64_t position_count(const Board& board, const Subspace& subspace) {
  return binomial(board.point_count(), subspace.mover_board) *
         binomial(board.point_count() - subspace.mover_board, subspace.other_board);
}

std::vector<Subspace> subspaces(const Rules& rules) {
  std::vector<Subspace> list;
  for (int white_hand = 0; white_hand <= rules.stones[white]; ++white_hand) {
    for (int black_hand = 0; black_hand <= rules.stones[black]; ++black_hand) {
      for (const Colour turn : {white, black}) {
        if (rules.hands_possible({white_hand, black_hand}, turn)) {
          add_subspaces(rules, {white_hand, black_hand}, turn, list);
        }
      }
    }
  }
  const auto order = [&](const Subspace& s) {
    const std::pair size =
        rules.may_slide(s.mover_hand)
            ? std::pair(s.mover_board + s.other_board, std::min(s.mover_board, s.other_board))
            : std::pair(-s.mover_board, 0);
    return std::tuple(s.mover_hand + s.other_hand, s.mover_hand, size, s.other_board);
  };
  std::sort(list.begin(), list.end(),
            [&](const Subspace& a, const Subspace& b) { return order(a) < order(b); });
  list.erase(std::unique(list.begin(), list.end()), list.end());
  return list;
}

int most_captures(const Rules& rules, int stones, int victims) {
  const int mills = stones >= rules.board().fewest_stones_in_two_mills() ? 2 : stones >= 3 ? 1 : 0;
  return std::min(rules.captures_for(mills), victims);
}

std::vector<Subspace> successors(const Rules& rules, const Subspace& subspace) {
  std::vector<Subspace> list;
  for (const int placed : {0, 1}) {
    if (placed == 1 ? subspace.mover_hand == 0 : !rules.may_slide(subspace.mover_hand)) continue;
    const int most_taken =
        most_captures(rules, subspace.mover_board + placed, subspace.other_board);
    for (int taken = 0; taken <= most_taken; ++taken) {
      const Subspace next = subspace.after(placed, taken);
      if (!next.game_over()) list.push_back(next);
    }
  }
  return list;
}

}  // namespace merels

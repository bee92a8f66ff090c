#include "study/season/openings.hpp"

#include <algorithm>
#include <tuple>

#include "db/index/symmetry.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

Point image_of_point(const Board& board, int symmetry, Point point) {
  return point == no_point ? no_point : *Each(image_of(board, symmetry, only(point)));
}

// The move as it would be written in `shown`, which is an image of the position that it was made
// in.
Move move_as_in(const Board& board, const Position& shown, const Position& position,
                const Move& move) {
  const Stones own =
      (position.turn == shown.turn ? position : with_colours_exchanged(position)).stones;
  int symmetry = 0;
  while (image_of(board, symmetry, own) != shown.stones) {
    ++symmetry;
    MERELS_REQUIRE(symmetry < board.symmetry_count());
  }
  return {image_of_point(board, symmetry, move.from), image_of_point(board, symmetry, move.to),
          image_of(board, symmetry, move.taken)};
}

// Moves count as one if their results are images of each other.
void add_wrong_move(Opening& opening, const ReviewedPly& ply) {
  const Board& board = opening.rules.board();
  ++opening.mistakes;
  const std::uint64_t result = symmetry_key(board, play(ply.position, ply.move));
  for (WrongMove& earlier : opening.played) {
    if (symmetry_key(board, play(opening.position, earlier.move)) != result) continue;
    ++earlier.times;
    return;
  }
  opening.played.push_back(
      {move_as_in(board, opening.position, ply.position, ply.move), ply.after().outcome, 1});
}

}  // namespace

void Openings::add(const Review& review, std::size_t ply, const std::string& file) {
  const ReviewedPly& made = review.plies[ply];
  if (subspace_of(made.position).moving_phase()) return;
  const Key key = {describe(review.rules), symmetry_key(review.rules.board(), made.position)};
  ++reached_[key];
  if (!made.mistake()) return;
  if (!wrong_.contains(key)) {
    wrong_[key] = {.rules = review.rules,
                   .position = made.position,
                   .outcome = made.before().outcome,
                   .line = review.moves_before(ply),
                   .holding = made.best,
                   .file = file,
                   .game = review.record.number};
  }
  add_wrong_move(wrong_[key], made);
}

std::vector<Opening> Openings::worst_first() const {
  std::vector<Opening> list;
  for (const auto& [key, opening] : wrong_) {
    Opening& copy = list.emplace_back(opening);
    copy.reached = reached_.at(key);
    std::stable_sort(copy.played.begin(), copy.played.end(),
                     [](const WrongMove& a, const WrongMove& b) { return a.times > b.times; });
  }
  const auto order = [](const Opening& opening) {
    const int in_hand = opening.position.hands[white] + opening.position.hands[black];
    return std::tuple(-opening.mistakes, -in_hand, opening.reached, opening.game);
  };
  std::stable_sort(list.begin(), list.end(),
                   [&](const Opening& a, const Opening& b) { return order(a) < order(b); });
  return list;
}

}  // namespace merels

#include "study/review/draw_review.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace merels {
namespace {

// Checks one line. `game` has the positions from the game's start to the end of that line.
class LineCheck {
 public:
  LineCheck(DrawCheck& check, History game, std::span<ReviewedPly> plies)
      : check_(&check), game_(game), plies_(plies) {}

  void run() {
    // Going backwards, each search gains from the later ones. A second pass gains from the earlier.
    for (std::size_t at = plies_.size(); at-- > 0;) {
      ReviewedPly& ply = plies_[at];
      const bool turns = ply.checked_after.value.outcome != ply.checked_before.value.outcome;
      ply.checked_after.stands.reset();
      ply.checked_before.stands.reset();
      if (at + 1 < plies_.size()) ply.checked_after.stands = plies_[at + 1].checked_before.stands;
      settle(at, turns ? longest_lookahead : usual_lookahead);
    }
    for (std::size_t at = 0; at < plies_.size(); ++at) {
      ReviewedPly& ply = plies_[at];
      if (at > 0 && !ply.checked_before.stands)
        ply.checked_before.stands = plies_[at - 1].checked_after.stands;
      settle(at, least_lookahead);
      ply.too_late = check_->draws().draw(rules(), up_to(at)) != Draw::none;
      correct_best(at);
    }
  }

 private:
  [[nodiscard]] const Rules& rules() const { return check_->database().rules(); }

  // The game up to the position before a ply of the line.
  [[nodiscard]] History up_to(std::size_t at) const {
    return game_.first(game_.size() - plies_.size() + at);
  }

  void settle(std::size_t at, int lookahead) {
    ReviewedPly& ply = plies_[at];
    if (!ply.checked_after.stands) {
      const Value next = check_->database().try_value(up_to(at + 1).back());
      ply.checked_after.stands = check_->check(up_to(at + 1), next, lookahead).stands;
    }
    if (!ply.checked_before.stands) {
      ply.checked_before = check_->check(up_to(at), ply.checked_before.value, lookahead);
    }
  }

  // Where the tables have a draw before and after the move, the moves that keep it stay as they
  // are.
  void correct_best(std::size_t at) {
    ReviewedPly& ply = plies_[at];
    if (!is_decided(ply.checked_before.value) && ply.checked_after.stands != false) return;
    ply.best_in_tables = std::exchange(ply.best, {});
    if (ply.before().outcome == Outcome::unknown) return;
    const std::vector<RankedMove> ranked = check_->database().moves_by_value(ply.position);
    for (const Move& move : legal_moves(rules(), ply.position)) {
      const CheckedValue value =
          move == ply.move
              ? ply.checked_after
              : check_->check(up_to(at), *std::ranges::find(ranked, move, &RankedMove::move),
                              ply.mistake() ? usual_lookahead : least_lookahead);
      if (value.reaches(ply.before().outcome)) ply.best.push_back(move);
    }
  }

  DrawCheck* check_;
  History game_;
  std::span<ReviewedPly> plies_;
};

void append_line(std::vector<Position>& game, const std::vector<ReviewedPly>& plies,
                 const Position& last) {
  for (const ReviewedPly& ply : plies) game.push_back(ply.position);
  game.push_back(last);
}

}  // namespace

void apply_draw_rules(Review& review) {
  DrawCheck check(*review.database, review.draws);
  if (!check.adds_rules()) return;
  std::vector<std::vector<Position>> games(1);  // the main line, and the latest line at each depth
  append_line(games[0], review.plies, review.last);
  LineCheck(check, games[0], review.plies).run();
  review.checked_last.stands = review.plies.empty()
                                   ? check.check(games[0], review.checked_last.value).stands
                                   : review.plies.back().checked_after.stands;

  for (ReviewedVariation& variation : review.variations) {
    games.resize(variation.depth);
    std::vector<Position> game = games.back();
    game.resize(variation.first_ply);
    append_line(game, variation.plies, variation.last);
    LineCheck(check, game, variation.plies).run();
    games.push_back(std::move(game));
  }
}

}  // namespace merels

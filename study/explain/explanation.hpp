// Says why a move wins or loses: with a line of play, and with a sentence if one fits.
#pragma once

#include <vector>

#include "study/explain/reasons.hpp"

namespace merels {

struct ExplainedLine {
  std::vector<Move> moves = {};
  Reason reason = {};
};

// Either line may be empty. A missing table shortens it, and leaves it without a reason.
struct Explanation {
  // From the position after the move: the opponent's win or, if the move has given a win away, the
  // defence that now draws.
  ExplainedLine refutation = {};
  // From the position before the move, if that is won. It begins with the move if that wins.
  ExplainedLine win = {};
};

// Explains a legal move. Throws MissingTableError unless its outcome and the position's are known.
Explanation explain(const Database& database, const Position& position, const Move& move);

// Its two halves, for a caller that knows the outcomes. `after` is the position after the move, in
// which its capture may be pending, and `outcome` is the move's.
ExplainedLine refutation_of(const Database& database, const Position& before, const Position& after,
                            Outcome outcome);
// The line begins with the `first` moves of both sides, which must keep the win.
ExplainedLine explained_win(const Database& database, const Position& position,
                            const std::vector<Move>& first = {});

}  // namespace merels

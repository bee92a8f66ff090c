#include "study/puzzles/solution.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "db/index/symmetry.hpp"
#include "game/search.hpp"

namespace merels {
namespace {

// Replies are compared by a search of this depth. It is the least that sees a mill which the reply
// threatens, as well as one that it allows.
constexpr int reply_depth = 3;

struct Reply {
  Move move = {};
  int plies_to_lose = 0;  // 0 for a draw, and where the database has no dtw
  int score = 0;
};

bool keeps_for_certain(const Database& database, const Position& position, Outcome outcome,
                       const Move& move) {
  const std::optional<bool> kept = database.keeps(position, outcome, move);
  if (!kept) throw MissingTableError(database.missing_table(position));
  return *kept;
}

// The opponent's legal moves, strongest first. `outcome` is the solver's.
std::vector<Reply> replies_by_strength(const Database& database, const Position& position,
                                       Outcome outcome) {
  if (drawn_by_limit(database.rules(), position)) return {};
  const bool by_dtw = outcome == Outcome::win && database.detail() == Metric::dtw;
  Search search(database.rules());
  std::vector<Reply> replies;
  for (const Move& move : legal_moves(database.rules(), position)) {
    const int plies = by_dtw ? database.value(play(position, move)).dtw.value_or(0) : 0;
    replies.push_back({move, plies, search.score(position, move, reply_depth)});
  }
  std::stable_sort(replies.begin(), replies.end(), [](const Reply& a, const Reply& b) {
    return a.plies_to_lose != b.plies_to_lose ? a.plies_to_lose > b.plies_to_lose
                                              : a.score > b.score;
  });
  return replies;
}

bool about_as_strong(const Reply& reply, const Reply& strongest) {
  return reply.plies_to_lose == strongest.plies_to_lose &&
         reply.score > strongest.score - stone_score / 2;
}

// How a line goes on after one of the solver's moves.
struct Continuation {
  Move reply = {};
  std::vector<Move> answers = {};  // the solver's only moves, or none if the line does not go on
  bool strong = true;
  bool repeats = false;  // a reply leaves an only move, but in a position that the line has had
};

Continuation continuation(const Database& database, const Position& position, Outcome outcome,
                          const std::set<std::uint64_t>& seen) {
  Continuation result;
  std::optional<Reply> strongest;
  for (const Reply& reply : replies_by_strength(database, position, outcome)) {
    if (!keeps_for_certain(database, position, opposite(outcome), reply.move)) continue;
    if (!strongest) strongest = reply;
    const Position next = play(position, reply.move);
    const std::vector<Move> answers = only_moves(database, next, outcome);
    if (answers.empty()) continue;
    if (!seen.contains(symmetry_key(database.rules().board(), next))) {
      return {reply.move, answers, about_as_strong(reply, *strongest)};
    }
    result.repeats = true;
  }
  return result;
}

}  // namespace

std::vector<Move> only_moves(const Database& database, const Position& position, Outcome outcome) {
  if (drawn_by_limit(database.rules(), position)) return {};
  std::vector<Move> kept;
  for (const Move& move : legal_moves(database.rules(), position)) {
    if (!keeps_for_certain(database, position, outcome, move)) continue;
    if (!kept.empty() && (move.from != kept[0].from || move.to != kept[0].to)) return {};
    kept.push_back(move);
  }
  return kept;
}

Solution find_solution(const Database& database, const Position& start, Outcome outcome) {
  Solution solution = {.last_moves = only_moves(database, start, outcome)};
  if (solution.last_moves.empty()) return {};
  std::set<std::uint64_t> seen;
  Position position = start;
  for (int length = 1; length <= longest_solution; ++length) {
    seen.insert(symmetry_key(database.rules().board(), position));
    solution.moves.push_back(solution.last_moves.front());
    if (solution.last_moves.size() > 1) return solution;
    position = play(position, solution.moves.back());
    const Continuation next = continuation(database, position, outcome, seen);
    if (next.answers.empty()) return next.repeats ? Solution() : solution;
    solution.moves.push_back(next.reply);
    solution.last_moves = next.answers;
    solution.strong_replies = solution.strong_replies && next.strong;
    position = play(position, next.reply);
  }
  return {};
}

std::vector<Position> solver_positions(Position start, const std::vector<Move>& moves) {
  std::vector<Position> positions;
  for (std::size_t ply = 0; ply < moves.size(); ++ply) {
    if (ply % 2 == 0) positions.push_back(start);
    start = play(start, moves[ply]);
  }
  return positions;
}

}  // namespace merels

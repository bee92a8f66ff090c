#include "study/play/progress.hpp"

#include <algorithm>
#include <climits>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "db/index/symmetry.hpp"
#include "game/search.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// The search stops after so much work. A position that it visits counts 1, and a lookup 40. Unlike
// a clock, that gives the same move everywhere. Ten times the work finishes few more games.
constexpr int most_work = 400'000;
constexpr int work_of_lookup = 40;

// Beyond the search's reach, a move is judged by looking this many plies ahead, plus a random
// number of up to two slides' worth. The same position then need not get the same move.
constexpr int guessing_depth = 5;
constexpr int most_noise = 12;

// Searches for a forced conversion that keeps the win. The winner tries only winning moves, so
// every conversion of the loser's keeps it too.
class ProgressSearch {
 public:
  explicit ProgressSearch(const Database& database) : database_(&database) {}

  // The move that forces a conversion or a blockade soonest, unless the work runs out first.
  std::optional<Move> quickest(const Position& position, std::span<const RankedMove> moves) {
    for (int plies = 2; work_ < most_work; plies += 2) {
      const auto found = std::ranges::find_if(
          moves, [&](const RankedMove& win) { return yields(play(position, win.move), plies); });
      attempts_.require_complete();
      if (found != moves.end()) return found->move;
    }
    return std::nullopt;
  }

 private:
  // What is known of a position with the loser to move.
  struct Known {
    int yields_in = INT_MAX;
    int holds_for = 0;
    Move defence = {};  // the move that held longest, which is tried first
  };

  // Whether the loser, who is to move, cannot put progress off beyond so many plies.
  bool yields(const Position& position, int plies) {
    Known& known = known_[symmetry_key(database_->rules().board(), position)];
    if (known.yields_in <= plies) return true;
    if (++work_ > most_work || known.holds_for >= plies) return false;
    std::vector<Move> moves = legal_moves(database_->rules(), position);
    const auto held = std::ranges::find(moves, known.defence);
    if (held != moves.end()) std::iter_swap(moves.begin(), held);
    for (const Move& move : moves) {
      if (move.makes_progress() || forces(play(position, move), plies - 1)) continue;
      known.defence = move;
      known.holds_for = plies;
      return false;
    }
    known.yields_in = plies;
    return true;
  }

  // Whether the winner, who is to move, can force progress within so many plies.
  bool forces(const Position& position, int plies) {
    ++work_;
    const Rules& rules = database_->rules();
    const std::vector<Move> moves = legal_moves(rules, position);
    const auto converts = [&](const Move& move) {
      const Position next = play(position, move);
      return move.makes_progress() ? is_lost(next) : ending(rules, next) == Ending::blocked;
    };
    const auto prepares = [&](const Move& move) {
      if (move.makes_progress()) return false;
      const Position next = play(position, move);
      // Two plies are searched in less time than a lookup takes.
      return plies == 3 ? yields(next, 2) && is_lost(next)
                        : is_lost(next) && yields(next, plies - 1);
    };
    return std::ranges::any_of(moves, converts) ||
           (plies >= 3 && std::ranges::any_of(moves, prepares));
  }

  bool is_lost(const Position& position) {
    const auto entry = lost_.try_emplace(symmetry_key(database_->rules().board(), position), false);
    bool& lost = entry.first->second;
    if (entry.second) {
      work_ += work_of_lookup;
      attempts_.run([&] { lost = database_->is_lost(position) == true; });
    }
    return lost;
  }

  const Database* database_;
  int work_ = 0;
  std::unordered_map<std::uint64_t, Known> known_;
  std::unordered_map<std::uint64_t, bool> lost_;
  Attempts attempts_;
};

// 2 if the game has had the position, 1 if the loser can answer with one that it has had, else 0.
int repetitiveness(const Rules& rules, History game, const Position& position) {
  const auto has_had = [&](const Position& later) {
    return std::ranges::any_of(since_progress(game),
                               [&](const Position& earlier) { return same_board(earlier, later); });
  };
  if (has_had(position)) return 2;
  const auto goes_back = [&](const Move& reply) { return has_had(play(position, reply)); };
  return std::ranges::any_of(legal_moves(rules, position), goes_back) ? 1 : 0;
}

}  // namespace

Move progressing_move(const Database& database, History game, std::span<const RankedMove> winning,
                      std::mt19937_64 random) {
  const Position& position = game.back();
  if (winning.size() == 1) return winning.front().move;
  if (const auto move = ProgressSearch(database).quickest(position, winning)) return *move;

  Search search(database.rules(), Evaluation::length);
  std::vector<std::pair<int, int>> promise;
  for (const RankedMove& win : winning) {
    const int noise = static_cast<int>(random() % (most_noise + 1));
    promise.emplace_back(-repetitiveness(database.rules(), game, play(position, win.move)),
                         search.score(position, win.move, guessing_depth) + noise);
  }
  return winning[std::ranges::max_element(promise) - promise.begin()].move;
}

}  // namespace merels

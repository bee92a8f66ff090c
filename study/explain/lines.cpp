#include "study/explain/lines.hpp"

#include <algorithm>
#include <climits>
#include <optional>
#include <tuple>

#include "game/search.hpp"
#include "game/threats.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// In plies. A natural player sees a move, a reply with two threats, a block and the capture.
constexpr int natural_depth = 4;
// A stone is won for good unless a threat and a capture win it back.
constexpr int recapture_depth = 3;
// In the winner's moves. Players follow a series of threats further than quiet play.
constexpr int longest_combination = 4;
// In plies. Without distances the winner may go round in circles.
constexpr int longest_unguided_phase = 40;
constexpr std::size_t longest_holding_line = 9;

int lead_of(const Position& position, Colour side) {
  return position.stones_left(side) - position.stones_left(opponent(side));
}

// Keeps the moves for which key(move) is least, in their order.
void keep_least(std::vector<Move>& moves, const auto& key) {
  if (moves.size() < 2) return;
  std::vector<Move> kept;
  decltype(key(moves[0])) least = {};
  attempt_each(moves, [&](const Move& move) {
    const auto found = key(move);
    if (!kept.empty() && found > least) return;
    if (found < least) kept.clear();
    least = found;
    kept.push_back(move);
  });
  moves = std::move(kept);
}

class LinePlayer {
 public:
  explicit LinePlayer(const Database& database)
      : database_(database),
        rules_(database.rules()),
        stones_(rules_, Evaluation::stones),
        length_(rules_, Evaluation::length) {}

  // Among the moves that lose no more stones than they must, the one that looks best at a glance.
  Move natural_move(const Position& position, std::vector<Move> moves) {
    const auto glance = [&](const Move& move) {
      const Position next = play(position, move);
      return std::tuple(-count(move.taken), count(threats(rules_, next, next.turn)),
                        evaluate(rules_, next, Evaluation::length));
    };
    if (moves.size() == 1) return moves.front();
    std::vector<std::pair<decltype(glance(Move())), Move>> ranked;
    ranked.reserve(moves.size());
    for (const Move& move : moves) ranked.emplace_back(glance(move), move);
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    Move best = ranked.front().second;
    int score = stones_.score(position, best, natural_depth);
    for (const auto& [look, move] : std::span(ranked).subspan(1)) {
      if (!stones_.reaches(position, move, natural_depth, score + 1)) continue;
      best = move;
      score = stones_.score(position, move, natural_depth);
    }
    return best;
  }

  // The winning move that makes its point soonest, unless a missing table hides them all.
  std::optional<Move> winning_move(const PlayedLine& line) {
    const Position& position = line.positions.back();
    std::vector<Move> moves = winning_candidates(position);
    if (moves.empty()) return std::nullopt;
    keep_least(moves, [&](const Move& move) { return plies_to_progress(position, move); });
    keep_least(moves, [&](const Move& move) {
      const Position next = play(position, move);
      return std::ranges::count_if(since_progress(line.positions),
                                   [&](const Position& seen) { return same_board(seen, next); });
    });
    keep_soonest_mills(position, moves);
    return moves.size() == 1 ? moves.front() : length_.best_moves(position, moves, 3).front();
  }

  // Whether the aim is reached, with the loser to move.
  bool has_reached(const Aim& aim, const Position& position) {
    return position.turn != aim.winner && lead_of(position, aim.winner) >= aim.lead &&
           -stones_.score(position, recapture_depth) >= aim.lead * stone_score;
  }

  // Whether a line has gone on without progress for longer than is of use without distances.
  [[nodiscard]] bool is_adrift(const PlayedLine& line) const {
    const Position& position = line.positions.back();
    return std::ssize(since_progress(line.positions)) > longest_unguided_phase &&
           !database_.try_value(position, Metric::dtc).dtc;
  }

 private:
  // Lookups take most of the time, so the quiet moves get none if a capture wins.
  [[nodiscard]] std::vector<Move> winning_candidates(const Position& position) const {
    std::vector<Move> moves = legal_moves(rules_, position);
    std::erase_if(moves, [&](const Move& move) {
      return (move.taken == 0 && ending(rules_, play(position, move)) == Ending::none) ||
             database_.keeps(position, Outcome::win, move) != true;
    });
    return moves.empty() ? database_.known_keeping_moves(position, Outcome::win) : moves;
  }

  [[nodiscard]] int plies_to_progress(const Position& position, const Move& move) const {
    const Position next = play(position, move);
    if (ending(rules_, next) != Ending::none) return 0;
    if (move.makes_progress()) return 1;
    if (database_.detail() == Metric::outcome) return INT_MAX;
    return one_more(database_.loss_distance(next, Metric::dtc)).value_or(INT_MAX);
  }

  void keep_soonest_mills(const Position& position, std::vector<Move>& moves) const {
    for (int later = 0; later < longest_combination && moves.size() > 1; ++later) {
      std::vector<Move> forcing = moves;
      std::erase_if(forcing, [&](const Move& move) {
        return later == 0 ? move.taken == 0
                          : !cannot_stop_mill(rules_, play(position, move), later);
      });
      if (forcing.empty()) continue;
      moves = std::move(forcing);
      return;
    }
  }

  const Database& database_;
  const Rules& rules_;
  Search stones_;
  Search length_;
};

void end_with_last_capture_by(Colour side, PlayedLine& line) {
  std::size_t plies = line.moves.size();
  while (line.moves[plies - 1].taken == 0 || line.positions[plies - 1].turn != side) --plies;
  line.shorten_to(plies);
}

}  // namespace

Aim Aim::from(const Position& position, Colour winner) {
  return {winner, std::max(lead_of(position, winner), 0) + 1};
}

bool play_to_aim(const Database& database, const Aim& aim, const std::vector<Move>& first,
                 PlayedLine& line) {
  const Rules& rules = database.rules();
  LinePlayer player(database);
  while (ending(rules, line.positions.back()) == Ending::none) {
    const Position& position = line.positions.back();
    if (line.moves.size() < first.size()) {
      line.add(first[line.moves.size()]);
    } else if (position.turn != aim.winner) {
      line.add(player.natural_move(position, legal_moves(rules, position)));
    } else if (const auto move =
                   player.is_adrift(line) ? std::nullopt : player.winning_move(line)) {
      line.add(*move);
    } else {
      return false;
    }
    if (ending(rules, line.positions.back()) == Ending::none &&
        player.has_reached(aim, line.positions.back())) {
      end_with_last_capture_by(aim.winner, line);
      break;
    }
  }
  return true;
}

PlayedLine holding_line(const Database& database, const Position& start, Colour defender_side) {
  LinePlayer player(database);
  PlayedLine line(start);
  std::size_t shown = 0;  // the plies up to the defender's last move
  while (line.moves.size() < longest_holding_line) {
    const Position position = line.positions.back();
    if (drawn_by_limit(database.rules(), position)) break;
    const std::vector<Move> moves = database.known_keeping_moves(position, Outcome::draw);
    const bool defends = position.turn == defender_side;
    const bool has_choice = std::ranges::any_of(moves, [&](const Move& move) {
      return move.from != moves[0].from || move.to != moves[0].to;
    });
    if (moves.empty() || (defends && shown > 0 && has_choice)) break;
    line.add(player.natural_move(position, moves));
    if (defends) shown = line.moves.size();
  }
  line.shorten_to(shown);
  return line;
}

}  // namespace merels

#include "study/explain/reasons.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "game/notation/notation.hpp"
#include "game/threats.hpp"

namespace merels {
namespace {

// In the winner's moves. From this length on, a win is called a squeeze, whatever tactic ends it.
constexpr int shortest_squeeze = 8;
constexpr int longest_unstoppable_mill = 3;
constexpr std::size_t most_named_moves = 3;

// In slides. A smaller lead is not worth a remark.
constexpr int least_lead_in_room = 3;

// Another defence might last longer, so a count of moves must not read as forced.
constexpr const char* against_natural_defence = "Against natural defence, ";

std::string points_text(Points points) {
  std::vector<std::string> names;
  for (const Point point : Each(points)) names.push_back(point_name(point));
  return listed(names, "and");
}

class WinReader {
 public:
  WinReader(const Database& database, const PlayedLine& line, Colour winner)
      : database_(database),
        rules_(database.rules()),
        positions_(line.positions),
        moves_(line.moves),
        winner_(winner),
        winner_name_(colour_name(winner)),
        loser_name_(colour_name(opponent(winner))),
        first_(positions_.front().turn == winner ? 0 : 1),
        last_(moves_.size() - 1) {}

  [[nodiscard]] Reason reason() const {
    for (const auto motif : {&WinReader::blockade, &WinReader::running_mill, &WinReader::squeeze,
                             &WinReader::open_mill, &WinReader::two_threats, &WinReader::zugzwang,
                             &WinReader::unstoppable_mill}) {
      if (std::optional<Reason> found = (this->*motif)()) return std::move(*found);
    }
    return {};
  }

 private:
  [[nodiscard]] std::optional<Reason> blockade() const {
    if (ending(rules_, positions_.back()) != Ending::blocked) return std::nullopt;
    const bool at_once = last_ == first_;
    return Reason{Motif::blockade,
                  (at_once ? "" : against_natural_defence) + winner_name_ + " wins by a blockade " +
                      (at_once ? "at once" : "in " + moves_text(last_)) + ": after " + name(last_) +
                      ", " + loser_name_ + " cannot move.",
                  last_};
  }

  [[nodiscard]] std::optional<Reason> running_mill() const {
    for (std::size_t ply = first_; ply <= last_; ply += 2) {
      if (!runs(ply) || (is_long(ply) && is_quiet_before(ply))) continue;
      const Move& move = moves_[ply];
      return Reason{Motif::running_mill,
                    subject(ply) + " starts a running mill: the stone closes a mill on " +
                        point_name(move.to) + ", and " + loser_name_ +
                        " cannot stop it from closing another on " + point_name(move.from) + ".",
                    ply};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Reason> squeeze() const {
    if (!is_long(last_) || !is_quiet_before(last_)) return std::nullopt;
    return Reason{Motif::squeeze,
                  against_natural_defence + winner_name_ + " wins " + prize() +
                      " by a long squeeze of " + moves_text(last_) + lack_of_room() + ".",
                  last_};
  }

  [[nodiscard]] std::optional<Reason> open_mill() const {
    if (last_ != first_ || moves_[last_].to == no_point) return std::nullopt;
    return Reason{Motif::open_mill,
                  winner_name_ + " closes a mill on " + point_name(moves_[last_].to) +
                      " at once, and wins " + prize() + ".",
                  last_};
  }

  [[nodiscard]] std::optional<Reason> two_threats() const {
    if (last_ < first_ + 2) return std::nullopt;
    const std::size_t ply = last_ - 2;
    const Points made = threats_after(ply);
    const Points before = threats(rules_, positions_[ply], winner_);
    if (count(made) < 2 || (made & ~before) == 0 || !is_forced(ply, 1)) return std::nullopt;
    const bool two = count(made) == 2;
    return Reason{Motif::two_threats,
                  subject_taking(ply) + " makes " + (two ? "two" : "more than two") +
                      " threats at once, on " + points_text(made) + ", and " + loser_name_ +
                      " cannot stop " + (two ? "both." : "them all."),
                  ply};
  }

  // Only the latest counts, since that one costs the stone.
  [[nodiscard]] std::optional<Reason> zugzwang() const {
    for (int later = 1; later <= longest_unstoppable_mill; ++later) {
      if (last_ < first_ + 2 * later) break;
      const std::size_t ply = last_ - 2 * later;
      if (!is_zugzwang(positions_[ply + 1])) continue;
      return Reason{Motif::zugzwang,
                    subject_taking(ply) + " puts " + loser_name_ + " in zugzwang: " + loser_name_ +
                        " would hold by passing, but every move loses.",
                    ply};
    }
    return std::nullopt;
  }

  // A move by a stone of the mill is easier to understand than one that only diverts the defence.
  [[nodiscard]] std::optional<Reason> unstoppable_mill() const {
    std::optional<Reason> found = forced_mill(true);
    return found ? found : forced_mill(false);
  }

  // This names the move that opens a mill, if one does, and else the earliest after which a mill
  // is certain. `by_its_stone` says whether that move's stone must be part of the mill.
  [[nodiscard]] std::optional<Reason> forced_mill(bool by_its_stone) const {
    const bool reopened = last_ >= first_ + 2 && opens_last_mill(last_ - 2);
    for (int later = reopened ? 1 : longest_unstoppable_mill; later >= 1; --later) {
      if (last_ < first_ + 2 * later) continue;
      const std::size_t ply = last_ - 2 * later;
      if (!is_quiet(later == 1 ? ply + 1 : ply, last_) || !is_forced(ply, later)) continue;
      if (later == 1 ? threats_after(ply) == 0 : joins_last_mill(ply) != by_its_stone) continue;
      const char* const deed = reopened       ? " opens"
                               : later == 1   ? " threatens"
                               : by_its_stone ? " sets up"
                                              : " forces";
      return Reason{Motif::unstoppable_mill,
                    subject_taking(ply) + deed +
                        " a mill that cannot be stopped: " + how_it_closes(ply, later) + ".",
                    ply};
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string how_it_closes(std::size_t ply, int later) const {
    const Point point = moves_[last_].to;
    const bool can_block = std::ranges::any_of(legal_moves(rules_, positions_[ply + 1]),
                                               [&](const Move& it) { return it.to == point; });
    if (later > 1 || can_block || !contains(threats_after(ply), point)) {
      const char* const when = later == 1   ? "next"
                               : later == 2 ? "within two moves"
                                            : "within three moves";
      return "whatever " + loser_name_ + " plays, one closes " + when + ", here on " +
             point_name(point);
    }
    return loser_name_ + " has no stone that can reach " + point_name(point);
  }

  // Whether the stone that makes this move ends up in the line's last mill.
  [[nodiscard]] bool joins_last_mill(std::size_t ply) const {
    Point point = moves_[ply].to;
    for (std::size_t at = ply + 2; at <= last_; at += 2) {
      if (moves_[at].from == point) point = moves_[at].to;
    }
    const Points stones = positions_.back().stones[winner_];
    const Points without = stones & ~only(moves_[last_].to);
    const Board& board = rules_.board();
    return point != no_point && contains(board.in_mills(stones) & ~board.in_mills(without), point);
  }

  [[nodiscard]] bool opens_last_mill(std::size_t ply) const {
    const Point left = moves_[ply].from;
    return left == moves_[last_].to &&
           contains(rules_.board().in_mills(positions_[ply].stones[winner_]), left);
  }

  // Whether the move takes a stone by a slide, and sliding back takes another after every reply.
  [[nodiscard]] bool runs(std::size_t ply) const {
    const Move& move = moves_[ply];
    const Position& next = positions_[ply + 1];
    if (move.from == no_point || move.taken == 0 || drawn_by_limit(rules_, next)) return false;
    const auto goes_back = [&](const Move& later) {
      return later.from == move.to && later.to == move.from && later.taken != 0;
    };
    const std::vector<Move> replies = legal_moves(rules_, next);
    return !replies.empty() && std::ranges::all_of(replies, [&](const Move& reply) {
      return std::ranges::any_of(legal_moves(rules_, play(next, reply)), goes_back);
    });
  }

  [[nodiscard]] bool is_zugzwang(Position position) const {
    if (!subspace_of(position).moving_phase()) return false;
    position.turn = winner_;
    const Outcome passed = database_.try_value(position, Metric::outcome).outcome;
    return passed == Outcome::draw || passed == Outcome::loss;
  }

  // Says how cramped the loser is when the sliding begins, if the loser has less room.
  [[nodiscard]] std::string lack_of_room() const {
    const auto start = std::ranges::find_if(
        positions_, [](const Position& position) { return subspace_of(position).moving_phase(); });
    if (start == positions_.end()) return "";
    const auto room = [&](Colour side) {
      const Points stones = start->stones[side];
      if (rules_.may_fly(count(stones), 0)) return -1;
      return rules_.board().slides(stones, empty_points(rules_, *start));
    };
    const int less = room(opponent(winner_));
    if (less < 0 || less + least_lead_in_room > room(winner_)) return "";
    return (start == positions_.begin() ? ": " : ": once all stones are placed, ") + loser_name_ +
           " has only " + counted(less, "way", "ways") + " to move, against " + winner_name_ +
           "'s " + std::to_string(room(winner_));
  }

  // A sentence begins with the move and what led to it: "After an exchange of stones, Black's d2".
  [[nodiscard]] std::string subject(std::size_t ply) const {
    std::vector<std::string> earlier;
    bool all_threaten = true;
    for (std::size_t at = first_; at < ply; at += 2) {
      earlier.push_back(name(at));
      if (threats_after(at) == 0) all_threaten = false;
    }
    const auto times = std::ranges::count(earlier, name(ply));
    const std::string move = (times == 0 ? "" : times == 1 ? "second " : "later ") + name(ply);
    std::string own_move = winner_name_ + "'s " + move;
    if (earlier.empty()) return own_move;
    if (!is_quiet_before(ply)) return "After " + fight_before(ply) + ", " + own_move;
    if (earlier.size() > most_named_moves || times > 0) {
      return "After " + std::to_string(earlier.size()) +
             (all_threaten ? " threats in a row, " : " moves of preparation, ") + own_move;
    }
    return winner_name_ + (all_threaten ? " threatens with " : " plays ") + listed(earlier, "and") +
           ", and then " + move;
  }

  // The same, followed by "takes a stone and" if the move does.
  [[nodiscard]] std::string subject_taking(std::size_t ply) const {
    return subject(ply) + (moves_[ply].taken == 0 ? "" : " takes " + stones_taken(ply) + " and");
  }

  [[nodiscard]] std::string fight_before(std::size_t ply) const {
    std::array<int, 2> mills = {};
    for (std::size_t at = first_; at < ply; ++at) {
      if (moves_[at].taken != 0) ++mills.at(positions_[at].turn);
    }
    const int own = mills.at(winner_);
    std::string event = own == 1 ? "a first mill" : std::to_string(own) + " mills";
    if (mills.at(opponent(winner_)) > 0) event = own > 0 ? "an exchange of stones" : "a sacrifice";
    return is_long(ply) ? "a fight of " + moves_text(ply - 2) + ", with " + event : event;
  }

  [[nodiscard]] std::string prize() const {
    return ending(rules_, positions_.back()) != Ending::none ? "the game" : stones_taken(last_);
  }

  [[nodiscard]] std::string stones_taken(std::size_t ply) const {
    return count(moves_[ply].taken) == 1 ? "a stone" : "two stones";
  }

  [[nodiscard]] std::string name(std::size_t ply) const {
    return move_name(rules_, positions_[ply], moves_[ply]);
  }

  // The winner's moves up to this one.
  [[nodiscard]] int moves_up_to(std::size_t ply) const {
    return static_cast<int>(ply - first_) / 2 + 1;
  }
  [[nodiscard]] std::string moves_text(std::size_t ply) const {
    return counted(moves_up_to(ply), "move", "moves");
  }
  [[nodiscard]] bool is_long(std::size_t ply) const { return moves_up_to(ply) >= shortest_squeeze; }

  // Whether no ply from the first to just before the second takes a stone.
  [[nodiscard]] bool is_quiet(std::size_t from, std::size_t to) const {
    return std::ranges::all_of(std::span(moves_).subspan(from, to - from),
                               [](const Move& move) { return move.taken == 0; });
  }
  [[nodiscard]] bool is_quiet_before(std::size_t ply) const { return is_quiet(first_, ply); }

  [[nodiscard]] Points threats_after(std::size_t ply) const {
    return threats(rules_, positions_[ply + 1], winner_);
  }
  [[nodiscard]] bool is_forced(std::size_t ply, int moves) const {
    return cannot_stop_mill(rules_, positions_[ply + 1], moves);
  }

  const Database& database_;
  const Rules& rules_;
  const std::vector<Position>& positions_;
  const std::vector<Move>& moves_;
  Colour winner_;
  std::string winner_name_;
  std::string loser_name_;
  std::size_t first_;  // the winner's first and last ply
  std::size_t last_;
};

}  // namespace

const char* motif_name(Motif motif) {
  constexpr std::array names = {
      "",         "open_mill", "two_threats", "unstoppable_mill", "running_mill",
      "zugzwang", "blockade",  "squeeze",     "saving_mill",      "block",
      "only_move"};
  return names.at(static_cast<std::size_t>(motif));
}

Reason reason_for_win(const Database& database, const PlayedLine& line, Colour winner) {
  if (line.moves.empty() || line.positions.back().turn == winner) return {};
  return WinReader(database, line, winner).reason();
}

Reason reason_for_draw(const Database& database, const PlayedLine& line, Colour defender_side) {
  if (line.moves.empty()) return {};
  const Rules& rules = database.rules();
  const std::size_t ply = line.positions.front().turn == defender_side ? 0 : 1;
  const Position& position = line.positions[ply];
  const Move& move = line.moves[ply];
  const std::string holds =
      colour_name(defender_side) + " holds with " + move_name(rules, position, move);
  if (move.taken != 0) return {Motif::saving_mill, holds + ", which closes a mill.", ply};
  const Points threatened = threats(rules, position, opponent(defender_side));
  if (contains(threatened, move.to) &&
      threats(rules, line.positions[ply + 1], opponent(defender_side)) == 0) {
    return {Motif::block, holds + ", which blocks the mill on " + point_name(move.to) + ".", ply};
  }
  const std::vector<Move> legal = legal_moves(rules, position);
  const bool others_lose = std::ranges::all_of(legal, [&](const Move& other) {
    return other == move || database.keeps(position, Outcome::draw, other) == false;
  });
  if (legal.size() == 1 || !others_lose) return {};
  return {Motif::only_move, holds + ", the only move that does.", ply};
}

}  // namespace merels

#include "db/query/pressure.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

#include "db/index/symmetry.hpp"
#include "game/threats.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// The weights of the terms of the score, in hundredths. Larger weights for stones and room favour a
// lasting advantage over an immediate trap. They are estimates, and bench_opponent measures how
// well they play.
constexpr int tempting_reply_weight = 100;
constexpr int any_reply_weight = 30;
constexpr int stone_weight = 10;
constexpr int room_weight = 2;

// Some of the legal replies, and how many of them lose.
struct Replies {
  int all = 0;
  int losing = 0;
};

bool can_take(const Rules& rules, const Position& position) {
  return position.stones_left(position.turn) >= fewest_stones &&
         threats(rules, position, position.turn) != 0;
}

// The stones that a move gains, less one if the reply can take a stone.
int immediate_gain(const Rules& rules, const Position& position, const Move& move) {
  return count(move.taken) - (can_take(rules, play(position, move)) ? 1 : 0);
}

// The mover's tempting moves, which are those with the highest immediate gain, and all its moves.
std::pair<Replies, Replies> count_replies(const Database& database, const Position& position) {
  if (drawn_by_limit(database.rules(), position)) return {};
  std::map<int, Replies> by_gain;
  Replies any;
  attempt_each(legal_moves(database.rules(), position), [&](const Move& reply) {
    const bool loses = database.keeps(position, Outcome::draw, reply) == false;
    for (Replies* replies : {&any, &by_gain[immediate_gain(database.rules(), position, reply)]}) {
      ++replies->all;
      replies->losing += loses ? 1 : 0;
    }
  });
  return {by_gain.empty() ? Replies() : by_gain.rbegin()->second, any};
}

// The pressure on the side to move. Besides the replies that lose, this counts the other side's
// lead in stones and in room to move, which keeps many replies losing in later plies.
Pressure pressure_on(const Database& database, const Position& position) {
  const Rules& rules = database.rules();
  const Colour other = position.turn;
  const Colour own = opponent(other);
  const auto room = [&](Colour side) {
    return count(rules.board().neighbours(position.stones[side]) & empty_points(rules, position));
  };
  const int lead =
      position.stones_left(own) - position.stones_left(other) - (can_take(rules, position) ? 1 : 0);
  const auto [tempting, any] = count_replies(database, position);
  // The terms are summed as one exact fraction. A sum of doubles would depend on whether the
  // compiler fuses its operations, and equal scores would then be ordered by their rounding errors.
  const std::int64_t tempting_count = std::max(tempting.all, 1);
  const std::int64_t any_count = std::max(any.all, 1);
  const std::int64_t sum =
      any_count * tempting_reply_weight * tempting.losing +
      tempting_count * any_reply_weight * any.losing +
      tempting_count * any_count * (stone_weight * lead + room_weight * (room(own) - room(other)));
  return {static_cast<double>(sum) / static_cast<double>(100 * tempting_count * any_count), any.all,
          any.losing};
}

}  // namespace

std::vector<Move> losing_replies(const Database& database, const Position& position,
                                 const RankedMove& move) {
  if (!move.pressure || move.pressure->losing_replies == 0) return {};
  const Position next = play(position, move.move);
  std::vector<Move> replies = legal_moves(database.rules(), next);
  std::erase_if(replies, [&](const Move& reply) {
    return database.keeps(next, Outcome::draw, reply) != false;
  });
  return replies;
}

void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves) {
  const auto draws = [](const RankedMove& move) { return move.value.outcome == Outcome::draw; };
  const auto first = std::find_if(moves.begin(), moves.end(), draws);
  const auto last = std::find_if_not(first, moves.end(), draws);
  std::map<std::uint64_t, Pressure> by_class;  // Mirror images need their lookups only once.
  attempt_each(std::span(first, last), [&](RankedMove& move) {
    const Position next = play(position, move.move);
    const auto [known, is_new] = by_class.try_emplace(symmetry_key(database.rules().board(), next));
    if (is_new) known->second = pressure_on(database, next);
    move.pressure = known->second;
  });
  std::stable_sort(first, last, [](const RankedMove& a, const RankedMove& b) {
    return a.pressure->score > b.pressure->score;
  });
}

}  // namespace merels

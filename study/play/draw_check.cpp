#include "study/play/draw_check.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "db/index/symmetry.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// Roughly how long a position takes to search. The tables for up to twelve stones soon lie in the
// cache, and in larger ones nearly every lookup decodes a block.
constexpr int cost_of_visit(int stones) { return stones <= 12 ? 1 : stones == 13 ? 32 : 128; }
constexpr int compact_cost = 32;

// Without distances a search may wander, and each ply takes room on the stack.
constexpr int deepest_search = 256;

// Whether quiet moves alone may lead from one position to the other.
bool in_same_phase(const Position& a, const Position& b) {
  return a.hands == b.hands && count(a.occupied()) == count(b.occupied());
}

}  // namespace

std::string doubt_message(const DrawRules& draws) {
  return "the tables do not include " + describe(draws) +
         ", so some wins and losses are not certain";
}

bool CheckedValue::reaches(Outcome outcome) const {
  if (value.outcome == Outcome::unknown) return outcome == Outcome::loss;
  return (stands ? under_rules().outcome : std::min(value.outcome, Outcome::draw)) >= outcome;
}

DrawCheck::DrawCheck(const Database& database, const DrawRules& draws, int most_lookahead)
    : database_(&database),
      draws_(draws.with_limit_of(database.rules())),
      most_lookahead_(most_lookahead) {}

bool DrawCheck::adds_rules() const {
  return adds_limit() || (database_->rules().has_limit() && draws_.limit_beats_blockade) ||
         draws_.repetition != Repetition::off;
}

bool DrawCheck::adds_limit() const {
  return with_limits(database_->rules(), draws_) != database_->rules();
}

CheckedValue DrawCheck::check(History game, const Value& value, int lookahead) {
  if (!is_decided(value) || !adds_rules()) return {value};
  if (draws_.draw(database_->rules(), game) != Draw::none) return {value, false};
  const Position& position = game.back();
  if (ending(database_->rules(), position) != Ending::none) return {value};
  begin(game, value.outcome == Outcome::win ? position.turn : opponent(position.turn), lookahead);
  const Verdict seen = position.pending_captures > 0 ? Verdict() : at_a_glance(position, value);
  return {value, seen ? seen : search(position)};
}

CheckedValue DrawCheck::check(History game, const RankedMove& move, int lookahead) {
  if (!is_decided(move.value) || !adds_rules()) return {move.value};
  std::vector<Position> longer(since_progress(game).begin(), game.end());
  longer.push_back(play(game.back(), move.move));
  return {move.value, check(longer, database_->try_value(longer.back()), lookahead).stands};
}

bool DrawCheck::line_fits(History game, const Move& move) {
  Position position = play(game.back(), move);
  const bool lost = database_->is_lost(position) == true;
  begin(game, lost ? opponent(position.turn) : position.turn, usual_lookahead);
  while (visit(position)) {
    if (is_drawn(position)) return false;
    if (position.turn != winner_) {
      if (const Verdict seen = lost_at_a_glance(position)) return *seen;
    }
    const std::optional<Move> next = next_in_line(position);
    if (!next) return false;
    position = play(position, *next);
  }
  return true;
}

void DrawCheck::begin(History game, Colour winner, int lookahead) {
  winner_ = winner;
  depth_ = 0;
  lookahead_left_ = std::min(lookahead, most_lookahead_);
  seen_twice_.clear();
  attempt_each(since_progress(game), [&](const Position& earlier) {
    if (draws_.occurrences(game, earlier) < 2) return;
    const Value value = database_->try_value(earlier, Metric::dtc);
    if (value.outcome == (earlier.turn == winner ? Outcome::win : Outcome::loss)) {
      seen_twice_.emplace_back(earlier, value.dtc.value_or(0));
    }
  });
}

// Returns false once the lookahead is used up. Unlike a clock, that is the same on every machine.
bool DrawCheck::visit(const Position& position) {
  if (lookahead_left_ <= 0) return false;
  const int stones = position.stones_left(white) + position.stones_left(black);
  lookahead_left_ -= cost_of_visit(stones) * (database_->store().is_compact() ? compact_cost : 1);
  return true;
}

// The winner gains nothing by going round in a circle, so only a position that the game has had
// twice already can come a third time.
bool DrawCheck::is_drawn(const Position& position) const {
  return draws_.limit_reached(database_->rules(), position) ||
         std::ranges::any_of(seen_twice_,
                             [&](const auto& seen) { return same_board(seen.first, position); });
}

// A dtc does not say whether its last ply is a capture or a blockade.
bool DrawCheck::fits(int plies, int limit) const {
  return limit == 0 || plies < limit || (plies == limit && !draws_.limit_beats_blockade);
}

// Whether play from here may meet a position that has come twice. Play by `dtc` only lowers it.
bool DrawCheck::may_repeat(const Position& position, std::optional<int> dtc) const {
  return std::ranges::any_of(seen_twice_, [&](const auto& seen) {
    return in_same_phase(seen.first, position) && (!dtc || seen.second < *dtc);
  });
}

// Whether every win or loss that a placement or capture can lead to has only phases that fit.
bool DrawCheck::later_phases_fit(const Subspace& subspace, Role mover) {
  const Rules& rules = database_->rules();
  if (!adds_limit()) return true;
  const Subspace twin = subspace.after(0, 0);
  const auto successors_fit = [&](const Subspace& from, Role next_mover) {
    return std::ranges::all_of(successors(rules, from), [&](const Subspace& next) {
      return next == from.after(0, 0) || phases_fit(next, next_mover);
    });
  };
  return successors_fit(subspace, opponent(mover)) &&
         (!rules.may_slide(subspace.mover_hand) || successors_fit(twin, mover));
}

// The same for a subspace itself, from a count of 0. Each table records its longest distance.
bool DrawCheck::phases_fit(const Subspace& subspace, Role mover) {
  if (const auto known = phases_fit_.find({subspace, mover}); known != phases_fit_.end()) {
    return known->second;
  }
  const auto own_phase_fits = [&] {
    const int limit = draws_.limit_for(subspace.weaker_side());
    const Rules& rules = database_->rules();
    if (limit == rules.limit_for(subspace.weaker_side()) ||
        !has_tables(rules, subspace, Metric::dtc))
      return true;
    const TableId id = {subspace, mover, Metric::dtc};
    const Store& store = database_->store();
    return store.has(id) && fits(static_cast<int>(store.summary(id).counts.size()) - 1, limit);
  };
  // The small tables go first, since all the larger ones depend on them.
  const bool all_fit = later_phases_fit(subspace, mover) && own_phase_fits();
  return phases_fit_[{subspace, mover}] = all_fit;
}

// The verdict that needs no search, for a position in which the game goes on.
DrawCheck::Verdict DrawCheck::at_a_glance(const Position& position, const Value& value) {
  const int limit = draws_.limit_in(position);
  if (value.dtc && !draws_.in_time(position, *value.dtc)) return false;
  if (value.dtw && !may_repeat(position, std::nullopt) &&
      fits(position.quiet_plies + *value.dtw, draws_.limit_for(fewest_stones))) {
    return true;
  }
  const bool phase_fits = value.dtc ? fits(position.quiet_plies + *value.dtc, limit) : limit == 0;
  const Role mover = position.turn == winner_ ? attacker : defender;
  if (phase_fits && !may_repeat(position, value.dtc) &&
      later_phases_fit(subspace_of(position), mover)) {
    return true;
  }
  return std::nullopt;
}

DrawCheck::Verdict DrawCheck::lost_at_a_glance(const Position& position) {
  if (is_drawn(position)) return false;
  if (ending(database_->rules(), position) != Ending::none) return true;
  Value value = {Outcome::loss, database_->loss_distance(position, Metric::dtc)};
  if (database_->detail() == Metric::dtw)
    value.dtw = database_->loss_distance(position, Metric::dtw);
  return at_a_glance(position, value);
}

DrawCheck::Verdict DrawCheck::search(const Position& position) {
  // A verdict that rests on the game's repetitions holds for no other position or game.
  Settled unshared;
  Settled& settled = may_repeat(position, std::nullopt)
                         ? unshared
                         : settled_[symmetry_key(database_->rules().board(), position)];
  const int plies = position.quiet_plies;
  if (plies <= settled.stands_up_to) return true;
  if (plies >= settled.falls_from) return false;
  if (depth_ == deepest_search || !visit(position)) return std::nullopt;
  ++depth_;
  const Verdict verdict =
      position.turn == winner_ ? search_attacks(position) : search_defences(position);
  --depth_;
  if (verdict == true) settled.stands_up_to = std::max(settled.stands_up_to, plies);
  if (verdict == false) settled.falls_from = std::min(settled.falls_from, plies);
  return verdict;
}

// The win stands if it does after some move, and falls if it does after all.
DrawCheck::Verdict DrawCheck::search_attacks(const Position& position) {
  std::vector<Move> moves = legal_moves(database_->rules(), position);
  std::stable_partition(moves.begin(), moves.end(),
                        [](const Move& move) { return move.taken != 0; });
  std::vector<std::pair<std::array<int, 2>, Position>> open;  // with the order in which to try them
  Verdict verdict = false;
  for (const Move& move : moves) {
    const Position next = play(position, move);
    const std::optional<bool> wins = database_->is_lost(next);
    if (!wins) verdict.reset();
    if (wins != true) continue;
    const Verdict seen = lost_at_a_glance(next);
    if (seen == true) return true;
    if (seen == false) continue;
    const int dtc = database_->loss_distance(next, Metric::dtc).value_or(0);
    open.push_back({{-count(move.taken), dtc}, next});
  }
  std::ranges::stable_sort(open, {}, [](const auto& option) { return option.first; });
  for (const auto& [order, next] : open) {
    const Verdict found = search(next);
    if (found == true) return true;
    if (!found) verdict.reset();
  }
  return verdict;
}

// The win stands if it does after every defence, and falls if it does after some.
DrawCheck::Verdict DrawCheck::search_defences(const Position& position) {
  Verdict verdict = true;
  for (const Move& move : legal_moves(database_->rules(), position)) {
    const Position next = play(position, move);
    const Verdict found = is_drawn(next) ? false : search(next);
    if (found == false) return false;
    if (!found) verdict.reset();
  }
  return verdict;
}

// The loser makes for the longest phase. The winner makes progress as soon as the phase that
// follows fits, and otherwise plays on. Returns nothing if the winner has no such move.
std::optional<Move> DrawCheck::next_in_line(const Position& position) const {
  const bool winning = position.turn == winner_;
  std::optional<Move> best;
  std::array<int, 2> best_order = {};
  for (const RankedMove& ranked : database_->moves(position, Metric::dtc)) {
    if (ranked.value.outcome != (winning ? Outcome::win : Outcome::loss)) continue;
    const Position next = play(position, ranked.move);
    const int dtc = database_->try_value(next, Metric::dtc).dtc.value_or(0);
    const int phase = next.quiet_plies + dtc;
    const int limit = draws_.limit_in(next);
    if (winning && (is_drawn(next) || (limit > 0 && phase > limit))) continue;
    const std::array order = {winning ? next.quiet_plies : 0, winning ? phase : -phase};
    if (!best || order < best_order) std::tie(best, best_order) = std::pair(ranked.move, order);
  }
  return best;
}

}  // namespace merels

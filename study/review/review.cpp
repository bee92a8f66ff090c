#include "study/review/review.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <span>
#include <utility>

#include "game/records/replay.hpp"
#include "study/review/draw_review.hpp"
#include "study/review/record_draws.hpp"
#include "study/review/variations.hpp"

namespace merels {
namespace {

using Reviews = std::vector<Review*>;

// `values` are those of the main line's positions, with the last.
void note_missing_table(const Database& database, Review& review, std::span<const Value> values) {
  const std::size_t at =
      std::ranges::find(values, Outcome::unknown, &Value::outcome) - values.begin();
  if (at == values.size()) return;
  const Position& position = at < review.plies.size() ? review.plies[at].position : review.last;
  review.missing = missing_message(review.missing_table.emplace(database.missing_table(position)));
}

void add_values(const Database& database, const Reviews& reviews, Loop loop,
                const ReportShare& report) {
  std::vector<Position> positions;
  for (Review* review : reviews) {
    review->for_each_line([&](const std::vector<ReviewedPly>& plies, const Position& last) {
      for (const ReviewedPly& ply : plies) positions.push_back(ply.position);
      positions.push_back(last);
    });
  }
  const std::vector<Value> values = try_values(database, positions, Metric::dtw, loop, report);
  std::size_t at = 0;
  for (Review* review : reviews) {
    const std::size_t first = at;
    review->for_each_line([&](std::vector<ReviewedPly>& plies, const Position& /*last*/) {
      for (ReviewedPly& ply : plies) {
        ply.checked_before = {values[at++]};
        // While a capture is pending, the same player is still to act.
        const bool same_player = positions[at].pending_captures > 0;
        ply.checked_after = {same_player ? values[at]
                                         : value_of_move(ply.position, ply.move, values[at])};
      }
      ++at;
    });
    const auto main_line = std::span(values).subspan(first, review->plies.size() + 1);
    review->checked_last = {main_line.back()};
    note_missing_table(database, *review, main_line);
  }
}

void add_best_moves(const Database& database, const Reviews& reviews, Loop loop,
                    const ReportShare& report) {
  std::vector<ReviewedPly*> plies;
  for (Review* review : reviews) {
    review->for_each_line([&](std::vector<ReviewedPly>& line, const Position& /*last*/) {
      for (ReviewedPly& ply : line) plies.push_back(&ply);
    });
  }
  for_each_keeping_moves(
      database, {plies.size(), [&](std::size_t i) { return plies[i]->position; }},
      [&](std::size_t i) { return plies[i]->before().outcome; },
      [&](std::size_t i, std::span<const Move> moves, bool /*certain*/) {
        plies[i]->best.assign(moves.begin(), moves.end());
      },
      loop, report);
}

void sum_up(Review& review) {
  review.doubtful = !review.checked_last.stands;
  for (std::size_t at = 0; at < review.plies.size(); ++at) {
    const ReviewedPly& ply = review.plies[at];
    if (ply.mistake()) review.decisive_ply = at + 1;
    if (!ply.checked_before.stands) review.doubtful = true;
  }
  if (review.doubtful && !review.limit_given && review.missing.empty()) {
    review.missing = doubt_message(review.draws);
  }
  const auto late = std::ranges::find(review.plies, true, &ReviewedPly::too_late);
  if (late != review.plies.end()) {
    review.record.warnings.push_back("a draw rule had ended the game before ply " +
                                     std::to_string(late - review.plies.begin() + 1) +
                                     ", but the record goes on");
  }
}

void add_draw_rules(const Database& /*database*/, const Reviews& reviews, Loop loop,
                    const ReportShare& report) {
  std::atomic<std::size_t> done = 0;
  loop(reviews.size(), [&](std::size_t i) {
    if (reviews[i]->draws != DrawRules()) apply_draw_rules(*reviews[i]);
    sum_up(*reviews[i]);
    report(static_cast<double>(++done) / static_cast<double>(reviews.size()));
  });
}

// Fills in the plies without their values. `rules` are those that `game` was replayed by, which may
// lack the limit of the review's database.
void add_moves(Review& review, const Rules& rules, const Game& game) {
  const Position& start = game.positions.front();
  const int number = first_move_number(review.rules, review.record, start);
  review.plies = unvalued_plies(game, number);
  review.last = game.positions.back();
  const bool pending = review.last.pending_captures > 0 && !game.moves.empty();
  review.last_number =
      number + (start.turn + static_cast<int>(game.moves.size()) - (pending ? 1 : 0)) / 2;
  review.error = game.error;
  // An error of no ply may be a bad FEN, which leaves the start unknown.
  if (!game.error || game.error->ply > 0 || !game.moves.empty()) {
    review.variations = unvalued_variations(rules, review.record, game);
  }
  for (const ReviewedVariation& variation : review.variations) {
    if (!variation.error) continue;
    review.record.warnings.push_back("line " + std::to_string(variation.error->line) +
                                     ", in a variation: " + variation.error->reason);
  }
}

void refuse_record(Review& review, const RecordError& refusal) {
  review.last = start_position(review.rules);
  review.warnings.clear();
  review.error = refusal;
}

// Chooses the database and the draw rules, and replays the record.
void prepare(Review& review, const Databases& databases, std::optional<int> limit) {
  const Choice choice = choose_database(databases, review.record);
  review.rules = (choice.database != nullptr ? *choice.database : databases.main).rules();
  review.warnings = choice.warnings;
  if (choice.database == nullptr) {
    review.wanted_rules = choice.wanted_rules;
    return refuse_record(review, choice.refusal);
  }
  const Game game = replay(review.rules, review.record);
  const StatedDraws stated = stated_draws(
      review.record, game.positions, limit ? limit : choice.draw_after, choice.ending_draw_after);
  if (stated.refusal) return refuse_record(review, *stated.refusal);
  if (const std::string conflict = stated.conflict_with(review.rules);
      !conflict.empty() && !limit) {
    if (!databases.overrules_records)
      return refuse_record(review, {conflict, review.record.line, 0, Remedy::name_rules});
    review.warnings.push_back(conflict + ", which is used as asked");
  }
  review.wanted_rules = choice.wanted_rules;
  review.database = &databases.under_limits(*choice.database, stated.rules, game.positions.front());
  review.rules = review.database->rules();
  review.draws = stated.rules;
  review.limit_given = limit.has_value();
  review.drawn = review.draws.with_limit_of(review.rules).draw(review.rules, game.positions);
  add_moves(review, choice.database->rules(), game);
}

}  // namespace

Outcome Review::stated_result() const {
  const std::string result = record.result();
  if (result == "*") return Outcome::unknown;
  if (result == "1/2-1/2") return Outcome::draw;
  return result == "1-0" ? Outcome::win : Outcome::loss;
}

Outcome Review::result_on_board() const {
  if (error) return Outcome::unknown;
  const Ending end = ending(rules, last);
  if (drawn != Draw::none || end == Ending::full_board) return Outcome::draw;
  if (end == Ending::none) return Outcome::unknown;
  return last.turn == white ? Outcome::loss : Outcome::win;
}

Outcome Review::last_outcome(Colour colour) const {
  return colour == last.turn ? last_value().outcome : opposite(last_value().outcome);
}

bool Review::decided() const {
  if (!decisive_ply || error) return false;
  const auto mistake = plies.begin() + (*decisive_ply - 1);
  // An unknown value could hide a later mistake.
  const bool all_known = std::none_of(mistake, plies.end(), [](const ReviewedPly& ply) {
    return ply.after().outcome == Outcome::unknown;
  });
  if (!all_known || last_outcome(mistake->position.turn) != Outcome::loss) return false;
  return result_on_board() != Outcome::unknown || stated_result() == Outcome::unknown ||
         stated_result() == last_outcome(white);
}

std::string Review::all_warnings(std::string_view separator) const {
  std::string text;
  for (const auto* list : {&warnings, &record.warnings}) {
    for (const std::string& warning : *list) text.append(text.empty() ? "" : separator) += warning;
  }
  return text;
}

std::optional<std::vector<Move>> Review::moves_before(std::size_t ply) const {
  if (plies.front().position != start_position(rules)) return std::nullopt;
  std::vector<Move> moves;
  for (std::size_t i = 0; i < ply; ++i) moves.push_back(plies[i].move);
  return moves;
}

std::vector<Review> review_records(const Databases& databases, std::vector<Record> records,
                                   Loop loop, const ReportShare& report, std::optional<int> limit) {
  std::vector<Review> reviews(records.size());
  std::map<const Database*, Reviews> by_database;
  for (std::size_t i = 0; i < records.size(); ++i) {
    Review& review = reviews[i];
    review.record = std::move(records[i]);
    prepare(review, databases, limit);
    if (review.database != nullptr) by_database[review.database].push_back(&review);
  }
  // The passes over each database's games count for the same share, which is an estimate.
  const double passes = 3 * static_cast<double>(by_database.size());
  int passes_done = 0;
  const ReportShare report_pass = [&](double share) {
    if (report) report((passes_done + share) / passes);
  };
  for (const auto& [database, games] : by_database) {
    for (const auto pass : {add_values, add_best_moves, add_draw_rules}) {
      pass(*database, games, loop, report_pass);
      ++passes_done;
    }
  }
  return reviews;
}

}  // namespace merels

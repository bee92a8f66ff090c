#include "db/query/batch.hpp"

#include <algorithm>

#include "db/query/look_up.hpp"
#include "system/per_thread.hpp"

namespace merels {
namespace {

// Turns rows into questions, and answers into values, for one metric.
class Valuer {
 public:
  Valuer(const Database& database, Metric wanted)
      : rules_(database.rules()), wanted_(wanted), metric_(database.to_read(wanted)) {}

  void ask_value(const Position& position, Questions& questions) const {
    if (position.pending_captures > 0) return ask_moves(position, questions);
    questions.add(position, asked(position, metric_, {}));
  }

  [[nodiscard]] Value value(const Position& position, std::span<const Answer> answers) const {
    if (subspace_of(position).game_over()) return {Outcome::loss, 0, 0};
    if (position.pending_captures == 0) {
      return as_wanted(under_limit(rules_, position, answers.front().value()));
    }
    std::vector<RankedMove>& captures = moves(position, answers);
    sort_best_first(captures);
    return value_of_best_capture(captures);
  }

  void ask_moves(const Position& position, Questions& questions, Asked outcomes = {}) const {
    for (const Move& move : moves_in(position)) {
      const Position next = play(position, move);
      questions.add(next, asked(next, metric_after(position, move, metric_), outcomes));
    }
  }

  // The list lasts until this thread's next call.
  [[nodiscard]] std::vector<RankedMove>& moves(const Position& position,
                                               std::span<const Answer> answers) const {
    auto& ranked = per_thread<std::vector<RankedMove>>();
    ranked.resize(answers.size());
    std::size_t i = 0;
    for (const Move& move : moves_in(position)) {
      ranked[i] = ranked_move(rules_, position, move, metric_, answers[i].value());
      if (wanted_ < metric_) ranked[i].value.dtc.reset();
      ++i;
    }
    return ranked;
  }

  // The list lasts until this thread's next call.
  [[nodiscard]] std::vector<Move>& moves_in(const Position& position) const {
    auto& moves = per_thread<std::vector<Move>>();
    legal_moves(rules_, position, moves);
    return moves;
  }

 private:
  // If a dtc is read only because of the limit, it need not be exact while it is in time.
  [[nodiscard]] Asked asked(const Position& position, Metric metric, Asked asked) const {
    asked.dtc = metric >= Metric::dtc;
    asked.dtw = metric == Metric::dtw;
    if (wanted_ < metric_) {
      const int limit = limit_in(rules_, position);
      asked.harmless_dtc =
          limit == 0 ? longest_draw_limit : std::max(0, limit - position.quiet_plies);
    }
    return asked;
  }

  [[nodiscard]] Value as_wanted(Value value) const {
    if (wanted_ < metric_ && value.dtc != 0) value.dtc.reset();
    return value;
  }

  Rules rules_;
  Metric wanted_;
  Metric metric_;  // what must be read for that
};

}  // namespace

void for_each_value(const Database& database, const Batch& batch, Metric wanted,
                    const std::function<void(std::size_t row, const Value& value)>& take, Loop loop,
                    const ReportShare& report) {
  const Valuer valuer(database, wanted);
  const auto ask = [&](std::size_t row, Questions& questions) {
    valuer.ask_value(batch.at(row), questions);
  };
  const auto tell = [&](std::size_t row, std::size_t /*before*/, std::span<const Answer> answers) {
    take(row, valuer.value(batch.at(row), answers));
  };
  look_up(database, {batch.size, ask, tell, report}, loop);
}

std::vector<Value> try_values(const Database& database, const Batch& batch, Metric wanted,
                              Loop loop, const ReportShare& report) {
  std::vector<Value> values(batch.size);
  const auto take = [&](std::size_t row, const Value& value) { values[row] = value; };
  for_each_value(database, batch, wanted, take, loop, report);
  return values;
}

void for_each_move_values(const Database& database, const Batch& batch, Metric wanted,
                          const TakeMoves& take, Loop loop) {
  const Valuer valuer(database, wanted);
  const auto ask = [&](std::size_t row, Questions& questions) {
    valuer.ask_moves(batch.at(row), questions);
  };
  const auto tell = [&](std::size_t row, std::size_t before, std::span<const Answer> answers) {
    take(row, before, valuer.moves(batch.at(row), answers));
  };
  look_up(database, {batch.size, ask, tell}, loop);
}

// No move does better than the position, so one table decides: a win is kept if the opponent is
// left with a loss, and a draw unless the opponent is left with a win. Every move keeps a loss.
void for_each_keeping_moves(const Database& database, const Batch& batch,
                            const std::function<Outcome(std::size_t row)>& outcome_at,
                            const TakeKeeping& take, Loop loop, const ReportShare& report) {
  const Valuer valuer(database, Metric::outcome);
  const auto ask = [&](std::size_t row, Questions& questions) {
    const Outcome outcome = outcome_at(row);
    if (outcome != Outcome::win && outcome != Outcome::draw) return;
    const bool won = outcome == Outcome::win;
    valuer.ask_moves(batch.at(row), questions, {.win = !won, .loss = won});
  };
  const auto tell = [&](std::size_t row, std::size_t /*before*/, std::span<const Answer> answers) {
    const Outcome outcome = outcome_at(row);
    const Position position = batch.at(row);
    if (outcome == Outcome::unknown) return take(row, {}, false);
    if (outcome == Outcome::loss) return take(row, valuer.moves_in(position), true);
    const std::vector<RankedMove>& ranked = valuer.moves(position, answers);
    auto& keeping = per_thread<std::vector<Move>>();
    keeping.clear();
    bool certain = true;
    for (const RankedMove& move : ranked) {
      if (move.value.outcome == outcome) keeping.push_back(move.move);
      certain = certain && move.value.outcome != Outcome::unknown;
    }
    take(row, keeping, certain);
  };
  look_up(database, {batch.size, ask, tell, report}, loop);
}

}  // namespace merels

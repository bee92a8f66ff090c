#include "study/search/sample/sampler.hpp"

#include <algorithm>
#include <climits>
#include <string>
#include <utility>

#include "system/error.hpp"

namespace merels {
namespace {

// Like sample_rows_at_once, this trades memory against decoding blocks again. It is an estimate.
constexpr std::size_t games_at_once = 20'000;

// Each row needs its own tables, and for its labels the outcomes after its moves.
SubspaceCoverage prepare_filter(const Database& database, Filter& filter) {
  return check_coverage(filter, [&](const Subspace& subspace) {
    const std::optional<MissingTable> missing = missing_for(database, filter, subspace);
    return missing ? missing : missing_after(database, filter, subspace);
  });
}

}  // namespace

std::vector<Condition> sample_conditions() {
  return filter_conditions(
      {{"count", "N", "How many (default: 1000)"},
       {"seed", "N", "The same seed gives the same rows (default: 1)"},
       {"from", "uniform|play", "All positions alike (default), or those of games"},
       {"careless", "PERCENT", "In play, how often any move will do (default: 10)"}});
}

SampleRequest read_sample_request(const Rules& rules, const NamedValues& conditions) {
  SampleRequest request = {read_filter(rules, conditions)};
  // Without a list of subspaces, the sample is one of the database as it is.
  if (!conditions.has("subspace")) request.filter.partial = true;
  request.count = conditions.number("count", 0, INT_MAX).value_or(1000);
  request.seed = conditions.number("seed", 0, INT_MAX).value_or(1);
  request.from_play = conditions.choice("from", {"uniform", "play"}) == 1;
  request.careless_percent = conditions.number("careless", 0, 100).value_or(10);
  if (conditions.has("careless") && !request.from_play) refuse("careless needs a sample from play");
  return request;
}

Sampler::Sampler(Database database, SampleRequest request, Loop loop)
    : database_(std::move(database)),
      request_(std::move(request)),
      loop_(loop),
      coverage_(prepare_filter(database_, request_.filter)),
      uniform_(database_, request_.filter, request_.seed, loop) {
  if (uniform_.matches() == 0 && coverage_.table) throw MissingTableError(*coverage_.table);
  if (uniform_.matches() == 0) refuse("no position of this game meets all these conditions");
  if (request_.from_play) {
    self_play_.emplace(database_, request_.filter, request_.seed, request_.careless_percent, loop);
  }
}

double Sampler::share_done() const {
  return done() ? 1 : static_cast<double>(taken_) / static_cast<double>(request_.count);
}

std::vector<Labelled> Sampler::next(const StepRequest& step) {
  if (done()) return {};
  const std::size_t wanted =
      std::min({request_.count - taken_, step.most_rows, sample_rows_at_once});
  const ReportShare report =
      part_of(step.report, share_done(),
              static_cast<double>(taken_ + wanted) / static_cast<double>(request_.count));
  std::vector<Labelled> rows = self_play_ ? next_played(wanted, step.labels, report)
                                          : next_drawn(wanted, step.labels, report);
  used_ += rows.size();
  taken_ += rows.size();
  return rows;
}

// The positions of a batch depend on its size, so all are drawn even if few are wanted.
std::vector<Labelled> Sampler::next_drawn(std::size_t wanted, Labels labels,
                                          const ReportShare& report) {
  // Drawing needs lookups only if values are asked for. It is then taken for half of the work.
  const double drawing = request_.filter.outcome || request_.filter.distance ? 0.5 : 0;
  if (used_ == drawn_.size()) {
    drawn_ = uniform_.next(std::min(request_.count - taken_, sample_rows_at_once),
                           part_of(report, 0, drawing));
    used_ = 0;
  }
  const auto positions = std::span(drawn_).subspan(used_, std::min(wanted, drawn_.size() - used_));
  return label_all(database_, positions, labels, loop_, part_of(report, drawing, 1));
}

std::vector<Labelled> Sampler::next_played(std::size_t wanted, Labels labels,
                                           const ReportShare& report) {
  if (used_ == played_.size()) {
    const std::size_t games = games_for(wanted);
    games_played_ += games;
    played_ = self_play_.value().play_games(games, [&](std::size_t rows) {
      if (report) report(static_cast<double>(std::min(rows, wanted)) / static_cast<double>(wanted));
    });
    used_ = 0;
  }
  std::vector<Labelled> rows(std::min(wanted, played_.size() - used_));
  std::vector<Labelled*> with_distances;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = std::move(played_[used_ + i]);
    if (labels.value > Metric::outcome && decided(rows[i].value.outcome))
      with_distances.push_back(&rows[i]);
  }
  for_each_value(
      database_,
      {with_distances.size(), [&](std::size_t i) { return with_distances[i]->position; }},
      labels.value.value_or(Metric::outcome),
      [&](std::size_t i, const Value& value) { with_distances[i]->value = value; }, loop_);
  return rows;
}

// The first round of games is sized by their usual length. Each later one is sized by the yield so
// far, plus a quarter, but while that is nothing it is at most 8 times the games already played.
std::size_t Sampler::games_for(std::size_t wanted) const {
  constexpr std::size_t usual_plies = 60;  // an estimate of the length of a game
  if (taken_ == 0 && games_played_ >= games_at_once) {
    refuse("no such position arose in " + std::to_string(games_played_) +
           " games; a uniform sample would find some");
  }
  if (games_played_ == 0) return std::min(wanted / usual_plies + 1, games_at_once);
  const std::size_t estimate = wanted * games_played_ / (taken_ + 1) * 5 / 4 + 1;
  if (taken_ > 0) return std::min(estimate, games_at_once);
  return std::min({estimate, 8 * games_played_, games_at_once - games_played_});
}

}  // namespace merels

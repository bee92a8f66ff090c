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

std::vector<Labelled> Sampler::next(const ReportShare& report) {
  if (done()) return {};
  const std::size_t wanted = request_.count - taken_;
  const ReportRows report_rows = [&](std::size_t rows) {
    const auto all_rows = static_cast<double>(taken_ + std::min(rows, wanted));
    if (report) report(all_rows / static_cast<double>(request_.count));
  };
  std::vector<Labelled> rows =
      self_play_ ? play_round(*self_play_, report_rows) : draw_batch(report_rows);
  rows.resize(std::min(rows.size(), wanted));
  require_labelled(database_, rows);
  taken_ += rows.size();
  return rows;
}

std::vector<Labelled> Sampler::draw_batch(const ReportRows& report) {
  const std::size_t count = std::min(request_.count - taken_, sample_rows_at_once);
  // Drawing needs lookups only if values are asked for. It is then taken for half of the work.
  const double drawing = request_.filter.outcome || request_.filter.distance ? 0.5 : 0;
  const auto report_share = [&](double share) {
    report(static_cast<std::size_t>(share * static_cast<double>(count)));
  };
  const std::vector<Position> positions =
      uniform_.next(count, [&](double share) { report_share(drawing * share); });
  return label(
      database_, positions, [&](double share) { report_share(drawing + (1 - drawing) * share); },
      loop_);
}

// The first round of games is small, so that a small sample is quick. Each later round is sized by
// the yield so far, plus a quarter, but is at most 8 times the games already played.
std::vector<Labelled> Sampler::play_round(SelfPlay& self_play, const ReportRows& report) {
  constexpr std::size_t usual_plies = 60;  // an estimate of the length of a game
  if (taken_ == 0 && games_played_ >= games_at_once) {
    refuse("no such position arose in " + std::to_string(games_played_) +
           " games; a uniform sample would find some");
  }
  const std::size_t wanted = request_.count - taken_;
  const std::size_t estimate =
      games_played_ == 0
          ? wanted / usual_plies + 1
          : std::min(wanted * games_played_ / (taken_ + 1) * 5 / 4 + 1, 8 * games_played_);
  const std::size_t games = std::min(estimate, games_at_once);
  games_played_ += games;
  return self_play.play_games(games, report);
}

}  // namespace merels

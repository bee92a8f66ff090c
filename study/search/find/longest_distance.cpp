#include "study/search/find/longest_distance.hpp"

#include <algorithm>
#include <utility>

#include "db/query/batch.hpp"

namespace merels {
namespace {

// Each range costs a scan of the tables, and some lookups for each of its positions. With these
// estimates the first range costs little more than its scan, and six ranges cover the whole game.
constexpr std::uint64_t first_range_classes = 2000;
constexpr std::uint64_t range_growth = 32;

// The number of classes at each distance of the query's range, by the tables' summaries.
std::vector<std::uint64_t> classes_by_distance(const Database& database, const FindQuery& query) {
  const DistanceRange& range = query.filter.distance.value();
  std::vector<std::uint64_t> classes;
  for (const Subspace& subspace : query.filter.subspaces) {
    for (const Role mover : {attacker, defender}) {
      if (!query.admits(mover == attacker ? Outcome::win : Outcome::loss)) continue;
      const std::vector<Count> counts =
          counts_by_distance(database.store(), database.rules(),
                             query.filter.counts_of({subspace, mover, range.metric}));
      classes.resize(std::max(classes.size(), counts.size()));
      for (int plies = 0; plies < static_cast<int>(counts.size()); ++plies) {
        if (range.contains(plies)) classes[plies] += counts[plies].classes;
      }
    }
  }
  return classes;
}

}  // namespace

LongestDistance::LongestDistance(Database database, FindQuery query, Loop loop)
    : database_(std::move(database)),
      query_(std::move(query)),
      loop_(loop),
      classes_(classes_by_distance(database_, query_)),
      range_classes_(first_range_classes) {
  begin_range();
}

void LongestDistance::step() {
  const DistanceRange range = query_.filter.distance.value();
  for (const Value& value : try_values(database_, cursor_.value().next(), range.metric, loop_)) {
    plies_ = std::max(plies_, range.metric == Metric::dtc ? value.dtc : value.dtw);
  }
  if (plies_ != range.most && !cursor_.value().done()) return;
  cursor_.reset();
  share_left_ /= 2;
  if (!plies_) begin_range();
}

double LongestDistance::share_done() const {
  return 1 - share_left_ * (1 - (cursor_ ? cursor_->share_done() / 2 : 0));
}

void LongestDistance::begin_range() {
  const auto skip_unused = [&] {
    while (!classes_.empty() && classes_.back() == 0) classes_.pop_back();
  };
  skip_unused();
  if (classes_.empty()) return;
  DistanceRange& range = query_.filter.distance.value();
  range.most = static_cast<int>(classes_.size()) - 1;
  for (std::uint64_t total = 0; total < range_classes_ && !classes_.empty(); skip_unused()) {
    total += classes_.back();
    classes_.pop_back();
    range.least = static_cast<int>(classes_.size());
  }
  range_classes_ *= range_growth;
  cursor_.emplace(database_, query_, loop_);
}

}  // namespace merels

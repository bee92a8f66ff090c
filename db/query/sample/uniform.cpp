#include "db/query/sample/uniform.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "db/query/batch.hpp"
#include "db/query/open.hpp"
#include "db/query/sample/shortlist.hpp"
#include "game/error.hpp"

namespace merels {
namespace {

double share(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

// A shortlist for `count` of the `matches`, if that is quicker than trying positions at random.
std::optional<Shortlist> shortlist_if_quicker(const Database& database, const Search& search,
                                              std::uint64_t matches, std::size_t count) {
  const Subspace& subspace = search.table.subspace;
  const std::uint64_t positions = position_count(subspace);
  const double odds = share(positions, matches);
  if (is_compact_path(database.store().path())) {
    if (odds < 1e6) return std::nullopt;
    refuse("such positions are too rare in " + to_string(subspace) +
           " to be found in a compact file; name a folder of tables with --db");
  }
  // In the time of one lookup, a search passes over this many positions, or lists this many slots.
  const double search_time = share(positions, 100'000) + share(search.length, 20);
  constexpr std::uint64_t longest_list = 50'000'000;
  if (search.length > longest_list || (odds - 4) * static_cast<double>(count) < search_time) {
    return std::nullopt;
  }
  return Shortlist(Folder(database.store().path()), search);
}

}  // namespace

UniformSampler::UniformSampler(Database database, Filter filter, std::uint64_t seed)
    : database_(std::move(database)), filter_(std::move(filter)), random_(seed) {
  for (const Subspace& subspace : filter_.subspaces) {
    if (!filter_.outcome && !filter_.distance) {
      add({subspace, std::nullopt, position_count(subspace)});
      continue;
    }
    for (const Outcome outcome : {Outcome::win, Outcome::draw, Outcome::loss}) {
      add({subspace, outcome,
           count_matches(database_.store(), database_.rules(), filter_, subspace, outcome)});
    }
  }
}

void UniformSampler::add(const Stratum& stratum) {
  if (stratum.matches == 0) return;
  totals_.push_back(matches() + stratum.matches);
  strata_.push_back(stratum);
}

std::vector<Position> UniformSampler::next(std::size_t count) {
  std::vector<std::vector<std::size_t>> rows(strata_.size());
  for (std::size_t row = 0; row < count; ++row) {
    const auto place = std::upper_bound(totals_.begin(), totals_.end(), random_.below(matches()));
    rows[place - totals_.begin()].push_back(row);
  }
  std::vector<Position> positions(count);
  for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
    if (rows[stratum].empty()) continue;
    const std::vector<Position> found = find(strata_[stratum], rows[stratum].size());
    for (std::size_t i = 0; i < found.size(); ++i) positions[rows[stratum][i]] = found[i];
  }
  return positions;
}

std::vector<Position> UniformSampler::find(const Stratum& stratum, std::size_t count) {
  const Subspace& subspace = stratum.subspace;
  std::vector<Position> found;
  if (!stratum.outcome) {
    while (found.size() < count) found.push_back(in_colour(random_.next(subspace)));
    return found;
  }
  const Outcome outcome = *stratum.outcome;
  const std::optional<Shortlist> shortlist = shortlist_if_quicker(
      database_, best_search(database_.store(), database_.rules(), filter_, subspace, outcome),
      stratum.matches, count);
  const double odds = std::max(
      1.0, share(shortlist ? shortlist->chances() : position_count(subspace), stratum.matches));

  for (double in_vain = 0; found.size() < count;) {
    const double batch = std::min(std::ceil(odds * static_cast<double>(count - found.size())), 1e6);
    std::vector<Position> tries;
    for (int left = static_cast<int>(batch); left > 0; --left) {
      const std::optional<Position> position =
          shortlist ? shortlist->pick(random_) : random_.next(subspace);
      if (position) tries.push_back(in_colour(*position));
    }
    const std::vector<Position> hits = matching(std::move(tries), outcome);
    found.insert(found.end(), hits.begin(), hits.end());
    in_vain = hits.empty() ? in_vain + batch : 0;
    if (in_vain > 100 * odds) {  // by bad luck, one time in e^100
      throw Error(Fault::damaged, "the tables of " + to_string(subspace) + " in " +
                                      database_.store().path().string() +
                                      " lack positions that they count; run merels verify");
    }
  }
  found.resize(count);
  return found;
}

std::vector<Position> UniformSampler::matching(std::vector<Position> tries, Outcome outcome) const {
  const auto keep = [&](Metric wanted, const auto& passes) {
    const std::vector<Value> values = try_values(database_, tries, wanted);
    std::vector<Position> kept;
    for (std::size_t i = 0; i < tries.size(); ++i) {
      if (passes(values[i])) kept.push_back(tries[i]);
    }
    tries = std::move(kept);
  };
  // Distances take longer, so they are read only where the outcome is right.
  keep(Metric::outcome, [&](const Value& value) { return value.outcome == outcome; });
  if (filter_.distance) {
    keep(filter_.distance->metric, [&](const Value& value) { return filter_.admits(value); });
  }
  return tries;
}

// As in a game that White began, where the hands tell; otherwise either colour is to move.
Position UniformSampler::in_colour(Position position) {
  const bool placing = position.hands[white] + position.hands[black] > 0;
  if (placing ? position.hands[white] > position.hands[black] : random_.below(2) == 1) {
    position = with_colours_exchanged(position);
  }
  return with_possible_colours(database_.rules(), position);
}

}  // namespace merels

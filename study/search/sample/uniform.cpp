#include "study/search/sample/uniform.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "db/query/statistics.hpp"
#include "system/error.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// The constants below are estimates. They decide how random numbers are used, so changing one
// changes the rows that a seed gives.

// The most positions that are tried at once. A larger batch shares more blocks, but needs memory.
constexpr double largest_try_batch = 1e6;

// A list of candidates takes 8 bytes for each, so this limits it to 400 MB.
constexpr std::uint64_t longest_list = 50'000'000;

// A compact file stores too few tables for these searches, and this many lookups for one match
// would take too long.
constexpr double worst_compact_odds = 1e6;

// In the time of one lookup, a search scans this many positions, or lists this many slots.
constexpr std::uint64_t scanned_per_lookup = 100'000;
constexpr std::uint64_t listed_per_lookup = 20;

// The lookups that one match still takes when it is drawn from a list.
constexpr double lookups_with_list = 4;

double share(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

// Lists the candidates, if that finds `count` of the `matches` sooner than random tries would.
std::optional<CandidateList> list_if_quicker(const Database& database,
                                             const CandidateSearch& search, std::uint64_t matches,
                                             std::size_t count, Loop loop) {
  const Subspace& subspace = search.table.subspace;
  const std::uint64_t positions = position_count(database.rules().board(), subspace);
  const double odds = share(positions, matches);
  if (database.store().is_compact()) {
    if (odds < worst_compact_odds) return std::nullopt;
    refuse(
        "such positions are too rare in " + to_string(subspace) + " to be found in a compact file",
        Remedy::use_folder);
  }
  const double search_time =
      share(positions, scanned_per_lookup) + share(search.length, listed_per_lookup);
  const double time_saved = (odds - lookups_with_list) * static_cast<double>(count);
  if (search.length > longest_list || time_saved < search_time) {
    return std::nullopt;
  }
  return CandidateList(database.store(), search, loop);
}

}  // namespace

UniformSampler::UniformSampler(Database database, Filter filter, std::uint64_t seed, Loop loop)
    : database_(std::move(database)),
      filter_(std::move(filter)),
      random_(seed, database_.rules().board()),
      loop_(loop) {
  for (const Subspace& subspace : filter_.subspaces) {
    if (!filter_.outcome && !filter_.distance) {
      add({subspace, std::nullopt,
           subspace_size(database_.store(), database_.rules(), subspace, filter_.only_reachable)
               .positions});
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

std::vector<Position> UniformSampler::next(std::size_t count, const ReportShare& report) {
  MERELS_REQUIRE(count == 0 || matches() > 0);
  std::vector<std::vector<std::size_t>> rows(strata_.size());
  for (std::size_t row = 0; row < count; ++row) {
    const auto total = std::upper_bound(totals_.begin(), totals_.end(), random_.below(matches()));
    rows[total - totals_.begin()].push_back(row);
  }
  std::vector<Position> positions(count);
  std::size_t before = 0;
  const ReportRows report_stratum = [&](std::size_t found) {
    if (report) report(share(before + found, count));
  };
  for (std::size_t stratum = 0; stratum < strata_.size(); ++stratum) {
    if (rows[stratum].empty()) continue;
    const std::vector<Position> found =
        find(strata_[stratum], rows[stratum].size(), report_stratum);
    before += found.size();
    for (std::size_t i = 0; i < found.size(); ++i) positions[rows[stratum][i]] = found[i];
  }
  return positions;
}

std::vector<Position> UniformSampler::find(const Stratum& stratum, std::size_t count,
                                           const ReportRows& report) {
  const Subspace& subspace = stratum.subspace;
  std::vector<Position> found;
  if (!stratum.outcome && !filter_.only_reachable) {
    while (found.size() < count) found.push_back(in_colour(random_.next(subspace)));
    return found;
  }
  const std::optional<CandidateList> candidates =
      list_if_quicker(database_, search_for(stratum), stratum.matches, count, loop_);
  const double odds =
      std::max(1.0, share(candidates ? candidates->chances()
                                     : position_count(database_.rules().board(), subspace),
                          stratum.matches));

  // If there will be more tries than candidates, it is cheaper to look up each candidate once than
  // to look up the same few positions and their images again and again.
  std::vector<bool> entry_matches;
  if (candidates && static_cast<double>(candidates->size()) <
                        std::min(odds * static_cast<double>(count), largest_try_batch)) {
    entry_matches = which_match(candidates->positions(database_.rules()), stratum);
  }

  for (double in_vain = 0; found.size() < count;) {
    const double batch =
        std::min(std::ceil(odds * static_cast<double>(count - found.size())), largest_try_batch);
    const std::vector<Position> tries =
        draw_tries(subspace, candidates, entry_matches, static_cast<int>(batch));
    const std::vector<bool> hits = which_match(tries, stratum);
    in_vain += batch;
    for (std::size_t i = 0; i < tries.size(); ++i) {
      if (!hits[i]) continue;
      found.push_back(tries[i]);
      in_vain = 0;
    }
    report(std::min(found.size(), count));
    if (in_vain > 100 * odds) {  // With sound tables, the chance of this is e^-100.
      throw Error(Fault::damaged,
                  "the tables of " + to_string(subspace) + " in " +
                      database_.store().path().string() + " lack positions that they count",
                  Remedy::verify_database);
    }
  }
  found.resize(count);
  return found;
}

// The stratum must have an outcome, or the filter must ask for reachable positions.
CandidateSearch UniformSampler::search_for(const Stratum& stratum) const {
  const Store& store = database_.store();
  std::vector<CandidateSearch> searches;
  if (stratum.outcome) {
    searches.push_back(
        best_search(store, database_.rules(), filter_, stratum.subspace, *stratum.outcome));
  }
  if (filter_.only_reachable) {
    const TableId table = reachable_table(stratum.subspace);
    searches.push_back(
        {CandidateSearch::Kind::marked, table, {}, store.summary(table).total().classes});
  }
  return std::ranges::min(searches, {}, &CandidateSearch::length);
}

// Makes `draws` draws, from the list if there is one. Unless `entry_matches` is empty, the entries
// that it rules out are dropped.
std::vector<Position> UniformSampler::draw_tries(const Subspace& subspace,
                                                 const std::optional<CandidateList>& candidates,
                                                 const std::vector<bool>& entry_matches,
                                                 int draws) {
  std::vector<Position> tries;
  for (; draws > 0; --draws) {
    if (!candidates) {
      tries.push_back(in_colour(random_.next(subspace)));
    } else if (const std::optional<CandidateList::Pick> pick = candidates->pick(random_)) {
      // The colour is drawn even for a dropped entry, so that dropping does not change the sample.
      const Position position = in_colour(pick->position);
      if (entry_matches.empty() || entry_matches[pick->entry]) tries.push_back(position);
    }
  }
  return tries;
}

// Returns, for each position, whether it is in the stratum and passes the filter.
std::vector<bool> UniformSampler::which_match(const std::vector<Position>& positions,
                                              const Stratum& stratum) const {
  std::vector<bool> matching = stratum.outcome ? which_have(positions, *stratum.outcome)
                                               : std::vector(positions.size(), true);
  if (!filter_.only_reachable) return matching;
  const TableId table = reachable_table(stratum.subspace);
  std::vector<Stones> stones;
  stones.reserve(positions.size());
  for (const Position& position : positions)
    stones.push_back(stones_by_role(position, table.mover));
  const std::vector<int> found = database_.store().read(table, stones, loop_);
  for (std::size_t i = 0; i < found.size(); ++i)
    matching[i] = matching[i] && found[i] != Store::unmarked;
  return matching;
}

// The same for this outcome and the filter's distances.
std::vector<bool> UniformSampler::which_have(const std::vector<Position>& positions,
                                             Outcome outcome) const {
  std::vector<bool> matching;
  std::vector<Position> with_outcome;
  for (const Value& value : try_values(database_, positions, Metric::outcome, loop_)) {
    if (value.outcome == outcome) with_outcome.push_back(positions[matching.size()]);
    matching.push_back(value.outcome == outcome);
  }
  if (!filter_.distance) return matching;

  // Distances take longer, so they are read only where the outcome is right.
  const std::vector<Value> values =
      try_values(database_, with_outcome, filter_.distance->metric, loop_);
  auto value = values.begin();
  for (auto&& matched : matching) {
    if (matched) matched = filter_.admits(*value++);
  }
  return matching;
}

// Chooses the side to move. While stones are in hand, it is the side that would be to move in a
// game that White began. Otherwise it is chosen at random.
Position UniformSampler::in_colour(Position position) {
  const bool placing = position.hands[white] + position.hands[black] > 0;
  if (placing ? position.hands[white] > position.hands[black] : random_.below(2) == 1) {
    position = with_colours_exchanged(position);
  }
  return with_possible_colours(database_.rules(), position);
}

}  // namespace merels

// Samples in which every position that passes a filter is equally likely.
#pragma once

#include <optional>
#include <vector>

#include "db/query/batch.hpp"
#include "study/search/filter.hpp"
#include "study/search/row_source.hpp"
#include "study/search/sample/candidates.hpp"
#include "study/search/sample/random_positions.hpp"

namespace merels {

// Draws a stratified sample. The tables' summaries say how many matches there are for each subspace
// and outcome. Each row first draws a subspace and an outcome, with a chance in proportion to that
// count. Rejection sampling then finds its position.
class UniformSampler {
 public:
  // The database must have every table that the filter needs; see table_lacking().
  UniformSampler(Database database, Filter filter, std::uint64_t seed, Loop loop = on_this_thread);

  // How many arrangements pass the filter.
  [[nodiscard]] std::uint64_t matches() const { return totals_.empty() ? 0 : totals_.back(); }

  // Draws `count` positions independently. matches() must not be 0.
  std::vector<Position> next(std::size_t count, const ReportShare& report = {});

 private:
  struct Stratum {
    Subspace subspace = {};
    std::optional<Outcome> outcome = {};  // without it, any outcome matches
    std::uint64_t matches = 0;
  };

  void add(const Stratum& stratum);
  std::vector<Position> find(const Stratum& stratum, std::size_t count, const ReportRows& report);
  std::vector<Position> draw_tries(const Subspace& subspace,
                                   const std::optional<CandidateList>& candidates,
                                   const std::vector<bool>& entry_matches, int draws);
  [[nodiscard]] CandidateSearch search_for(const Stratum& stratum) const;
  [[nodiscard]] std::vector<bool> which_match(const std::vector<Position>& positions,
                                              const Stratum& stratum) const;
  [[nodiscard]] std::vector<bool> which_have(const std::vector<Position>& positions,
                                             Outcome outcome) const;
  Position in_colour(Position position);

  Database database_;
  Filter filter_;
  RandomPositions random_;
  Loop loop_;
  std::vector<Stratum> strata_;
  std::vector<std::uint64_t> totals_;  // the running total of the matches of `strata_`
};

}  // namespace merels

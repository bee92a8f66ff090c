// Samples in which every position that passes a filter is equally likely.
#pragma once

#include <vector>

#include "db/query/database.hpp"
#include "db/query/sample/filter.hpp"
#include "db/query/sample/random_positions.hpp"

namespace merels {

// The tables' summaries say how many matches each subspace has. So each row first gets a subspace
// and an outcome by those odds, and then tries positions until one matches.
class UniformSampler {
 public:
  // No table that the filter needs may be lacking.
  UniformSampler(Database database, Filter filter, std::uint64_t seed);

  // How many arrangements pass the filter.
  [[nodiscard]] std::uint64_t matches() const { return totals_.empty() ? 0 : totals_.back(); }

  // Each is chosen independently. There must be a match.
  std::vector<Position> next(std::size_t count);

 private:
  struct Stratum {
    Subspace subspace = {};
    std::optional<Outcome> outcome = {};  // without it, all positions match
    std::uint64_t matches = 0;
  };

  void add(const Stratum& stratum);
  std::vector<Position> find(const Stratum& stratum, std::size_t count);
  [[nodiscard]] std::vector<Position> matching(std::vector<Position> tries, Outcome outcome) const;
  Position in_colour(Position position);

  Database database_;
  Filter filter_;
  RandomPositions random_;
  std::vector<Stratum> strata_;
  std::vector<std::uint64_t> totals_;  // of the matches up to each
};

}  // namespace merels

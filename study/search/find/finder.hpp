// An exhaustive search: every position that meets a query, once up to symmetry, with its labels.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/longest_distance.hpp"
#include "study/search/labels.hpp"

namespace merels {

// Call next() or count_next() until the search is done. Each call takes a fraction of a second, and
// may find nothing. The order of the rows does not depend on the loop.
class Finder {
 public:
  // Throws as prepare_query() does.
  Finder(Database database, FindQuery query, Loop loop);

  [[nodiscard]] const SubspaceCoverage& coverage() const { return coverage_; }
  [[nodiscard]] bool done() const;
  [[nodiscard]] double share_done() const;

  // The matches that have been returned or counted so far.
  [[nodiscard]] std::uint64_t found() const { return found_; }

  // Returns the next matches, each in an image that has the pattern as it is written.
  std::vector<Labelled> next();

  // Adds the next matches to found(), without the cost of labelling them.
  void count_next();

 private:
  bool step_towards_longest();
  [[nodiscard]] Position as_shown(Position position) const;

  Database database_;
  FindQuery query_;
  Loop loop_;
  SubspaceCoverage coverage_;
  std::optional<LongestDistance> longest_;
  std::optional<MatchCursor> cursor_;  // absent until the longest distance is known
  std::vector<Position> unlabelled_;   // the next matches, from the last to the first
  StepSize label_step_ = StepSize(64, 1 << 16);
  std::uint64_t found_ = 0;
};

}  // namespace merels

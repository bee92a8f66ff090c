// Finds the longest distance among the matches of a query.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/match_cursor.hpp"

namespace merels {

// Long distances are rare, and a search for rare distances is quick. So this searches the longest
// ones first, and goes on to ever wider ranges below them until one has a match.
class LongestDistance {
 public:
  // The query must be prepared, and have a range of distances.
  LongestDistance(Database database, FindQuery query, Loop loop);

  [[nodiscard]] bool done() const { return !cursor_; }
  void step();

  // How many ranges are needed is not known, so each is taken for half of the work that is left.
  [[nodiscard]] double share_done() const;

  // Once it is done: the distance, or nothing if there is no match.
  [[nodiscard]] std::optional<int> plies() const { return plies_; }

 private:
  void begin_range();

  Database database_;
  FindQuery query_;
  Loop loop_;
  std::vector<std::uint64_t> classes_;  // at each distance below the ranges so far
  std::uint64_t range_classes_;         // the fewest that the next range holds
  double share_left_ = 1;
  std::optional<MatchCursor> cursor_;
  std::optional<int> plies_;
};

}  // namespace merels

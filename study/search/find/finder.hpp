// An exhaustive search: every position that meets a query, once up to symmetry, with its labels.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/longest_distance.hpp"
#include "study/search/row_source.hpp"

namespace merels {

// Each step takes a fraction of a second. The order of the rows does not depend on the loop.
class Finder final : public RowSource {
 public:
  // Throws as prepare_query() does.
  Finder(Database database, FindQuery query, Loop loop);

  [[nodiscard]] const SubspaceCoverage& coverage() const override { return coverage_; }
  [[nodiscard]] bool done() const override;
  [[nodiscard]] double share_done() const override;
  [[nodiscard]] std::uint64_t found() const override { return found_; }

  // Each match is in an image that has the pattern as it is written.
  std::vector<Labelled> next(const StepRequest& step) override;
  void count_next() override;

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
  StepSize label_step_ = StepSize(64, 1 << 18);
  std::uint64_t found_ = 0;
};

}  // namespace merels

// Takes a whole sample, in batches of labelled rows. The command and the library both use it, so a
// seed gives the same rows in each.
#pragma once

#include <optional>
#include <vector>

#include "study/search/conditions.hpp"
#include "study/search/row_source.hpp"
#include "study/search/sample/self_play.hpp"
#include "study/search/sample/uniform.hpp"

namespace merels {

// The more rows are labelled at once, the more of them share each block that is decoded, and the
// more memory they take. The size is an estimate, and affects which rows a seed gives.
inline constexpr std::size_t sample_rows_at_once = 1'000'000;

struct SampleRequest {
  Filter filter = {};
  std::size_t count = 0;
  std::uint64_t seed = 0;
  bool from_play = false;    // Otherwise all positions that pass the filter are equally likely.
  int careless_percent = 0;  // see SelfPlay
};

// The conditions that read_sample_request() knows.
std::vector<Condition> sample_conditions();
SampleRequest read_sample_request(const Rules& rules, const NamedValues& conditions);

// A step takes some seconds, or far longer with rare conditions or a compact file.
class Sampler final : public RowSource {
 public:
  // Throws as check_coverage() does, and a bad-input Error if no position passes the filter.
  Sampler(Database database, SampleRequest request, Loop loop);

  [[nodiscard]] const SubspaceCoverage& coverage() const override { return coverage_; }
  [[nodiscard]] bool done() const override { return taken_ == request_.count; }
  [[nodiscard]] double share_done() const override;
  [[nodiscard]] std::uint64_t found() const override { return taken_; }
  std::vector<Labelled> next(const StepRequest& step) override;

 private:
  std::vector<Labelled> next_drawn(std::size_t wanted, Labels labels, const ReportShare& report);
  std::vector<Labelled> next_played(std::size_t wanted, Labels labels, const ReportShare& report);
  [[nodiscard]] std::size_t games_for(std::size_t wanted) const;

  Database database_;
  SampleRequest request_;
  Loop loop_;
  SubspaceCoverage coverage_;
  UniformSampler uniform_;
  std::optional<SelfPlay> self_play_;
  std::vector<Position> drawn_;  // One of these two holds the latest batch,
  std::vector<Labelled> played_;
  std::size_t used_ = 0;  // and so many of its rows have been taken.
  std::size_t taken_ = 0;
  std::size_t games_played_ = 0;
};

}  // namespace merels

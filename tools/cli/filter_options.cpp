#include "tools/cli/filter_options.hpp"

#include <string>

#include "system/io/output.hpp"

namespace merels {

std::vector<Option> filter_options() {
  return {{"--subspace", "LIST", "Stones on the board, then in hand, mover first: 5-4,*-3,6-6-1-1"},
          {"--phase", "placing|moving", "Only positions with, or without, stones in hand"},
          {"--value", "win|draw|loss", "Only this value, for the side to move"},
          {"--dtc", "RANGE", "Only these plies to the next capture, such as 7, 5-20 or 100-"},
          {"--dtw", "RANGE", "Only these plies to the end"},
          {"--partial", "", "Leave out the subspaces that lack tables, instead of failing"}};
}

std::vector<Option> around_filter_options(std::vector<Option> before,
                                          const std::vector<Option>& after) {
  for (const Option& option : filter_options()) before.push_back(option);
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

Filter read_filter(const Rules& rules, const Arguments& arguments) {
  arguments.exclude("--dtc", {"--dtw"});
  Filter filter = {
      subspaces_named(rules, arguments.text("--subspace").value_or(std::string(every_subspace)))};
  filter.partial = arguments.has("--partial");
  if (const std::optional<int> phase = arguments.choice("--phase", {"placing", "moving"})) {
    keep_phase(filter.subspaces, phase == 1);
  }
  if (const auto outcome = arguments.choice("--value", {"loss", "draw", "win"})) {
    filter.outcome = static_cast<Outcome>(*outcome);
  }
  if (const auto dtc = arguments.range("--dtc")) {
    filter.distance = {Metric::dtc, dtc->first, dtc->second};
  }
  if (const auto dtw = arguments.range("--dtw")) {
    if (rules.draw_after > 0) refuse("there is no dtw under --draw-after; use --dtc");
    filter.distance = {Metric::dtw, dtw->first, dtw->second};
  }
  return filter;
}

void warn_of_left_out(const SubspaceCoverage& coverage) {
  if (coverage.left_out > 0) tell("Note: " + coverage.note() + "\n");
}

}  // namespace merels

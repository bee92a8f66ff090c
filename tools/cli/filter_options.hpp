// The options by which commands choose subspaces and values.
#pragma once

#include <vector>

#include "study/search/coverage.hpp"
#include "system/named_values.hpp"

namespace merels {

// --subspace, --phase, --value, --dtc, --dtw and --partial.
std::vector<Option> filter_options();

// The same, between other options of a command.
std::vector<Option> around_filter_options(std::vector<Option> before,
                                          const std::vector<Option>& after);

Filter read_filter(const Rules& rules, const Arguments& arguments);

// Says on standard error if subspaces were left out.
void warn_of_left_out(const SubspaceCoverage& coverage);

}  // namespace merels

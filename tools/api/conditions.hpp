// Converts the conditions of merels_study.h. Each function throws a bad-input Error for any that
// makes no sense.
#pragma once

#include <merels_study.h>

#include "study/puzzles/generator.hpp"
#include "study/search/find/find_query.hpp"
#include "study/search/sample/sampler.hpp"

namespace merels {

FindQuery checked(const Rules& rules, const merels_search* search);
SampleRequest checked(const Rules& rules, const merels_sampling* sampling);
PuzzleFilter checked(const merels_puzzle_options* options);

}  // namespace merels

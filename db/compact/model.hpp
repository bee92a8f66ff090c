// The logistic model that predicts a patch bit by bit. Every number here, in marks_model.hpp and in
// distance_model.hpp is part of the file format, which docs/internals/compact-format.md specifies.
//
// A bit's *logit* (its log-odds) is the sum of a few of the table's weights. An *input* is the
// index of such a weight, and depends on the cell's features and its neighbours. The same loops
// train the weights, encode and decode, by taking a different *coder*. A coder has the functions
// code() and settle() of range_coder.hpp, and these:
//
//     int weight(input)              in 1/1024 of a logit
//     void learn(input, int error)   adjusts a weight; only if its constant `learns` is true
#pragma once

#include <algorithm>
#include <array>

#include "db/compact/features.hpp"
#include "db/compact/range_coder.hpp"
#include "db/table/block_codec.hpp"

namespace merels::compact {

// Bit c of word r is the cell at row r and column c.
using Marks = std::array<std::uint64_t, patch_side>;

struct PatchValues {
  Patch patch = {};
  Marks marks = {};
  Distances plies = {};  // for each mark, row by row, in a table of distances
};

// Where each kind of input begins among the weights.
namespace inputs {

// For outcomes.
inline constexpr int low_features = 0;
inline constexpr int high_features = low_features + feature_values;
inline constexpr int neighbours = high_features + feature_values;
inline constexpr int ring_orbit = neighbours + (1 << 12);
inline constexpr int middle_orbit = ring_orbit + Rings::orbit_count;
inline constexpr int for_outcomes = middle_orbit + Rings::orbit_count;

// A distance is coded as the answers to a series of questions. The first three each have their own
// weights for the features, and the later ones share a fourth set.
inline constexpr int near_distances = 4 * 2 * feature_values;
inline constexpr int for_distances = near_distances + 16 * 16 * 16;

}  // namespace inputs

// The logistic function, for logits in units of 1/32. It is computed with integers so that every
// machine gets the same table: each unit takes 1/32 off the odds, up to a logit of 11. The table
// goes on as far as three weights can reach, so that a distance needs no test of its logits.
inline constexpr int logit_limit = 3 * 256;
inline constexpr auto probabilities = [] {
  std::array<std::uint16_t, 2 * logit_limit + 1> table = {};
  constexpr std::uint64_t even = std::uint64_t{1} << 32;
  std::uint64_t odds = even;
  for (int level = 0; level <= logit_limit; ++level) {
    const auto low = std::max<std::uint64_t>(1, certainty * odds / (even + odds));
    table[logit_limit - level] = static_cast<std::uint16_t>(low);
    table[logit_limit + level] = static_cast<std::uint16_t>(certainty - low);
    if (level < 11 * 32) odds -= odds / 32;
  }
  return table;
}();

// The place in `probabilities` for a sum of weights.
constexpr int level_of(int logit) {
  return std::clamp(logit >> 5, -logit_limit, logit_limit) + logit_limit;
}

// The bit minus its predicted probability, times 65536.
constexpr int error_of(int bit, Probability probability) { return bit * certainty - probability; }

}  // namespace merels::compact

// The logistic model that predicts a patch bit by bit. Every number here is part of the file
// format, which docs/internals/compact-format.md specifies.
//
// A bit's *logit* (its log-odds) is the sum of a few of the table's weights. An *input* is the
// index of such a weight, and depends on the cell's features and its neighbours. The same loops
// train the weights, encode and decode, by taking a different *coder*. A coder has these functions:
//
//     int weight(int input)              in 1/1024 of a logit
//     bool code(Probability, bool bit)   returns the true bit; a decoder ignores `bit`
//     void learn(int input, int error)   adjusts a weight, in training only
#pragma once

#include <algorithm>
#include <array>

#include "db/compact/features.hpp"
#include "db/compact/range_coder.hpp"
#include "db/table/block_codec.hpp"

namespace merels::compact {

// Bit c of word r is the cell at row r and column c.
using Marks = std::array<std::uint64_t, patch_side>;

// Where each kind of input begins among the weights.
namespace inputs {

// For outcomes.
inline constexpr int low_features = 0;
inline constexpr int high_features = low_features + feature_values;
inline constexpr int neighbours = high_features + feature_values;
inline constexpr int ring_orbit = neighbours + (1 << 12);
inline constexpr int middle_orbit = ring_orbit + Rings::orbit_count;
inline constexpr int for_outcomes = middle_orbit + Rings::orbit_count;

// A distance is coded as the answers to a series of questions: see code_distances(). The first
// three each have their own weights for the features, and the later ones share a fourth set.
inline constexpr int near_distances = 4 * 2 * feature_values;
inline constexpr int for_distances = near_distances + 16 * 16 * 16;

}  // namespace inputs

// The logistic function, for logits from -11 to 11 in units of 1/32. It is computed with integers
// so that every machine gets the same table: each unit takes 1/32 off the odds.
inline constexpr int logit_limit = 352;
inline constexpr auto probabilities = [] {
  std::array<std::uint16_t, 2 * logit_limit + 1> table = {};
  constexpr std::uint64_t even = std::uint64_t{1} << 32;
  std::uint64_t odds = even;
  for (int level = 0; level <= logit_limit; ++level, odds -= odds / 32) {
    const auto low = std::max<std::uint64_t>(1, certainty * odds / (even + odds));
    table[logit_limit - level] = static_cast<std::uint16_t>(low);
    table[logit_limit + level] = static_cast<std::uint16_t>(certainty - low);
  }
  return table;
}();

struct CodedBit {
  bool bit;
  int error;  // the bit minus its predicted probability, times 65536
};

// Predicts one bit from its inputs, codes it, and lets the coder learn from the error.
template <class Coder, class... Inputs>
[[gnu::always_inline]] inline CodedBit code_bit(Coder& coder, bool given, int bias,
                                                Inputs... each) {
  const int logit = (coder.weight(each) + ...) + bias;
  const Probability probability =
      probabilities[std::clamp(logit >> 5, -logit_limit, logit_limit) + logit_limit];
  const bool bit = coder.code(probability, given);
  const int error = (static_cast<int>(bit) << 16) - probability;
  (coder.learn(each, error), ...);
  return {bit, error};
}

// The learning rate of a row's or column's bias. It falls as more of its cells have been coded.
inline constexpr auto rates = [] {
  std::array<int, patch_side> table = {};
  for (int seen = 0; seen < patch_side; ++seen) table[seen] = 256 + 6144 / (6 + seen);
  return table;
}();

// Codes the marks of a patch. A cell's value is mostly the strength of its outer ring (the row)
// plus that of its inner ring (the column), so a bias for each is updated after every bit, like an
// Elo rating. Twelve cells that are already coded select a further weight. Those four and eight
// back are useful because they show the ring mirrored, or with a stone moved. For the cell x:
//
//     11 . . . . . . . 10        8 rows up
//              9 . . . 8         4 rows up
//                      7
//                    4 5 6
//      3 . . . 2 . 1 0 x
template <class Coder>
void code_marks(Coder& coder, const Patch& patch, Marks& marks) {
  const Rings& rings = Rings::get();
  const PatchFeatures features(patch);
  const int outer = inputs::ring_orbit + rings.material(patch.matrix.outer_material).first_orbit;
  const int inner = inputs::ring_orbit + rings.material(patch.matrix.inner_material).first_orbit;
  std::array<int, patch_side> column_biases = {};
  int patch_bias = 0;

  for (std::size_t row = 0; row < patch.rows.size(); ++row) {
    // Shifted so that bit 8 is above the cell, and bit 0 eight columns to its left.
    const auto above = [&](std::size_t rows) { return row < rows ? 0 : marks[row - rows] << 8; };
    const std::array up = {above(1), above(2), above(4), above(8)};
    std::uint64_t coded = 0;
    unsigned left = 0;  // the cells to the left, the nearest in bit 0
    int row_bias = 0;
    for (std::size_t column = 0; column < patch.columns.size(); ++column) {
      const auto bits = [&](int line) { return static_cast<unsigned>(up[line] >> column); };
      const unsigned around = (bits(0) >> 3 & 0x70) | (bits(1) >> 1 & 0x80) | (bits(2) & 0x100) |
                              (bits(2) << 5 & 0x200) | (bits(3) << 2 & 0x400) |
                              (bits(3) << 11 & 0x800) | (left >> 1 & 4) | (left >> 4 & 8) |
                              (left & 3);
      const Features here = features.at(row, column);
      const auto [bit, error] = code_bit(
          coder, (marks[row] >> column & 1) != 0, patch_bias + row_bias + column_biases[column],
          inputs::middle_orbit + patch.matrix.middle, outer + patch.rows[row] / image_count,
          inner + patch.columns[column] / image_count, inputs::low_features + (here & 0xFFFF),
          inputs::high_features + (here >> 16), inputs::neighbours + around);
      patch_bias += error >> 10;
      row_bias += error * rates[column] >> 16;
      column_biases[column] += error * rates[row] >> 16;
      left = left << 1 | static_cast<unsigned>(bit);
      coded |= static_cast<std::uint64_t>(bit) << column;
    }
    marks[row] = coded;
  }
}

// The longest distance that the format can hold, which is far above any real one.
inline constexpr int longest_compact_distance = 4095;

// Codes the distances of a patch. `plies` has a number for each mark, row by row. Each is coded as
// the answers to a series of questions: is it odd, is it 2 or more, is it 4 or more, and so on. So
// 5 becomes 1, 1, 1, 0. The previous distances in its row and its column are inputs.
template <class Coder>
void code_distances(Coder& coder, const Patch& patch, const Marks& marks, Distances& plies) {
  const PatchFeatures features(patch);
  std::array<int, patch_side> above = {};
  auto next = plies.begin();
  for (std::size_t row = 0; row < patch.rows.size(); ++row) {
    int left = 0;
    for (std::uint64_t rest = marks[row]; rest != 0; rest &= rest - 1, ++next) {
      const int column = std::countr_zero(rest);
      const Features here = features.at(row, column);
      const auto ask = [&](int question, bool answer) {
        const int own = std::min(question, 3) * 2 * feature_values;
        const int near = (std::min(question, 15) * 16 + left) * 16 + above[column];
        return code_bit(coder, answer, 0, own + inputs::low_features + (here & 0xFFFF),
                        own + inputs::high_features + (here >> 16), inputs::near_distances + near)
            .bit;
      };
      const int odd = ask(0, *next % 2 != 0) ? 1 : 0;
      int half = 0;
      while (half < longest_compact_distance / 2 && ask(half + 1, *next / 2 > half)) ++half;
      *next = static_cast<std::uint16_t>(2 * half + odd);
      left = above[column] = std::min(1 + half, 15);
    }
  }
}

}  // namespace merels::compact

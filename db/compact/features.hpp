// The features from which the model predicts a cell: each side's mobility, mills, pairs and
// threats. They predict a value about as well as the neighbouring cells do.
//
// Each feature is a sum over four parts of the board: the three rings and the spokes. The rings'
// contributions are computed once for each row and column, so a cell costs only two additions.
#pragma once

#include <array>

#include "db/compact/patches.hpp"

namespace merels::compact {

// Two 16-bit numbers, each of which selects a weight. Each has a count of moves (0 to 21) followed
// by three digits in base 5. A digit counts the parts of the board (0 to 4) that have the feature:
//
//     low 16 bits    defender's moves   defender's threats   attacker's threats   attacker's mills
//     high 16 bits   attacker's moves   attacker's pairs     defender's pairs     defender's mills
//
// A *pair* is two stones and a gap on a line, and a *threat* is a pair that a slide can complete.
using Features = std::uint32_t;
inline constexpr int feature_values = 22 * 5 * 5 * 5;

class PatchFeatures {
 public:
  explicit PatchFeatures(const Patch& patch);

  [[nodiscard]] Features at(std::size_t row, std::size_t column) const {
    // Each byte of `both` stands for one feature, which the spokes have if the byte is not zero.
    // Adding 0x7F turns any low bit into the top bit (0x00 gives 0x7F, 0x02 gives 0x81), and the
    // multiplication gathers the top bits into one byte.
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t both = rows_[row].spokes & columns_[column].spokes;
    const std::uint64_t present = (((both & low_bits) + low_bits) | both) & ~low_bits;
    return rows_[row].features + columns_[column].features +
           of_spokes[(present >> 7) * 0x0102040810204080 >> 56];
  }

  // What one unit of each feature adds to the two numbers, by role.
  static constexpr std::array<Features, 2> move = {125 << 16, 125};
  static constexpr std::array<Features, 2> threat = {5, 25};
  static constexpr std::array<Features, 2> pair = {25 << 16, 5 << 16};
  static constexpr std::array<Features, 2> mill = {1, 1 << 16};

 private:
  struct Contribution {
    Features features = 0;
    std::uint64_t spokes = 0;  // three bytes for each role: threats, pairs, mills
  };

  static constexpr std::array<Features, 64> of_spokes = [] {
    std::array<Features, 64> table = {};
    for (Points present = 0; present < table.size(); ++present) {
      for (const Point byte : Each(present)) {
        table[present] += std::array{threat, pair, mill}[byte % 3][byte / 3];
      }
    }
    return table;
  }();

  std::array<Contribution, patch_side> rows_;  // with the middle ring's contribution
  std::array<Contribution, patch_side> columns_;
};

}  // namespace merels::compact

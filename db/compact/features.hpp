// What a player would look at first, for every cell of a patch: how freely each side moves, and
// its mills, open mills and threats. They predict a value as well as the cells around it do.
//
// Each feature is a sum over four parts of the board: the three rings, and the spokes. So the
// rings' shares are worked out once for each row and column, and a cell costs two additions.
#pragma once

#include <array>

#include "db/compact/patches.hpp"

namespace merels::compact {

// Two numbers, each with the moves (0 to 21) and three digits in base 5, one for each part of the
// board that has such a thing:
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
    // Each byte stands for one feature of the spokes, which they have if it is not zero. Adding
    // 0x7F carries that into its top bit, and the product gathers those bits.
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t both = rows_[row].spokes & columns_[column].spokes;
    const std::uint64_t present = (((both & low_bits) + low_bits) | both) & ~low_bits;
    return rows_[row].features + columns_[column].features +
           of_spokes[(present >> 7) * 0x0102040810204080 >> 56];
  }

  // What each digit adds, by role.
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

  std::array<Contribution, patch_side> rows_;  // with the middle ring's share
  std::array<Contribution, patch_side> columns_;
};

}  // namespace merels::compact

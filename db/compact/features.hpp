// The features from which the model predicts a cell: each side's mobility, mills, pairs and
// threats. They predict a value about as well as the neighbouring cells do.
//
// They are those of the standard board in every game, since they only guide the prediction.
//
// Each feature is a sum over four parts of the board: the three rings and the spokes. The rings'
// contributions are computed once for each row and column of a patch. The loops go over a whole
// side of a patch, in bytes where they can, so that the compiler makes vector instructions of them.
#pragma once

#include <array>

#include "db/compact/patches.hpp"

namespace merels::compact {

template <class Number>
using PatchLine = std::array<Number, patch_side>;

// Two numbers for each cell of a line, each of which selects a weight. Each has a count of moves (0
// to 21) followed by three digits in base 5. A digit counts the parts of the board (0 to 4) that
// have the feature:
//
//     low     defender's moves   defender's threats   attacker's threats   attacker's mills
//     high    attacker's moves   attacker's pairs     defender's pairs     defender's mills
//
// A *pair* is two stones and a gap on a line, and a *threat* is a pair that a slide can complete.
struct Features {
  PatchLine<std::uint16_t> low = {};
  PatchLine<std::uint16_t> high = {};
};

inline constexpr int feature_values = 22 * 5 * 5 * 5;

// A part of the board has a threat, a pair or a mill if that byte is not zero.
struct Patterns {
  std::uint8_t threats = 0;
  std::uint8_t pairs = 0;
  std::uint8_t mills = 0;
};

// What one part of the board adds to the digits of the two numbers.
constexpr std::uint8_t low_digits(Patterns attacking, Patterns defending) {
  return (defending.threats != 0 ? 25 : 0) + (attacking.threats != 0 ? 5 : 0) +
         (attacking.mills != 0 ? 1 : 0);
}
constexpr std::uint8_t high_digits(Patterns attacking, Patterns defending) {
  return (attacking.pairs != 0 ? 25 : 0) + (defending.pairs != 0 ? 5 : 0) +
         (defending.mills != 0 ? 1 : 0);
}

// What the outer ring gives to each row of a patch, or the inner ring to each column.
struct RingFeatures {
  // For one role, sets of spokes. The spokes have a pattern in a cell if the sets of its row and
  // its column overlap.
  struct Spokes {
    PatchLine<std::uint8_t> threats = {};
    PatchLine<std::uint8_t> pairs = {};
    PatchLine<std::uint8_t> mills = {};
  };

  Features own;
  std::array<Spokes, 2> spokes;
};

class PatchFeatures {
 public:
  PatchFeatures() = default;
  explicit PatchFeatures(const Patch& patch);

  [[nodiscard]] Features of_row(std::size_t row) const {
    Features features;
    for (int column = 0; column < patch_side; ++column) {
      const Patterns attacking = on_spokes(attacker, row, column);
      const Patterns defending = on_spokes(defender, row, column);
      features.low[column] =
          rows_.own.low[row] + columns_.own.low[column] + low_digits(attacking, defending);
      features.high[column] =
          rows_.own.high[row] + columns_.own.high[column] + high_digits(attacking, defending);
    }
    return features;
  }

 private:
  [[nodiscard]] Patterns on_spokes(Role role, std::size_t row, int column) const {
    const RingFeatures::Spokes& outer = rows_.spokes[role];
    const RingFeatures::Spokes& inner = columns_.spokes[role];
    return {static_cast<std::uint8_t>(outer.threats[row] & inner.threats[column]),
            static_cast<std::uint8_t>(outer.pairs[row] & inner.pairs[column]),
            static_cast<std::uint8_t>(outer.mills[row] & inner.mills[column])};
  }

  RingFeatures rows_;  // with the middle ring's
  RingFeatures columns_;
};

}  // namespace merels::compact

// How a certificate numbers its positions. docs/internals/certificate.md specifies it.
//
// A certificate shows that one side, the *prover*, never has to lose. The prover's stones on the
// board are a *formation*. Of a formation's 16 images only the least is listed, and the opponent's
// stones are then one subset of the points that it leaves free:
//
//     point            7 6 5 4 3 2 1 0
//     formation        . . P . . P . P
//     opponent         O . . . O . O .
//     compressed       1 0 0 1 1           the free points 7, 6, 4, 3 and 1, closed up: 19
//
// The subsets of three points, in ascending order, are 7, 11, 13, 14, 19, ..., so this one has
// the *rank* 4.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/symmetry.hpp"

namespace merels {

struct Formation {
  Points stones = 0;
  std::uint16_t symmetries = 0;  // Bit s is set if the board's symmetry s leaves it as it is.
};

// Says which formation some stones are an image of.
struct FormationRef {
  std::uint32_t number : 28 = 0;   // among the formations with as many stones
  std::uint32_t symmetry : 4 = 0;  // maps the stones onto the formation
};

// Lookup tables for sets of up to `most` stones. They take some 200 MB.
class Numbering {
 public:
  explicit Numbering(int most);

  // In ascending order.
  [[nodiscard]] std::span<const Formation> formations(int stones) const {
    return formations_[stones];
  }
  [[nodiscard]] FormationRef formation_of(Points stones) const { return references_[stones]; }

  // The same as image_of(), but quicker.
  [[nodiscard]] Points image(int symmetry, Points points) const {
    const auto& by_ring = images_[symmetry];
    return by_ring[0][points & 0xFF] | by_ring[1][points >> 8 & 0xFF] | by_ring[2][points >> 16];
  }

  // The rank of the opponent's stones among the subsets of the points that `formation` leaves free.
  [[nodiscard]] std::uint32_t rank(Points formation, Points opponent) const {
    Points compressed = 0;
    for (const int shift : {16, 8, 0}) {
      const Points free = ~formation >> shift & 0xFF;
      compressed = compressed << ring_counts_[free] | compress_[free][opponent >> shift & 0xFF];
    }
    return ranks_[compressed];
  }

  // The inverse, for an opponent with so many stones.
  [[nodiscard]] Points unrank(Points formation, int stones, std::uint32_t rank) const {
    Points compressed = subsets_[stones][rank];
    Points opponent = 0;
    for (const int shift : {0, 8, 16}) {
      const Points free = ~formation >> shift & 0xFF;
      opponent |= Points{expand_[free][compressed & ((1U << ring_counts_[free]) - 1)]} << shift;
      compressed >>= ring_counts_[free];
    }
    return opponent;
  }

 private:
  void add_formation(Points stones);

  using ByteTable = std::array<std::uint8_t, 256>;

  std::array<std::array<std::array<Points, 256>, 3>, most_symmetries> images_ = {};
  ByteTable ring_counts_ = {};
  std::vector<ByteTable> compress_;  // by the free points of a ring, then by the stones on it
  std::vector<ByteTable> expand_;    // the inverse
  std::vector<std::uint32_t> ranks_;
  std::vector<std::vector<Points>> subsets_;  // by size, then by rank
  std::vector<FormationRef> references_;
  std::vector<std::vector<Formation>> formations_;  // by size
};

}  // namespace merels

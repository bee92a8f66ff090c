// The byte shuffles that move the outer images of a tile.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "solver/planes/tiles.hpp"

namespace merels {

// For two tiles: byte i comes from byte order[i], or is 0 if that has its top bit set.
using ImageShuffle = std::array<std::uint8_t, 16>;

// A move is made from all eight images or, along a spoke, from two: one of 0-3 and one of 4-7.
inline constexpr int shuffles_per_symmetry = 17 * image_count;

// The number of the order in which each of `images` goes to compose(image, shift).
constexpr std::uint8_t shuffle_number(ImageSet images, Symmetry shift) {
  const int pair = 4 * std::countr_zero(images) + std::countr_zero(Points{images} >> 4);
  return static_cast<std::uint8_t>(image_count * (images == all_images ? 16 : pair) + shift);
}

// At symmetry * shuffles_per_symmetry + number: that order, and then the symmetry.
alignas(16) inline constexpr auto image_shuffles = [] {
  std::array<ImageShuffle, std::size_t{image_count}* shuffles_per_symmetry> orders = {};
  for (int at = 0; at < static_cast<int>(orders.size()); ++at) {
    const Symmetry symmetry{at / shuffles_per_symmetry};
    const int pair = at % shuffles_per_symmetry / image_count;
    for (const Symmetry image : all_symmetries) {
      const bool moves = pair == 16 || image == pair / 4 || image == 4 + pair % 4;
      const int from = moves ? compose(symmetry, compose(image, Symmetry{at % image_count})) : 0x80;
      orders[at][image] = static_cast<std::uint8_t>(from);
      orders[at][8 + image] = static_cast<std::uint8_t>(8 + from);
    }
  }
  return orders;
}();

}  // namespace merels

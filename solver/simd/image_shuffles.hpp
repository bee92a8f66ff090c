// The table of byte shuffles with which the pull kernel rearranges the outer images of a tile.
//
// Suppose that a move takes image 0 of one orbit to image `shift` of another. Then the same move,
// seen through symmetry t, takes image t to image compose(t, shift). So byte t of the target tile
// comes from byte compose(t, shift) of the source tile:
//
//     target byte                        0 1 2 3 4 5 6 7
//     source byte for shift 1            1 2 3 0 7 4 5 6
//     the same for images 1 and 6 only   . 2 . . . . 5 .      (a dot gives zero)
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include "solver/planes/byte_tiles.hpp"

namespace merels {

// The indices that shuffle two tiles at once. Byte i of the result is the byte whose index is at i,
// or 0 if that index has its top bit set.
using ImageShuffle = std::array<std::uint8_t, 16>;

// A move within a ring is made from all eight images. A move along a given spoke is made from only
// two, one of 0 to 3 and one of 4 to 7, which gives 16 pairs. Each of these 17 sets has 8 shifts.
inline constexpr int shuffles_per_symmetry = 17 * image_count;

// The number of the shuffle for a move from `images` with this shift. It is 8 * pair + shift, where
// images 1 and 6 are pair 4 * 1 + (6 - 4) = 6, and all eight images count as pair 16.
constexpr std::uint8_t shuffle_number(ImageSet images, Symmetry shift) {
  assert(images == all_images || (count(images & 0x0F) == 1 && count(images & 0xF0) == 1));
  const int pair = 4 * std::countr_zero(images) + std::countr_zero(Points{images} >> 4);
  return static_cast<std::uint8_t>(image_count * (images == all_images ? 16 : pair) + shift);
}

// Entry symmetry * shuffles_per_symmetry + number is that shuffle, for a source matrix that shows
// the board through `symmetry`.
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

// The same for a tile of bytes, where one shuffle also applies the symmetry to the columns.
struct alignas(64) TileShuffle {
  std::array<std::uint8_t, byte_tile_size> order = {};  // as in ImageShuffle
  std::uint64_t moved = 0;                   // a bit for each byte that the order does not make 0
  std::array<std::uint8_t, 4> offsets = {};  // for each quadrant, the one that it is made from
};

// The shuffles by their number, between two tiles that may each be stored transposed.
const TileShuffle* tile_shuffles(bool target_transposed, bool source_transposed, Symmetry symmetry);

}  // namespace merels

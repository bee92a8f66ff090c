// The board's 16 symmetries: the square's eight symmetries, with or without exchanging the outer
// and the inner ring.
#pragma once

#include <cstdint>

#include "db/index/rings.hpp"
#include "db/index/subspace.hpp"

namespace merels {

inline constexpr int board_symmetry_count = 2 * image_count;

// Symmetries 0 to 7 are those of the square. 8 to 15 are the same, followed by the exchange.
constexpr Points image_of(int symmetry, Points points) {
  const Points image = mapped(Symmetry{symmetry % image_count}, points);
  if (symmetry < image_count) return image;
  return image >> 2 * ring_size | (image & 0xFF00) | (image & 0xFF) << 2 * ring_size;
}

constexpr Stones image_of(int symmetry, Stones stones) {
  return {image_of(symmetry, stones[0]), image_of(symmetry, stones[1])};
}

// Counts the positions of a subspace, taking those that are images of each other as one.
std::uint64_t class_count(const Subspace& subspace);

// Two positions have the same key exactly if they differ only by a symmetry, the colours and the
// no-progress count. Users store these keys, so they must never change; docs/sample.md defines
// them.
std::uint64_t symmetry_key(const Position& position);

}  // namespace merels

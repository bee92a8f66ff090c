// The board's 16 symmetries: the square's eight symmetries, with or without exchanging the outer
// and the inner ring.
#pragma once

#include <cstdint>

#include "db/index/rings.hpp"
#include "db/index/subspace.hpp"

namespace merels {

inline constexpr int board_symmetry_count = 2 * image_count;

constexpr Points image_of(int symmetry, Points points) {
  const Points image = mapped(Symmetry{symmetry % image_count}, points);
  if (symmetry < image_count) return image;
  return image >> 2 * ring_size | (image & 0xFF00) | (image & 0xFF) << 2 * ring_size;
}

constexpr Stones image_of(int symmetry, Stones stones) {
  return {image_of(symmetry, stones[0]), image_of(symmetry, stones[1])};
}

// The positions of a subspace, up to symmetry.
std::uint64_t class_count(const Subspace& subspace);

// Equal exactly for positions that are the same but for a symmetry, the colours and the no-progress
// count. People keep these numbers, so they must never change: docs/sample.md defines them.
std::uint64_t symmetry_key(const Position& position);

}  // namespace merels

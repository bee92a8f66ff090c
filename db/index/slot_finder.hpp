// Finds a slot for a lookup, with as few reads of memory as can be.
//
// Padding holds a copy of its position's value, so a lookup needs no canonical cell: any cell in a
// stored row will do. Nor does it need the list of matrices, which is too large for the processor's
// caches. Middle orbits of the same *kind*, which have the same material and symmetries, have
// matrices of the same shapes, so that
//
//     first slot of a matrix = first slot of its middle orbit + offset[kind][outer material]
//
// On a board with a centre, both terms depend on what stands there too.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "db/index/index.hpp"

namespace merels {

class SlotFinder {
 public:
  SlotFinder(const Board& board, int attackers, int defenders);

  // Equals Index(board, attackers, defenders).size().
  [[nodiscard]] Slot size() const { return size_; }

  // One of the slots that show an image of `stones`. It may be padding.
  [[nodiscard, gnu::always_inline]] Slot slot(Stones stones) const {
    const auto [middle, outer, inner] = Index::turned(*rings_, stones, exchanges_);
    const std::uint32_t centre = centre_of(stones);
    const Shapes::Middle shape = shapes_->middles[middle];
    const std::uint32_t material = outer >> 16;
    const std::uint32_t row =
        rows_[shape.rows + shapes_->first_images[material] + (outer & 0xFFFF)];
    const std::uint32_t columns = shapes_->images[inner >> 16];
    const std::uint32_t column = Index::undo(Symmetry(row & 7), inner & 0xFFFF);
    return firsts_[centre * Rings::orbit_count + middle] +
           (offsets_[centre * offsets_for_centre_ + shape.offsets + material] +
            (row >> 3) * columns + column);
  }

 private:
  // What all stone counts have in common.
  struct Shapes {
    // Where the entries for a middle orbit begin in `offsets_` and in `rows`.
    struct Middle {
      std::uint32_t offsets = 0;
      std::uint32_t rows = 0;
    };

    Shapes();
    void add_rows(OrbitId middle);

    const Rings* rings = &Rings::get();
    std::array<Middle, Rings::orbit_count> middles = {};
    std::array<std::uint16_t, Rings::material_count> images = {};        // of each material,
    std::array<std::uint16_t, Rings::material_count> first_images = {};  // and of all before it
    std::vector<OrbitId> kinds;                                          // the first orbit of each
    // For each set of symmetries of a middle ring, and each image of the outer ring: 8 times the
    // number of a stored row, plus the symmetry that makes this image from that row.
    std::vector<std::uint16_t> rows;
  };

  const Rings* rings_ = &Rings::get();
  const Shapes* shapes_;
  const std::uint16_t* rows_;  // those of `shapes_`
  bool exchanges_;
  Slot size_ = 0;
  std::uint32_t offsets_for_centre_ = 0;  // how many each state of the centre has
  std::vector<std::uint32_t> offsets_;
  std::vector<Slot> firsts_;
};

}  // namespace merels

// The perfect hash. It gives an arrangement of stones and all its images under the board's
// symmetries one number, the *slot*. rings.hpp explains orbits, images and materials.
//
// Rotate or mirror the board until the middle ring shows the first state of its orbit, and exchange
// the outer and the inner ring if the outer has the higher material. The middle orbit and the two
// materials select a *matrix*, which has a row for each image of the outer ring and a column for
// each image of the inner ring:
//
//                       inner orbit 0    inner orbit 1
//                      0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7 ...
//      outer orbit 0 0 . . . . . . . .  . . . . . . . .
//                    1 . . . . . . . .  x . . . . . . .      x: row 1, column 8
//                    :
//
// If a ring is symmetric or the two materials are equal, several cells show the same position. The
// first of them is its *canonical cell*. A row that a symmetry maps to an earlier row has no
// canonical cells, and is not stored. The cells of the stored rows are numbered in order, matrix
// after matrix, so that
//
//      slot = first slot of the matrix + stored rows above the cell * columns + column
//
// The slots of cells that are not canonical are padding, and hold a copy of their position's value.
// That costs some space, but keeps every row whole for the solver's vector instructions.
//
// For example, take attackers on g4 and e3, and a defender on f6.
//
//  1. A lone defender on a corner has b6 as the first state of its orbit, so rotate the board a
//     quarter anticlockwise. The attackers are now on d7 and e5.
//  2. The outer and the inner ring each have the material "one attacker". It has two orbits, the
//     corners (images 0 to 7) and the midpoints (8 to 15), so the matrix has 16 rows and 16
//     columns. It is matrix 4 of Index(2, 1). The four before it have 192 + 96 + 128 + 48 = 464
//     slots.
//  3. d7 is image 8 and e5 is image 1, which gives the cell (8, 1). Mirroring in a7-g1 leaves b6
//     where it is and gives (11, 3). Exchanging the rings gives (1, 8) and (3, 11). The first of
//     the four, (1, 8), is canonical.
//  4. Rows 4 to 7 and 12 to 15 repeat the states of other rows, and rows 3, 10 and 11 are the
//     mirror images of 1, 9 and 8. That leaves the stored rows 0, 1, 2, 8 and 9.
//  5. One stored row lies above row 1, so the slot is 464 + 1 * 16 + 8 = 488. The cell (8, 1) has
//     the slot 464 + 3 * 16 + 1 = 513, which is padding.
//
// That is the standard board. On the others, exchanging the outer and the inner ring is no
// symmetry, so every pair of materials has a matrix. What stands on the centre selects the matrix
// too, and a ring that the board lacks is always empty.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/rings.hpp"

namespace merels {

using Slot = std::uint64_t;

// The number of a matrix within its Index.
enum MatrixId : int {};

// Describes one matrix: which positions it shows, and where its slots begin. It holds no values.
struct Matrix {
  OrbitId middle = {};
  MaterialId outer_material = {};
  MaterialId inner_material = {};
  int rows = 0;  // eight for each orbit, stored or not
  int columns = 0;
  Centre centre = empty_centre;
  // Whether exchanging the outer and the inner ring is a symmetry that maps this matrix to itself.
  bool is_own_transpose = false;
  Slot first_slot = 0;  // a multiple of 8
};

// Whether the index takes a position as one with its image in which the outer and the inner ring
// are exchanged. A matrix's outer material is then at most its inner one.
constexpr bool index_exchanges_rings(const Board& board) {
  return board.exchanged_ring() == outer_ring;
}

// How many of the board's symmetries the matrices make use of. They do not use the exchange of the
// middle and the inner ring, which a board of two rings may have.
constexpr int index_symmetry_count(const Board& board) {
  return index_exchanges_rings(board) ? 2 * image_count : image_count;
}

constexpr bool index_uses_all_symmetries(const Board& board) {
  return index_symmetry_count(board) == board.symmetry_count();
}

struct Cell {
  MatrixId matrix = {};
  Image row = 0;
  Image column = 0;

  bool operator==(const Cell&) const = default;
  std::strong_ordering operator<=>(const Cell&) const = default;
};

// Numbers the arrangements of so many attackers and defenders on the board.
class Index {
 public:
  Index(const Board& board, int attackers, int defenders);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] Slot size() const { return size_; }

  // Returns the same slot for all images of `stones`, and a different one for any other
  // arrangement. The stone counts must be those of this index.
  [[nodiscard]] Slot slot(Stones stones) const { return slot(first_cell(stones)); }

  // Returns one image of the arrangement in a slot. Slot s is padding if slot(stones(s)) != s.
  [[nodiscard]] Stones stones(Slot slot) const { return stones(cell(slot)); }

  [[nodiscard]] std::span<const Matrix> matrices() const { return matrices_; }

  // The matrix with this centre and middle orbit that has `material` on its outer ring or, if the
  // index exchanges rings, on either.
  [[nodiscard]] MatrixId matrix_with(Centre centre, OrbitId middle, MaterialId material) const {
    const MiddleMatrices& list = middles_[centre * Rings::orbit_count + middle];
    return MatrixId{list.first + ranks_[list.ranks + material]};
  }

  // The matrices of one centre and middle orbit, without their first slots: one for each way to
  // share the other stones between the outer and the inner ring.
  [[nodiscard]] static std::vector<Matrix> matrices_of(const Board& board, int attackers,
                                                       int defenders, Centre centre,
                                                       OrbitId middle);

  // The rows of a matrix that have slots, in order.
  [[nodiscard]] static std::span<const std::uint16_t> stored_rows(const Matrix& matrix);

  // The images of a material that do not repeat an earlier one, in order.
  [[nodiscard]] static std::span<const std::uint16_t> distinct_images(MaterialId material);

  // The rings of a board that has been turned as the picture above describes.
  struct Turned {
    OrbitId middle = {};
    MaterialImage outer = 0;
    MaterialImage inner = 0;
  };

  // If `exchanges`, the ring with the lower material becomes the outer ring. The XOR then leaves
  // the other ring, without a branch.
  [[nodiscard, gnu::always_inline]] static Turned turned(const Rings& rings, Stones stones,
                                                         bool exchanges) {
    const Image middle = rings.image(on_ring(stones, middle_ring));
    const MaterialImage one = rings.material_image(on_ring(stones, outer_ring));
    const MaterialImage other = rings.material_image(on_ring(stones, inner_ring));
    const MaterialImage outer = std::min(one, exchanges ? other : one);
    return {orbit_of(middle), undo(symmetry_of(middle), outer),
            undo(symmetry_of(middle), one ^ other ^ outer)};
  }

  // Undoes a symmetry, which changes only the low three bits of an Image or a MaterialImage.
  template <class Number>
  [[nodiscard]] static Number undo(Symmetry symmetry, Number image) {
    return (image & ~Number{7}) | inverse_images[symmetry][image & 7];
  }

  // Returns one of the cells that show an image of `stones`.
  [[nodiscard]] Cell any_cell(Stones stones) const {
    const auto [middle, outer, inner] = turned(*rings_, stones, index_exchanges_rings(board_));
    return {matrix_with(centre_of(stones), middle, static_cast<MaterialId>(outer >> 16)),
            static_cast<Image>(outer & 0xFFFF), static_cast<Image>(inner & 0xFFFF)};
  }

  // The first of all cells that show an image of `stones`. It is canonical.
  [[nodiscard]] Cell first_cell(Stones stones) const;

  // The first of the cells of its matrix that show the same position as `cell`. Only on a board of
  // two rings can another matrix show it too.
  [[nodiscard]] Cell canonical_cell(Cell cell) const {
    return is_only_cell(cell) ? cell : canonical_of_several(cell);
  }

  // Whether no other cell of its matrix shows the same position. That is true of most cells.
  [[nodiscard]] bool is_only_cell(Cell cell) const {
    const Matrix& matrix = matrices_[cell.matrix];
    const int symmetries = rings_->orbit(matrix.middle).symmetries |
                           rings_->orbit(matrix.outer_material, cell.row).symmetries |
                           rings_->orbit(matrix.inner_material, cell.column).symmetries;
    return symmetries == only(identity) && !matrix.is_own_transpose;
  }

  [[nodiscard]] Stones stones(Cell cell) const;
  [[nodiscard]] Cell cell(Slot slot) const;

  // `cell` must be in a stored row.
  [[nodiscard]] Slot slot(Cell cell) const;

 private:
  // inverse_images[s][i] is the image within an orbit that image i becomes when symmetry s is
  // undone.
  static constexpr auto inverse_images = [] {
    std::array<std::array<std::uint8_t, image_count>, image_count> images = {};
    for (const Symmetry symmetry : all_symmetries) {
      for (const Symmetry image : all_symmetries) {
        images[symmetry][image] = static_cast<std::uint8_t>(compose(inverse(symmetry), image));
      }
    }
    return images;
  }();

  void add_matrices(const std::vector<Matrix>& matrices, const Material& middle);
  [[nodiscard]] Cell canonical_of_several(Cell cell) const;

  // The matrices of one centre and middle orbit.
  struct MiddleMatrices {
    int first = 0;
    int ranks = 0;  // where its entries begin in `ranks_`
  };

  const Rings* rings_;
  Board board_;
  std::vector<Matrix> matrices_;
  std::vector<MiddleMatrices> middles_;  // by centre and orbit
  // For each centre and middle material, and each other material, its matrix counted from `first`.
  std::vector<std::uint8_t> ranks_;
  Slot size_ = 0;
};

}  // namespace merels

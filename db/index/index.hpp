// The perfect hash: one slot for all 16 images of an arrangement of stones.
//
// Turn the board until the middle ring is the first state of its orbit, and exchange the outer and
// inner ring if the outer has the higher shape. That orbit and the two shapes name a *matrix*,
// with a row for each seat of the outer ring and a column for each seat of the inner:
//
//                      inner orbit 0    inner orbit 1
//                     0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7 ...
//     outer orbit 0 0 . . . . . . . .  . . . . . . . .
//                   1 . . . . . . . .  . . x . . . . .      x: row 1, column 10
//                   :
//
// Where a ring is symmetric, several cells show the same position, and the first of them counts.
// A row in which no cell counts gets no slots. The other rows are numbered in order, matrix after
// matrix; their repeated cells are padding, and hold a copy of their position's value.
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

struct Matrix {
  OrbitId middle = {};
  ShapeId outer_shape = {};  // at most inner_shape
  ShapeId inner_shape = {};
  int rows = 0;  // eight for each orbit
  int columns = 0;
  Slot first_slot = 0;  // a multiple of 8
};

struct Cell {
  MatrixId matrix = {};
  Seat row = 0;
  Seat column = 0;

  bool operator==(const Cell&) const = default;
  std::strong_ordering operator<=>(const Cell&) const = default;
};

class Index {
 public:
  Index(int attackers, int defenders);

  [[nodiscard]] Slot size() const { return size_; }

  // The same as Index(attackers, defenders).size(), but quick.
  [[nodiscard]] static Slot size_for(int attackers, int defenders);

  // The same for all 16 images of `stones`, and different for anything else.
  [[nodiscard]] Slot slot(Stones stones) const { return slot(first_cell(any_cell(stones))); }

  // The inverse: an image of what was hashed. A slot is padding if slot(stones(s)) != s.
  [[nodiscard]] Stones stones(Slot slot) const { return stones(cell(slot)); }

  [[nodiscard]] std::span<const Matrix> matrices() const { return matrices_; }

  // The number of the matrix that has this middle orbit and this shape on one of the other rings.
  [[nodiscard]] MatrixId matrix_with(OrbitId middle, ShapeId shape) const {
    return MatrixId{matrix_numbers_[middle * Rings::shape_count + shape]};
  }

  // The rows of a matrix that have slots, in order.
  [[nodiscard]] static std::span<const std::uint16_t> stored_rows(const Matrix& matrix);

  // The seats of a shape that do not repeat an earlier one, in order.
  [[nodiscard]] static std::span<const std::uint16_t> distinct_seats(ShapeId shape);

  // One of the cells that show an image of `stones`.
  [[nodiscard]] Cell any_cell(Stones stones) const {
    const Seat middle = rings_->seat(on_ring(stones, middle_ring));
    const ShapeSeat one = rings_->shape_seat(on_ring(stones, outer_ring));
    const ShapeSeat other = rings_->shape_seat(on_ring(stones, inner_ring));
    const ShapeSeat outer = std::min(one, other);
    const ShapeSeat inner = one ^ other ^ outer;
    const auto& back = turning_back[middle & 7];
    const auto seat = [&](ShapeSeat ring) {
      return static_cast<Seat>((ring & 0xFFF8) | back[ring & 7]);
    };
    return {matrix_with(orbit_of(middle), static_cast<ShapeId>(outer >> 16)), seat(outer),
            seat(inner)};
  }

  // The cell that counts, among those that show the same position as `cell`.
  [[nodiscard]] Cell first_cell(Cell cell) const {
    return is_only_cell(cell) ? cell : first_of_several(cell);
  }

  // True for most cells: no ring is symmetric, so no other cell shows the same position.
  [[nodiscard]] bool is_only_cell(Cell cell) const {
    const Matrix& matrix = matrices_[cell.matrix];
    const int symmetries = rings_->orbit(matrix.middle).symmetries |
                           rings_->orbit(matrix.outer_shape, cell.row).symmetries |
                           rings_->orbit(matrix.inner_shape, cell.column).symmetries;
    return symmetries == 1 && matrix.outer_shape != matrix.inner_shape;
  }

  [[nodiscard]] Stones stones(Cell cell) const;
  [[nodiscard]] Cell cell(Slot slot) const;

  // `cell` must be in a stored row.
  [[nodiscard]] Slot slot(Cell cell) const;

 private:
  // Where each seat goes when a turn is undone.
  static constexpr auto turning_back = [] {
    std::array<std::array<std::uint8_t, turn_count>, turn_count> seats = {};
    for (const Turn turn : all_turns) {
      for (const Turn seat : all_turns) {
        seats[turn][seat] = static_cast<std::uint8_t>(compose(inverse(turn), seat));
      }
    }
    return seats;
  }();

  [[nodiscard]] Cell first_of_several(Cell cell) const;

  const Rings* rings_;
  std::vector<Matrix> matrices_;
  std::vector<std::uint16_t> matrix_numbers_;
  Slot size_ = 0;
};

}  // namespace merels

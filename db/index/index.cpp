#include "db/index/index.hpp"

#include <algorithm>
#include <array>

namespace merels {
namespace {

Seat first_twin(const Orbit& orbit, Seat seat) {
  return (seat & ~7) | std::countr_zero(orbit.twins[seat % turn_count]);
}

// Which rows have slots depends only on the outer shape and the middle ring's symmetries.
class StoredRows {
 public:
  struct Rows {
    std::vector<std::uint16_t> seats;
    std::vector<std::uint16_t> ranks;  // the inverse of `seats`
  };

  static const Rows& of(TurnSet symmetries, ShapeId shape) {
    static const StoredRows table;
    return table.rows_[symmetries][shape];
  }

  static const Rows& of(const Matrix& matrix) {
    return of(Rings::get().orbit(matrix.middle).symmetries, matrix.outer_shape);
  }

 private:
  StoredRows() {
    for (const OrbitId middle : NumbersBelow<OrbitId>(Rings::orbit_count)) {
      const TurnSet symmetries = Rings::get().orbit(middle).symmetries;
      if (!rows_[symmetries].empty()) continue;
      for (const ShapeId shape : NumbersBelow<ShapeId>(Rings::shape_count)) {
        rows_[symmetries].push_back(list(symmetries, shape));
      }
    }
  }

  static Rows list(TurnSet symmetries, ShapeId shape) {
    const Rings& rings = Rings::get();
    Rows rows;
    rows.ranks.reserve(turn_count * rings.shape(shape).orbits);
    rows.seats.reserve(rows.ranks.capacity());
    for (Seat seat = 0; seat < turn_count * rings.shape(shape).orbits; ++seat) {
      bool first = true;
      for (const Turn turn : EachTurn(symmetries)) {
        first = first && first_twin(rings.orbit(shape, seat), turned_seat(turn, seat)) >= seat;
      }
      rows.ranks.push_back(static_cast<std::uint16_t>(rows.seats.size()));
      if (first) rows.seats.push_back(static_cast<std::uint16_t>(seat));
    }
    return rows;
  }

  std::array<std::vector<Rows>, 256> rows_;
};

// Calls visit(matrix) in order, and returns the number of slots.
template <class Visit>
Slot for_each_matrix(int attackers, int defenders, Visit visit) {
  const Rings& rings = Rings::get();
  Slot slots = 0;
  for (const ShapeId middle_shape : NumbersBelow<ShapeId>(Rings::shape_count)) {
    const Shape& centre = rings.shape(middle_shape);
    std::vector<Matrix> splits;  // of the other stones between the outer and the inner ring
    for (const ShapeId outer : NumbersBelow<ShapeId>(Rings::shape_count)) {
      const Shape& rows = rings.shape(outer);
      const ShapeId inner =
          rings.shape_with(attackers - centre.stones[attacker] - rows.stones[attacker],
                           defenders - centre.stones[defender] - rows.stones[defender]);
      if (inner < outer) continue;
      splits.push_back(
          {{}, outer, inner, turn_count * rows.orbits, turn_count * rings.shape(inner).orbits});
    }
    for (int rank = 0; rank < centre.orbits; ++rank) {
      for (Matrix matrix : splits) {
        matrix.middle = OrbitId{centre.first_orbit + rank};
        matrix.first_slot = slots;
        slots += StoredRows::of(matrix).seats.size() * matrix.columns;
        visit(matrix);
      }
    }
  }
  return slots;
}

}  // namespace

Index::Index(int attackers, int defenders)
    : rings_(&Rings::get()), matrix_numbers_(std::size_t{Rings::orbit_count} * Rings::shape_count) {
  matrices_.reserve(matrix_numbers_.size() / 2);  // what stays untouched takes no memory
  size_ = for_each_matrix(attackers, defenders, [&](const Matrix& matrix) {
    for (const ShapeId shape : {matrix.outer_shape, matrix.inner_shape}) {
      matrix_numbers_[matrix.middle * Rings::shape_count + shape] =
          static_cast<std::uint16_t>(matrices_.size());
    }
    matrices_.push_back(matrix);
  });
}

Slot Index::size_for(int attackers, int defenders) {
  return for_each_matrix(attackers, defenders, [](const Matrix&) {});
}

std::span<const std::uint16_t> Index::stored_rows(const Matrix& matrix) {
  return StoredRows::of(matrix).seats;
}

std::span<const std::uint16_t> Index::distinct_seats(ShapeId shape) {
  return StoredRows::of(only(identity), shape).seats;
}

Cell Index::first_of_several(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  const Orbit& rows = rings_->orbit(matrix.outer_shape, cell.row);
  const Orbit& columns = rings_->orbit(matrix.inner_shape, cell.column);
  int first = cell.row << 16 | cell.column;
  for (const Turn turn : EachTurn(rings_->orbit(matrix.middle).symmetries)) {
    const Seat row = first_twin(rows, turned_seat(turn, cell.row));
    const Seat column = first_twin(columns, turned_seat(turn, cell.column));
    first = std::min(first, row << 16 | column);
    if (matrix.outer_shape == matrix.inner_shape) first = std::min(first, column << 16 | row);
  }
  return {cell.matrix, first >> 16, first & 0xFFFF};
}

Stones Index::stones(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  return join_rings(rings_->state(matrix.outer_shape, cell.row),
                    rings_->state(turn_count * matrix.middle),
                    rings_->state(matrix.inner_shape, cell.column));
}

Cell Index::cell(Slot slot) const {
  const auto after = std::partition_point(matrices_.begin(), matrices_.end(),
                                          [&](const Matrix& m) { return m.first_slot <= slot; });
  const Matrix& matrix = *(after - 1);
  const auto offset = static_cast<int>(slot - matrix.first_slot);
  return {static_cast<MatrixId>(after - 1 - matrices_.begin()),
          stored_rows(matrix)[offset / matrix.columns], offset % matrix.columns};
}

Slot Index::slot(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  return matrix.first_slot + Slot{StoredRows::of(matrix).ranks[cell.row]} * matrix.columns +
         cell.column;
}

}  // namespace merels

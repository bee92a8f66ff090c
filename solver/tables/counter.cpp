#include "solver/tables/counter.hpp"

#include "db/table/table.hpp"

namespace merels {
namespace {

constexpr std::uint64_t symmetry_count = 16;

TurnSet turns_of(const Matrix& matrix) { return Rings::get().orbit(matrix.middle).symmetries; }

bool is_own_mirror(const Matrix& matrix) { return matrix.outer_shape == matrix.inner_shape; }

Count from_fixed_cells(const Matrix& matrix, std::uint64_t distinct, std::uint64_t others_fixed) {
  const std::uint64_t group =
      std::uint64_t(count(turns_of(matrix))) * (is_own_mirror(matrix) ? 2 : 1);
  return {distinct * symmetry_count / group, (distinct + others_fixed) / group};
}

bool same_state(ShapeId shape, Seat a, Seat b) {
  return Rings::get().state(shape, a) == Rings::get().state(shape, b);
}

template <class Visit>
void for_each_seat(const std::uint8_t* seats, int count, Visit visit) {
  for (int orbit = 0; orbit < count / turn_count; ++orbit) {
    for (const Turn turn : EachTurn(seats[orbit])) visit(turn_count * orbit + turn);
  }
}

// One for each outer seat, or runs of equal bytes would queue at one counter.
using Histograms = std::array<std::array<std::uint32_t, 256>, turn_count>;

void count_band(const std::uint8_t* tile, Seats rows, std::span<const Seats> columns, Turn layer,
                Histograms& histograms) {
  for (const Seats seats : columns) {
    if (contains(seats, layer) && rows == all_seats) {
      for (const Turn seat : all_turns) ++histograms[seat][tile[seat]];
    } else if (contains(seats, layer)) {
      for (const Turn seat : EachTurn(rows)) ++histograms[seat][tile[seat]];
    }
    tile += tile_size;
  }
}

}  // namespace

Counter::Counter(const Kernels& kernels) : kernels_(kernels), fixed_(Rings::shape_count) {
  for (const OrbitId number : NumbersBelow<OrbitId>(Rings::orbit_count)) {
    const Orbit& orbit = Rings::get().orbit(number);
    for (const Turn turn : all_turns) {
      for (const Turn seat : EachTurn(orbit.distinct)) {
        if (contains(orbit.twins[seat], compose(turn, seat))) {
          fixed_[orbit.shape][turn][orbit.rank] |= 1 << seat;
        }
      }
    }
  }
}

// Turn t with an exchange of rings maps (row, column) to (t column, t row).
template <class Visit>
void Counter::for_each_mirrored_cell(const Matrix& matrix, Visit visit) const {
  if (!is_own_mirror(matrix)) return;
  for (const Turn turn : EachTurn(turns_of(matrix))) {
    for_each_seat(fixed_[matrix.outer_shape][compose(turn, turn)].data(), matrix.rows,
                  [&](Seat row) { visit(row, turned_seat(turn, row)); });
  }
}

Count Counter::count_bits(const Matrix& matrix, ConstTiles bits) const {
  const auto fixed_by = [&](Turn turn) {
    return kernels_.count(bits, fixed_[matrix.outer_shape][turn].data(),
                          fixed_[matrix.inner_shape][turn].data());
  };
  std::uint64_t fixed = 0;
  for (const Turn turn : EachTurn(without_identity(turns_of(matrix)))) fixed += fixed_by(turn);
  for_each_mirrored_cell(
      matrix, [&](Seat row, Seat column) { fixed += bits.byte(row, column) >> column % 8 & 1; });
  return from_fixed_cells(matrix, fixed_by(identity), fixed);
}

Count Counter::count_all(const Matrix& matrix) const {
  const auto size = [&](ShapeId shape, Turn turn) { return count_marks(fixed_[shape][turn]); };
  const auto fixed_by = [&](Turn turn) {
    return size(matrix.outer_shape, turn) * size(matrix.inner_shape, turn);
  };
  std::uint64_t fixed = 0;
  for (const Turn turn : EachTurn(turns_of(matrix))) {
    if (turn != identity) fixed += fixed_by(turn);
    if (is_own_mirror(matrix)) fixed += size(matrix.outer_shape, compose(turn, turn));
  }
  return from_fixed_cells(matrix, fixed_by(identity), fixed);
}

void Counter::count_bytes(const Matrix& matrix, ConstTiles bytes,
                          std::array<Count, 256>& counts) const {
  Histograms distinct = {};
  for (const Turn layer : all_turns) {
    for (int band = 0; band < bytes.bands; ++band) {
      count_band(bytes.band(band, layer), fixed_[matrix.outer_shape][0][band],
                 std::span(fixed_[matrix.inner_shape][0]).first(matrix.columns / turn_count), layer,
                 distinct);
    }
  }

  std::array<std::uint32_t, 256> fixed = {};
  const auto add_fixed = [&](Seat row, Seat column) {
    ++fixed[bytes.byte(row, column, column % 8)];
  };
  for (const Turn turn : EachTurn(without_identity(turns_of(matrix)))) {
    for_each_seat(fixed_[matrix.outer_shape][turn].data(), matrix.rows, [&](Seat row) {
      for_each_seat(fixed_[matrix.inner_shape][turn].data(), matrix.columns,
                    [&](Seat column) { add_fixed(row, column); });
    });
  }
  for_each_mirrored_cell(matrix, add_fixed);

  for (std::size_t value = 0; value < counts.size(); ++value) {
    std::uint64_t cells = 0;
    for (const auto& histogram : distinct) cells += histogram[value];
    if (cells != 0) counts[value] += from_fixed_cells(matrix, cells, fixed[value]);
  }
}

Count Counter::count_cell(const Matrix& matrix, Cell cell) {
  std::uint64_t others = 0;  // the symmetries, besides doing nothing, that leave it in place
  for (const Turn turn : EachTurn(turns_of(matrix))) {
    const auto fixed_as = [&](Seat row, Seat column) {
      return same_state(matrix.outer_shape, turned_seat(turn, row), cell.row) &&
             same_state(matrix.inner_shape, turned_seat(turn, column), cell.column);
    };
    if (turn != identity && fixed_as(cell.row, cell.column)) ++others;
    if (is_own_mirror(matrix) && fixed_as(cell.column, cell.row)) ++others;
  }
  return {symmetry_count / (1 + others), 1};
}

}  // namespace merels

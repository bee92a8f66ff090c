#include "db/verify/position_counts.hpp"

#include <bit>
#include <cstring>

namespace merels::verification {
namespace {

// For two seats of one orbit.
bool same_state(ShapeId shape, Seat a, Seat b) {
  return contains(Rings::get().orbit(shape, a).twins[a % turn_count], turn_of(b));
}

bool is_distinct(ShapeId shape, Seat seat) {
  return contains(Rings::get().orbit(shape, seat).distinct, turn_of(seat));
}

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

void list_rows(const Matrix& matrix, std::vector<Row>& rows) {
  const TurnSet other_turns = without_identity(Rings::get().orbit(matrix.middle).symmetries);
  // A matrix of two shapes also stands for the one with the outer and inner ring exchanged.
  const int images = matrix.outer_shape == matrix.inner_shape ? turn_count : symmetry_count;
  rows.clear();
  Slot slot = matrix.first_slot;
  for (const Seat seat : Index::stored_rows(matrix)) {
    TurnSet symmetries = only(identity);
    int weight = images;
    for (const Turn turn : EachTurn(other_turns)) {
      if (!same_state(matrix.outer_shape, seat, turned_seat(turn, seat))) continue;
      symmetries |= only(turn);
      weight = images / count(symmetries);
    }
    rows.push_back({slot, seat, symmetries, static_cast<std::uint64_t>(weight)});
    slot += matrix.columns;
  }
}

ColumnSet distinct_columns(const Matrix& matrix) {
  const Rings& rings = Rings::get();
  ColumnSet columns = {};
  for (Seat seat = 0; seat < matrix.columns; seat += turn_count) {
    columns[seat / turn_count] = rings.orbit(matrix.inner_shape, seat).distinct;
  }
  return columns;
}

void list_symmetric_columns(const Matrix& matrix, const Row& row, std::vector<Seat>& columns) {
  const Rings& rings = Rings::get();
  const ShapeId shape = matrix.inner_shape;
  columns.clear();
  for (const Turn turn : EachTurn(without_identity(row.symmetries))) {
    for (Seat column = 0; column < matrix.columns; ++column) {
      if (is_distinct(shape, column) && same_state(shape, column, turned_seat(turn, column))) {
        columns.push_back(column);
      }
    }
  }
  if (matrix.outer_shape != shape) return;

  // With the rings exchanged, the turn must take the outer ring to the inner and the inner back.
  for (const Turn turn : EachTurn(rings.orbit(matrix.middle).symmetries)) {
    const Seat image = turned_seat(turn, row.seat);
    if (same_state(shape, row.seat, turned_seat(turn, image))) {
      columns.push_back(rings.seat(rings.state(shape, image)) -
                        turn_count * rings.shape(shape).first_orbit);
    }
  }
}

void PositionCounter::add(ByteSpan marks) {
  waiting_.insert(waiting_.end(), marks.begin(), marks.end());
  const std::size_t size = waiting_.size();
  waiting_.resize(size + sizeof(std::uint64_t));  // the last word of a row may reach past it

  std::size_t used = 0;
  for (; !matrices_.empty(); matrices_ = matrices_.subspan(1)) {
    const Matrix& matrix = matrices_.front();
    const std::size_t width = matrix.columns / 8;
    if (used + width * Index::stored_rows(matrix).size() > size) break;
    const ColumnSet distinct = distinct_columns(matrix);
    list_rows(matrix, rows_);
    for (const Row& row : rows_) {
      for (std::size_t byte = 0; byte < width; byte += sizeof(std::uint64_t)) {
        positions_ +=
            row.weight * std::popcount(word_at(&waiting_[used + byte]) & word_at(&distinct[byte]));
      }
      used += width;
    }
  }
  waiting_.resize(size);
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(used));
}

}  // namespace merels::verification

// The two ways in which the full check looks at the board: with the outer ring as the rows of a
// matrix and the inner ring as its columns, or the other way round.
//
// All positions of a row agree on its *row points*. They are numbered alike in both views, so that
// the same code serves both:
//
//                                    row points
//                            0 to 7    8 to 15      16        columns
//     outer ring as rows     outer     middle     centre      inner
//     inner ring as rows     inner     middle     centre      outer
//                                      `---- core ----'
//
// The *core* is the same in a whole matrix. On its own, it is numbered from 0 to 8.
#pragma once

#include "db/index/rings.hpp"

namespace merels::verification {

inline constexpr int row_point_count = 2 * ring_size + 1;
inline constexpr Point centre_of_row{row_point_count - 1};

// The ring that is the columns if `row_ring` is the rows.
constexpr Ring column_ring(Ring row_ring) { return static_cast<Ring>(inner_ring - row_ring); }

// Returns a row that shows this state of the rows' ring, in a matrix of its material.
inline std::uint16_t row_showing(Stones ring) {
  const Rings& rings = Rings::get();
  const Image image = rings.image(ring);
  return static_cast<std::uint16_t>(image_count * rings.orbit(orbit_of(image)).rank +
                                    symmetry_of(image));
}

// Converts between row points and the points of the board.
struct RowView {
  static constexpr Points middle = whole_ring << ring_size;

  [[nodiscard]] constexpr Points on_board(Points row_points, Points columns = 0) const {
    return (row_points & whole_ring) << ring_size * row_ring | (row_points & middle) |
           row_points >> centre_of_row << centre_point |
           columns << ring_size * column_ring(row_ring);
  }

  [[nodiscard]] constexpr Point on_board(Point point) const { return *Each(on_board(only(point))); }

  // The points of the columns' ring are left out.
  [[nodiscard]] constexpr Points in_row(Points points) const {
    return on_ring(points, row_ring) | (points & middle) | points >> centre_point << centre_of_row;
  }

  Ring row_ring = outer_ring;
};

}  // namespace merels::verification

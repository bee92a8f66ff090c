#include "study/search/find/stone_pattern.hpp"

namespace merels {
namespace {

bool has_stones_and_gaps(Stones stones, Stones wanted, Points gaps) {
  return (stones[0] & wanted[0]) == wanted[0] && (stones[1] & wanted[1]) == wanted[1] &&
         ((stones[0] | stones[1]) & gaps) == 0;
}

// The number over all orbits of an image that is counted within a material.
Image overall_image(MaterialId material, Image image) {
  return image_count * Rings::get().material(material).first_orbit + image;
}

}  // namespace

std::optional<Position> StonePattern::image_with_pattern(const Board& board,
                                                         const Position& position) const {
  const Stones wanted = position.turn == white ? Stones{mover, other} : Stones{other, mover};
  Position image = position;
  for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
    image.stones = image_of(board, symmetry, position.stones);
    if (has_stones_and_gaps(image.stones, wanted, empty)) return image;
  }
  return std::nullopt;
}

PatternFilter::PatternFilter(const Board& board, const StonePattern& pattern, Role mover)
    : columns_(Rings::material_count) {
  const Rings& rings = Rings::get();
  Stones by_role = {};
  by_role[mover] = pattern.mover;
  by_role[opponent(mover)] = pattern.other;
  for (const Centre centre : all_centres) {
    const Points point = only(centre_point);
    fitting_centres_[centre] =
        has_stones_and_gaps(join_rings({}, {}, {}, centre),
                            {by_role[attacker] & point, by_role[defender] & point}, pattern.empty);
  }
  for (const Ring ring : {outer_ring, middle_ring, inner_ring}) {
    fitting_[ring].resize(std::size_t{image_count} * Rings::orbit_count);
    for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
      const Stones wanted = on_ring(image_of(board, symmetry, by_role), ring);
      const Points gaps = on_ring(image_of(board, symmetry, pattern.empty), ring);
      for (Image state = 0; state < image_count * Rings::orbit_count; ++state) {
        if (!has_stones_and_gaps(rings.state(state), wanted, gaps)) continue;
        fitting_[ring][state] |= 1U << symmetry;
      }
    }
  }
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    for (Image column = 0; column < image_count * rings.material(material).orbits; ++column) {
      const ImageSet fitting = fitting_[inner_ring][overall_image(material, column)];
      for (const int symmetry : Members<int>(fitting)) {
        columns_[material][symmetry][column / 8] |= 1U << column % 8;
      }
    }
  }
}

void PatternFilter::apply(const Index& index, SlotSet& slots) const {
  slots.for_each_row(index, [&](Cell first, std::span<std::uint8_t> bytes) {
    const Matrix& matrix = index.matrices()[first.matrix];
    const ImageSet fitting = fitting_[middle_ring][image_count * matrix.middle] &
                             fitting_[outer_ring][overall_image(matrix.outer_material, first.row)];
    ColumnSet matches = {};
    for (const int symmetry : Members<int>(fitting_centres_[matrix.centre] ? fitting : 0)) {
      const ColumnSet& columns = columns_[matrix.inner_material][symmetry];
      for (std::size_t i = 0; i < matches.size(); ++i) matches[i] |= columns[i];
    }
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] &= matches[first.column / 8 + i];
  });
}

}  // namespace merels

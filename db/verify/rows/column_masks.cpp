#include "db/verify/rows/column_masks.hpp"

namespace merels::verification {
namespace {

// At most this many masks that were tested column by column are kept. That trades each thread's
// memory against making them again, and is an estimate of what one table needs.
constexpr std::size_t most_tested_masks = 16384;

// Returns the mask of the columns where wanted(the role's stones on the columns' ring) is true.
template <class Wanted>
RowMask mask_where(Role role, MaterialId material, int slot_bits, const Wanted& wanted) {
  const Rings& rings = Rings::get();
  std::array<std::uint8_t, Rings::widest_material> columns = {};
  for (Image column = 0, end = images_of(material); column < end; ++column) {
    if (wanted(rings.state(material, column)[role])) columns[column / 8] |= 1 << column % 8;
  }
  return {columns, material, slot_bits};
}

}  // namespace

// `column >> place & 1` is 1 in the columns with a stone on the spoke and 0 in the others, which is
// the number of the bit of `allowed` that stands for those columns.
RowMask ColumnMasks::spoke_mask(Role role, MaterialId material, int place,
                                AllowedColumns allowed) const {
  return mask_where(role, material, slot_bits_, [&](Points column) {
    return (static_cast<int>(allowed) >> (column >> place & 1) & 1) != 0;
  });
}

const std::uint8_t* ColumnMasks::tested_mask(const ViewRules& rules, const PlyPart& ply_part,
                                             MaterialId material, Points stones, Point focus) {
  if (tested_masks_.size() >= most_tested_masks) tested_masks_.clear();
  // From its low end, this has 5 bits for the focus, 6 for the material, 1 for the role and 3 for
  // the kind, and then the rows' ring.
  const std::uint64_t change =
      focus | material << 5 | ply_part.role << 11 | ply_part.kind << 12 | rules.row_ring() << 15;
  RowMask& mask = tested_masks_[change << row_point_count | stones];
  if (mask.empty()) {
    mask = mask_where(ply_part.role, material, slot_bits_,
                      [&](Points column) { return rules.allows(ply_part, stones, column, focus); });
  }
  return mask.bytes();
}

}  // namespace merels::verification

// The masks that select the columns of a row in which a move is allowed.
#pragma once

#include <unordered_map>

#include "db/verify/rows/row_rules.hpp"
#include "db/verify/rows/score_matrix.hpp"

namespace merels::verification {

// Makes masks on demand and keeps them. A mask that it returns stays valid until the next call.
class ColumnMasks {
 public:
  explicit ColumnMasks(int slot_bits) : slot_bits_(slot_bits) {}

  // Returns the mask for a change at `focus` in a row whose columns have `material`, or null if
  // the change is allowed in no column. `stones` are those that ViewRules::columns() takes.
  const std::uint8_t* find(const ViewRules& rules, const PlyPart& ply_part, MaterialId material,
                           Points stones, Point focus) {
    const AllowedColumns allowed = rules.columns(ply_part, stones, focus);
    if (allowed == AllowedColumns::none) return nullptr;
    if (allowed == AllowedColumns::test_each)
      return tested_mask(rules, ply_part, material, stones, focus);
    const int place = focus % ring_size;
    RowMask& mask = by_spoke_[ply_part.role][material][place][static_cast<int>(allowed)];
    if (mask.empty()) mask = spoke_mask(ply_part.role, material, place, allowed);
    return mask.bytes();
  }

 private:
  using ByAllowed = std::array<RowMask, static_cast<int>(AllowedColumns::all) + 1>;

  [[nodiscard]] RowMask spoke_mask(Role role, MaterialId material, int place,
                                   AllowedColumns allowed) const;
  const std::uint8_t* tested_mask(const ViewRules& rules, const PlyPart& ply_part,
                                  MaterialId material, Points stones, Point focus);

  int slot_bits_;
  std::array<std::array<std::array<ByAllowed, ring_size>, Rings::material_count>, 2> by_spoke_;
  std::unordered_map<std::uint64_t, RowMask> tested_masks_;
};

}  // namespace merels::verification

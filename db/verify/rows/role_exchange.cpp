#include "db/verify/rows/role_exchange.hpp"

namespace merels::verification {
namespace {

Stones with_other_roles(Stones stones) { return {stones[defender], stones[attacker]}; }

MaterialId with_other_roles(MaterialId material) {
  const std::array<int, 2> stones = Rings::get().material(material).stones;
  return Rings::get().material_with(stones[defender], stones[attacker]);
}

// Pairs each row of a material with the row that shows its ring with the roles exchanged.
const std::vector<RowPair>& rows_with_other_roles(MaterialId wanted) {
  static const auto table = [] {
    const Rings& rings = Rings::get();
    std::array<std::vector<RowPair>, Rings::material_count> all;
    for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
      for (Image row = 0; row < images_of(material); ++row) {
        all[material].push_back({static_cast<std::uint16_t>(row),
                                 row_showing(with_other_roles(rings.state(material, row)))});
      }
    }
    return all;
  }();
  return table[wanted];
}

}  // namespace

void RoleExchange::add(const PlaneBytes& target, const Matrix& matrix, const PlaneBytes& source) {
  const MatrixKey key = MatrixKey::of(matrix);
  const MatrixKey in_source = {with_other_roles(key.core), with_other_roles(key.row_material),
                               with_other_roles(key.column_material)};
  const std::optional<Rows> rows = reader_.read(source, in_source.exchanged());
  if (!rows) return;
  // A material has as many images as its counterpart, so the keys give the right sizes throughout.
  permute_rows(key.exchanged(), *rows);
  transposed_.transpose(key, permuted_);
  permute_rows(key, transposed_.rows());
  kernels_->merge(target.stored_rows(matrix, 1), permuted_.rows(), Index::stored_rows(matrix));
}

void RoleExchange::permute_rows(const MatrixKey& key, const Rows& rows) {
  permuted_.clear(key);
  kernels_->keep_higher(permuted_.rows(), rows, rows_with_other_roles(key.row_material),
                        all_columns_.data());
}

}  // namespace merels::verification

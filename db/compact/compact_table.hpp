// Reads the patches of one stored table of a compact file.
#pragma once

#include "db/compact/patch_codec.hpp"
#include "db/table/table.hpp"

namespace merels::compact {

// It is thread-safe. `patches` must outlive it.
class CompactTable {
 public:
  CompactTable(Table table, const Patches& patches);

  [[nodiscard]] const Patches& patches() const { return *patches_; }

  // Decodes a patch of a table of outcomes.
  [[nodiscard]] Marks marks(std::uint32_t patch) const;

  // Decodes a patch of a table of distances, giving a number for each of its marks, row by row.
  [[nodiscard]] Distances distances(std::uint32_t patch, const Marks& marks) const;

  // For bulk_codec.hpp: the weights, and the texts of the patches from `first` to before `end`.
  [[nodiscard]] const Weights& weights() const { return weights_; }
  [[nodiscard]] std::vector<Bytes> texts(std::uint32_t first, std::uint32_t end) const;

 private:
  Table table_;
  const Patches* patches_;
  Weights weights_;
};

}  // namespace merels::compact

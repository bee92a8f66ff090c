// Reads the patches of one stored table of a compact file.
#pragma once

#include "db/compact/patch_codec.hpp"
#include "db/table/table.hpp"

namespace merels::compact {

// Safe from several threads. `patches` must outlive it.
class CompactTable {
 public:
  CompactTable(Table table, const Patches& patches);

  [[nodiscard]] const Patches& patches() const { return *patches_; }

  // From a table of outcomes.
  [[nodiscard]] Marks marks(std::uint32_t patch) const;

  // From a table of distances: a number for each of the patch's marks, row by row.
  [[nodiscard]] Distances distances(std::uint32_t patch, const Marks& marks) const;

 private:
  [[nodiscard]] Bytes coded(std::uint32_t patch) const;

  Table table_;
  const Patches* patches_;
  Weights weights_;
};

}  // namespace merels::compact

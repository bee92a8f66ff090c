// A table of a folder in memory, to be read patch by patch.
#pragma once

#include "db/compact/model.hpp"
#include "db/table/folder.hpp"

namespace merels {

struct PatchValues {
  compact::Patch patch = {};
  compact::Marks marks = {};
  Distances plies = {};  // for each mark, in a table of distances
};

// Safe from several threads.
class LoadedTable {
 public:
  LoadedTable(const Folder& folder, const TableId& id, int threads);

  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] const compact::Patches& patches() const { return patches_; }
  [[nodiscard]] PatchValues read(std::uint32_t patch) const;

 private:
  Metric metric_;
  compact::Patches patches_;
  Bytes marks_;
  std::vector<std::uint32_t> marks_before_;  // each 64 slots
  std::vector<Distances> plies_;             // for each outcome block
};

}  // namespace merels

// Holds a whole table of a folder in memory, so that it can be read patch by patch.
#pragma once

#include "db/compact/model.hpp"
#include "db/table/folder.hpp"

namespace merels {

struct PatchValues {
  compact::Patch patch = {};
  compact::Marks marks = {};
  Distances plies = {};  // for each mark, in a table of distances
};

// Several threads may read at once.
class LoadedTable {
 public:
  LoadedTable(const Folder& folder, const TableId& id, int threads);

  // Estimates the memory that the table with this header takes once it is loaded.
  static std::uint64_t memory_for(const TableHeader& header);

  [[nodiscard]] Metric metric() const { return metric_; }
  [[nodiscard]] const compact::Patches& patches() const { return patches_; }
  [[nodiscard]] PatchValues read(std::uint32_t patch) const;

 private:
  Metric metric_;
  compact::Patches patches_;
  Bytes marks_;
  std::vector<std::uint32_t> marks_before_;  // a running count at every 64th slot
  std::vector<Distances> plies_;             // for each outcome block
};

}  // namespace merels

// Reads a table of a folder patch by patch.
#pragma once

#include "db/compact/model.hpp"
#include "db/table/table_scan.hpp"

namespace merels {

// It holds only the few blocks that the last patch lies in, so each thread needs its own.
class PatchReader {
 public:
  // Both arguments must outlive the reader.
  PatchReader(const TableScan& table, const compact::Patches& patches)
      : table_(table), patches_(patches) {}

  // The numbers must not fall from one call to the next.
  [[nodiscard]] compact::PatchValues read(std::uint32_t number);

 private:
  void hold(Slot first, Slot end);
  [[nodiscard]] std::uint64_t marks_from(Slot offset) const;
  [[nodiscard]] std::size_t marks_before(Slot offset) const;

  const TableScan& table_;
  const compact::Patches& patches_;
  BlockDecoder decoder_;

  // The blocks that are held, one after the other. Slots count from the start of the first.
  std::size_t first_block_ = 0;
  std::size_t end_block_ = 0;
  std::vector<std::uint64_t> marks_;
  std::vector<std::uint32_t> ranks_ = {0};  // the marks before each word, and then their total
  Distances plies_;
};

}  // namespace merels

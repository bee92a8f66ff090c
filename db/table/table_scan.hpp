// The decoded values of a table, whatever its measure.
#pragma once

#include <optional>

#include "db/verify/inventory.hpp"

namespace merels::verification {

// The slots of one outcome block.
struct Stretch {
  Slot first_slot = 0;
  Bytes marks = {};
  Distances distances = {};  // one for each mark, or none if the table stores none

  [[nodiscard]] Slot size() const { return 8 * marks.size(); }
};

// Gives the verdicts of a stretch, for slots that never go down. A distance that is not stored is
// 0.
class Cursor {
 public:
  explicit Cursor(const Stretch& stretch) : stretch_(&stretch) {}

  Verdict at(Slot slot);

 private:
  const Stretch* stretch_;
  std::size_t bytes_passed_ = 0;
  std::size_t marks_passed_ = 0;
};

// Safe from several threads, each with its own decoder.
class Values {
 public:
  Values(const Folder& folder, const TableId& id);

  [[nodiscard]] const Summary& summary() const { return table_.header().summary; }
  [[nodiscard]] std::size_t stretch_count() const { return outcomes().block_count(); }
  [[nodiscard]] Stretch read(std::size_t stretch, BlockDecoder& decoder) const;

  static constexpr Slot stretch_size = slots_per_block(Metric::outcome);

 private:
  [[nodiscard]] const Table& outcomes() const { return outcomes_ ? *outcomes_ : table_; }

  Table table_;
  std::optional<Table> outcomes_;  // if `table_` is one of distances
};

inline Index index_of(const TableId& id) {
  const auto [attackers, defenders] = id.board_counts();
  return {attackers, defenders};
}

}  // namespace merels::verification

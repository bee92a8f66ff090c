// Reads single positions from a folder's tables, and keeps what it opened and decoded on the way.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "db/system/cache.hpp"
#include "db/table/folder.hpp"

namespace merels {

// Safe from several threads. Gives nothing where a table is missing, and throws if it is damaged.
class TableCache {
 public:
  TableCache(Folder folder, std::size_t block_bytes);

  [[nodiscard]] const Folder& folder() const { return folder_; }

  // Whether the table of wins (attacker) or of losses (defender) marks the position.
  [[nodiscard]] std::optional<bool> marked(const Position& position, Role mover) const;

  // The plies that are stored for a position which is marked as lost.
  [[nodiscard]] std::optional<int> loss_distance(const Position& position, Metric metric) const;

 private:
  // A block of an outcome table has only marks. One of a distance table has a number for each.
  struct Block {
    Bytes marks = {};
    Distances distances = {};
    std::vector<std::uint16_t> marks_before = {};  // each stretch of marks

    [[nodiscard]] bool marked(std::size_t slot) const;
    [[nodiscard]] int distance(std::size_t slot) const;
    static std::size_t bytes_held(const Block& block);
  };

  // How often a block has been read lately without being kept.
  using Peeks = std::unique_ptr<std::atomic<int>>;

  [[nodiscard]] bool has(const TableId& id) const;
  [[nodiscard]] bool worth_keeping(const TableId& id, std::size_t block) const;
  [[nodiscard]] std::shared_ptr<const Table> table(const TableId& id) const;
  [[nodiscard]] std::shared_ptr<const Block> outcomes(const TableId& id, std::size_t block) const;
  [[nodiscard]] Block read_distances(const TableId& id, std::size_t block) const;

  Folder folder_;
  std::vector<bool> present_;  // by the number of the table
  ByStoneCounts<Index> indexes_;
  mutable Cache<Table> tables_;
  mutable Cache<Block> blocks_;
  mutable Cache<Peeks> peeks_;
};

}  // namespace merels

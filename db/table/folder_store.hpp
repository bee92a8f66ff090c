// Looks positions up in a folder of tables, and caches the files that it opens and the blocks that
// it decodes.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "db/index/slot_finder.hpp"
#include "db/table/block_cache.hpp"
#include "db/table/folder.hpp"
#include "db/table/store.hpp"
#include "system/cache.hpp"

namespace merels {

// The bytes of decoded blocks that are kept unless the caller asks for another size. It trades
// memory against decoding blocks again. It is an estimate, and holds about 10,000 outcome blocks.
inline constexpr std::size_t default_block_cache = 128 << 20;

class FolderStore final : public Store {
 public:
  FolderStore(Folder folder, std::size_t cache_bytes);

  [[nodiscard]] const std::filesystem::path& path() const override { return folder_.path(); }
  [[nodiscard]] std::optional<Rules> rules() const override { return folder_.rules(); }
  [[nodiscard]] const std::set<TableId>& tables() const override { return folder_.tables(); }
  [[nodiscard]] const std::set<TableId>& reachable_tables() const override {
    return folder_.reachable_tables();
  }
  [[nodiscard]] Summary summary(const TableId& id) const override;
  [[nodiscard]] int depth(const TableId& id) const override { return has(id) ? 0 : absent; }

  [[nodiscard]] Outcome outcome(const Position& position) const override;
  [[nodiscard]] std::optional<bool> marks(const Position& position, Role mover) const override;
  [[nodiscard]] std::optional<int> loss_distance(const Position& position,
                                                 Metric metric) const override;
  [[nodiscard]] std::vector<int> read(const TableId& id, std::span<const Stones> stones,
                                      Loop loop) const override;
  [[nodiscard]] bool is_compact() const override { return false; }

  [[nodiscard]] const Folder& folder() const { return folder_; }

 private:
  // An outcome block that single lookups read often is cached a second time, as plain bits. That
  // takes three times the room, and a third of the time to read.
  using PlainBlock = std::array<std::uint8_t, slots_per_block(Metric::outcome) / 8>;

  // What a lookup needs of a table, apart from its file. It is filled in on first use.
  struct TableState {
    std::atomic<const SlotFinder*> finder = nullptr;
    std::vector<BlockCache::Place> plain;
    std::vector<BlockCache::Place> decoded;  // each an OutcomeBlock or a DistanceBlock
    std::vector<std::atomic<std::uint8_t>> reads;
    bool present = false;
  };

  // A slot's index in `plies` is the number of marks before it.
  struct DistanceBlock {
    RankedBits marks = {};
    Distances plies = {};
  };

  // Returns null if the table is missing.
  [[nodiscard]] TableState* state(const TableId& id) const;
  void prepare(const TableId& id, TableState& state) const;
  [[nodiscard]] std::shared_ptr<const Table> table(const TableId& id) const;

  [[nodiscard]] static int plain_mark(TableState& state, Slot slot);
  [[nodiscard]] bool marked_in_parts(const TableId& id, TableState& state, Slot slot) const;
  void read_block(const TableId& id, std::size_t block, std::span<const std::uint32_t> slots,
                  std::span<int> found) const;

  // The block may be decoded only as far as `slots` need. Without any, it is whole.
  [[nodiscard]] std::shared_ptr<const OutcomeBlock> outcomes(
      const TableId& id, std::size_t block, std::span<const std::uint32_t> slots) const;
  [[nodiscard]] std::shared_ptr<const DistanceBlock> distances(const TableId& id, std::size_t block,
                                                               const OutcomeBlock& losses) const;

  Folder folder_;
  ByStoneCounts<SlotFinder> finders_;
  std::vector<std::uint16_t> state_numbers_;  // by Subspace::number(); 0 if it has no tables
  mutable std::vector<std::array<TableState, 2 * all_metrics.size() + 2>> states_;
  mutable std::mutex preparing_;
  mutable Cache<Table> tables_;
  mutable BlockCache blocks_;
};

}  // namespace merels

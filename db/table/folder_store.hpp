// Looks up single positions in a folder of tables, and caches the files that it opens and the
// blocks that it decodes.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "db/table/folder.hpp"
#include "db/table/store.hpp"
#include "system/cache.hpp"

namespace merels {

// The bytes of decoded blocks that are kept unless the caller asks for another size. It trades
// memory against decoding blocks again. It is an estimate, and holds about 4,000 outcome blocks.
inline constexpr std::size_t default_block_cache = 128 << 20;

class FolderStore final : public Store {
 public:
  FolderStore(Folder folder, std::size_t cache_bytes);

  [[nodiscard]] const std::filesystem::path& path() const override { return folder_.path(); }
  [[nodiscard]] std::optional<Rules> rules() const override { return folder_.rules(); }
  [[nodiscard]] const std::set<TableId>& tables() const override { return folder_.tables(); }
  [[nodiscard]] Summary summary(const TableId& id) const override;

  [[nodiscard]] Outcome outcome(const Position& position) const override;
  [[nodiscard]] std::optional<bool> marks(const Position& position, Role mover) const override;
  [[nodiscard]] std::optional<int> loss_distance(const Position& position,
                                                 Metric metric) const override;
  [[nodiscard]] bool is_compact() const override { return false; }

  [[nodiscard]] const Folder& folder() const { return folder_; }

 private:
  // A decoded block. `distances` and `marks_before` are empty if it comes from an outcome table.
  struct CachedBlock {
    Bytes marks = {};
    Distances distances = {};
    std::vector<std::uint16_t> marks_before = {};  // running counts, at fixed intervals

    [[nodiscard]] bool marked(std::size_t slot) const;
    [[nodiscard]] int distance(std::size_t slot) const;
    static std::size_t bytes_held(const CachedBlock& block);
  };

  // How often a block has lately been asked for while it was not in the cache.
  using MissCount = std::unique_ptr<std::atomic<int>>;

  // The same as has(), but quick enough for every lookup.
  [[nodiscard]] bool is_present(const TableId& id) const;
  [[nodiscard]] bool worth_keeping(const TableId& id, std::size_t block) const;
  [[nodiscard]] std::shared_ptr<const Table> table(const TableId& id) const;
  [[nodiscard]] std::shared_ptr<const CachedBlock> outcomes(const TableId& id,
                                                            std::size_t block) const;
  [[nodiscard]] CachedBlock read_distances(const TableId& id, std::size_t block) const;

  Folder folder_;
  std::vector<bool> present_;  // indexed by TableId::number()
  ByStoneCounts<Index> indexes_;
  mutable Cache<Table> tables_;
  mutable Cache<CachedBlock> blocks_;
  mutable Cache<MissCount> miss_counts_;
};

}  // namespace merels

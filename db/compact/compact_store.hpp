// Looks up positions in a compact file, by decoding a patch if their table is stored and by a short
// search if it is not.
#pragma once

#include <atomic>

#include "db/compact/compact_file.hpp"
#include "db/compact/compact_table.hpp"
#include "db/index/by_stone_counts.hpp"
#include "db/table/store.hpp"
#include "system/cache.hpp"

namespace merels::compact {

class CompactStore final : public Store {
 public:
  CompactStore(CompactFile file, std::size_t cache_bytes);

  [[nodiscard]] const std::filesystem::path& path() const override { return file_.source().path(); }
  [[nodiscard]] std::optional<Rules> rules() const override { return file_.rules(); }
  [[nodiscard]] const std::set<TableId>& tables() const override { return ids_; }
  [[nodiscard]] Summary summary(const TableId& id) const override;
  [[nodiscard]] int depth(const TableId& id) const override;

  [[nodiscard]] Outcome outcome(const Position& position) const override;
  [[nodiscard]] std::optional<bool> marks(const Position& position, Role mover) const override;
  [[nodiscard]] std::optional<int> loss_distance(const Position& position,
                                                 Metric metric) const override;
  [[nodiscard]] std::vector<int> read(const TableId& id, std::span<const Stones> stones,
                                      Loop loop) const override;
  [[nodiscard]] bool is_compact() const override { return true; }

  [[nodiscard]] const CompactFile& file() const { return file_; }

  // Returns a stored table, which is opened on first use and then kept.
  [[nodiscard]] const CompactTable& table(const TableId& id) const;

 private:
  struct TableState {
    int depth = absent;                                 // plies of search; 0 if it is stored
    std::atomic<const CompactTable*> opened = nullptr;  // `table`, for reading without the lock
    std::unique_ptr<const CompactTable> table;
  };

  // `plies` is empty if the patch comes from a table of outcomes.
  struct DecodedPatch {
    Marks marks = {};
    Distances plies = {};
  };

  void find_depths();
  [[nodiscard]] bool marked(const Position& position, Role mover) const;
  [[nodiscard]] bool search(const Position& position, Role mover) const;
  [[nodiscard]] std::shared_ptr<const DecodedPatch> decoded(const TableId& id,
                                                            std::uint32_t patch) const;

  CompactFile file_;
  std::set<TableId> ids_;
  ByStoneCounts<Patches> patches_{file_.rules().board()};
  mutable std::mutex opening_;
  mutable std::unordered_map<std::size_t, TableState> states_;  // by TableId::number()
  mutable Cache<DecodedPatch> cache_;
};

}  // namespace merels::compact

// A folder of tables as a Store.
#pragma once

#include "db/table/store.hpp"
#include "db/table/table_cache.hpp"

namespace merels {

class FolderStore final : public Store {
 public:
  FolderStore(Folder folder, std::size_t cache_bytes)
      : cache_(std::move(folder), cache_bytes != default_cache_bytes ? cache_bytes : 128 << 20) {}

  [[nodiscard]] const std::filesystem::path& path() const override { return folder().path(); }
  [[nodiscard]] std::optional<Rules> rules() const override { return folder().rules(); }
  [[nodiscard]] const std::set<TableId>& tables() const override { return folder().tables(); }
  [[nodiscard]] Summary summary(const TableId& id) const override;

  [[nodiscard]] Outcome outcome(const Position& position) const override;
  [[nodiscard]] std::optional<bool> marks(const Position& position, Role mover) const override;
  [[nodiscard]] std::optional<int> loss_distance(const Position& position,
                                                 Metric metric) const override;
  [[nodiscard]] bool is_compact() const override { return false; }

 private:
  [[nodiscard]] const Folder& folder() const { return cache_.folder(); }

  TableCache cache_;
};

}  // namespace merels

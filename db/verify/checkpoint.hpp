// Remembers which tables a full check has passed, so that an interrupted check can resume.
#pragma once

#include <chrono>
#include <filesystem>
#include <set>
#include <string>

#include "db/index/table_id.hpp"

namespace merels::verification {

// A text file with one table name on each line. The file is named after `fingerprint`, which must
// cover everything that the check depends on. If anything changes, the old file is not found.
class Checkpoint {
 public:
  // Nothing is saved if `folder` is the empty path or cannot be written to.
  Checkpoint(const std::filesystem::path& folder, const std::string& fingerprint);
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;
  ~Checkpoint();

  [[nodiscard]] const std::set<TableId>& passed_earlier() const { return passed_earlier_; }
  void add(const TableId& id);

  // Deletes the file, so that the next check starts afresh.
  void finish();

 private:
  void save() noexcept;

  std::filesystem::path path_;
  std::string text_;
  std::set<TableId> passed_earlier_;
  bool changed_ = false;
  std::chrono::steady_clock::time_point saved_at_;
};

}  // namespace merels::verification

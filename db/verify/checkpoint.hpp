// The tables that an unfinished full check has passed, so that it can carry on.
#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "db/index/table_id.hpp"

namespace merels::verification {

// A text file with a table's name on each line. It is named after `fingerprint`, which must cover
// all that the check depends on: once anything changes, the old record is simply not found.
class Record {
 public:
  // Nothing is kept if `folder` is empty, or cannot be written to.
  Record(const std::filesystem::path& folder, const std::string& fingerprint);

  [[nodiscard]] const std::set<TableId>& passed_earlier() const { return passed_earlier_; }
  void add(const TableId& id);

  // Deletes the file, so that the next check starts afresh.
  void finish();

 private:
  std::filesystem::path path_;
  std::string text_;
  std::set<TableId> passed_earlier_;
};

}  // namespace merels::verification

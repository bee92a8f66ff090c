// A compact file: a list of tables, and then each as a table file would have it.
#pragma once

#include <map>

#include "db/table/table.hpp"

namespace merels::compact {

struct Entry {
  TableId id = {};
  bool stored = false;  // if not, it has only its summary, and its values are found by search
  std::uint64_t size = 0;
};

// All that comes before the tables. Its length depends only on the number of entries.
Bytes encode_contents(const std::vector<Entry>& entries);

// Whether a file is nothing, or begins as a compact file does.
bool is_compact_or_empty(const Source& file);

// Safe from several threads. Whatever is wrong with the file, the result is an Error that names it.
class CompactFile {
 public:
  // Other data may follow the file only if it is `embedded`.
  CompactFile(Source source, bool embedded);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // One of the entries.
  [[nodiscard]] Table open(const TableId& id) const;

 private:
  [[nodiscard]] Table open_any(const TableId& id) const;

  Source source_;
  std::vector<Entry> entries_;
  std::map<TableId, std::pair<std::uint64_t, std::uint64_t>> extents_;  // offset and size
  Rules rules_;
};

}  // namespace merels::compact

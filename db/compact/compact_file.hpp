// The outer structure of a compact file: a list of tables, followed by the tables, each laid out
// like a table file. docs/internals/compact-format.md specifies it.
#pragma once

#include <map>

#include "db/table/table.hpp"

namespace merels::compact {

// One table in the list.
struct Entry {
  TableId id = {};
  bool stored = false;  // if not, it has only its summary, and its values are found by search
  std::uint64_t size = 0;
};

// Encodes the header and the list. Their length depends only on the number of entries.
Bytes encode_contents(const std::vector<Entry>& entries);

// Whether a file begins with the mark of a compact file.
bool begins_as_compact(const Source& file);

// An open compact file. It is thread-safe, and any damage gives an Error that names the file.
class CompactFile {
 public:
  // Other data may follow the file only if it is `embedded`.
  CompactFile(Source source, bool embedded);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // Opens a table, which must be in the list.
  [[nodiscard]] Table open(const TableId& id) const;

 private:
  [[nodiscard]] Table open_any(const TableId& id) const;

  Source source_;
  std::vector<Entry> entries_;
  std::map<TableId, std::pair<std::uint64_t, std::uint64_t>> extents_;  // offset and size
  Rules rules_;
};

}  // namespace merels::compact

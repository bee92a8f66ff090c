// The first stage of a verification: reads one table from end to end, which checks its checksums,
// and computes its digest and its total count.
#pragma once

#include <string>

#include "db/verify/table_catalog.hpp"

namespace merels::verification {

struct FileCheck {
  std::string digest = {};  // of the decoded values; empty if the table stores none
  Summary summary = {};
  int longest = 0;         // the longest stored distance
  std::string fault = {};  // a message if the summary does not fit the values
};

// Throws Error if a checksum fails or a block does not decode. If `count` is set, it also compares
// the positions that a table of bits marks with its summary.
FileCheck check_file(const TableCatalog& catalog, const TableId& id, bool count);

}  // namespace merels::verification

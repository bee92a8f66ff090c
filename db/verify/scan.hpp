// Reads one table from end to end.
#pragma once

#include <string>

#include "db/verify/inventory.hpp"

namespace merels::verification {

struct Scan {
  std::string digest = {};  // of the decoded values; empty if the table stores none
  Summary summary = {};
  int longest = 0;         // stored distance
  std::string fault = {};  // if the summary does not fit the values
};

// Throws Error if a checksum fails or a block does not decode.
Scan scan(const Folder& folder, const TableId& id);

}  // namespace merels::verification

// Writes tables with any values but sound checksums, so that only the verifier can find them wrong.
#pragma once

#include <filesystem>
#include <vector>

#include "db/table/folder.hpp"
#include "db/verify/verify.hpp"

namespace merels {

// One verdict for each slot.
using Verdicts = std::vector<Verdict>;

// Reads a whole table, which must be one that has blocks.
Verdicts read_verdicts(const Folder& folder, const TableId& id);

// Writes a table. An outcome table stores which verdicts are set, and a distance table their plies.
void write_verdicts(const std::filesystem::path& folder, const TableHeader& header,
                    const Verdicts& verdicts);

// Changes one slot of a table, and of the others that must then change to stay readable.
void forge(const Folder& folder, const TableId& id, Slot slot, Verdict verdict);

}  // namespace merels

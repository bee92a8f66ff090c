// Tables written with sound checksums, whatever they hold.
#pragma once

#include <filesystem>
#include <vector>

#include "db/table/folder.hpp"
#include "db/verify/verify.hpp"

namespace merels {

// One verdict for each slot.
using Verdicts = std::vector<Verdict>;

// `id` is a table with blocks.
Verdicts read_verdicts(const Folder& folder, const TableId& id);

// Of `verdicts`, an outcome table takes the marks, and a table of loss distances the numbers.
void write_verdicts(const std::filesystem::path& folder, const TableHeader& header,
                    const Verdicts& verdicts);

// Changes one slot of a table, and of the others that must then change to stay readable.
void forge(const Folder& folder, const TableId& id, Slot slot, Verdict verdict);

}  // namespace merels

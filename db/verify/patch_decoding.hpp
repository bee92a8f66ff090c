// Decodes a whole stored table of a compact file, and puts its values in the order of the slots.
#pragma once

#include "db/compact/compact_table.hpp"
#include "db/verify/progress.hpp"

namespace merels::verification {

// The values of a whole table, laid out like those of one DecodedBlock.
struct DecodedTable {
  Bytes marks = {};
  Distances distances = {};
};

// `distances` is the table of dtc for the same losses, or null. `progress` advances by the slots.
DecodedTable decode_patches(const compact::CompactTable& outcomes,
                            const compact::CompactTable* distances, int threads,
                            StageProgress& progress);

}  // namespace merels::verification

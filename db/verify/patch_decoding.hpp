// Decodes part of a stored table of a compact file, and puts its values in the order of the slots.
#pragma once

#include "db/compact/compact_table.hpp"
#include "db/table/table_scan.hpp"

namespace merels::verification {

// Returns the values of the slots from `first` to before `end`, which are multiples of 8.
// `distances` is the table of dtc for the same losses, or null.
DecodedBlock decode_patches(const compact::CompactTable& outcomes,
                            const compact::CompactTable* distances, Slot first, Slot end);

}  // namespace merels::verification

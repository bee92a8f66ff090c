// Which tables go into a compact file, and which of those have their values stored.
#pragma once

#include "db/compact/compact_file.hpp"
#include "db/pack/pack.hpp"
#include "db/table/folder.hpp"
#include "db/table/store.hpp"

namespace merels {

// The tables that the options ask for. Throws MissingTableError unless the store has them all.
std::vector<TableId> wanted_tables(const Store& store, const PackOptions& options);

// Decides which of the wanted tables are stored. The sizes of the entries are left at 0.
std::vector<compact::Entry> choose_stored(const Folder& folder, const std::vector<TableId>& wanted,
                                          std::uint64_t always_store_below);

}  // namespace merels

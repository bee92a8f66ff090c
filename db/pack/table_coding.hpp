// Turns tables of a folder into those of a compact file.
#pragma once

#include <map>

#include "db/compact/compact_file.hpp"
#include "db/compact/patch_codec.hpp"
#include "db/table/folder.hpp"
#include "system/loop.hpp"

namespace merels {

// Roughly proportional to the time that a table takes.
double packing_work(const Board& board, const compact::Entry& entry);

// The most memory that the functions below take for these entries.
std::uint64_t memory_to_encode(const Folder& folder, const std::vector<compact::Entry>& entries,
                               int threads);

// Learns the weights of the stored entries. Training is serial, so each thread takes a table.
std::map<TableId, compact::Weights> learn_all_weights(const Folder& folder,
                                                      std::vector<compact::Entry> entries,
                                                      int threads, const ReportShare& report);

// A table that is not stored has no weights.
Bytes encode_table(const Folder& folder, const TableId& id, const compact::Weights& weights,
                   int threads);

}  // namespace merels

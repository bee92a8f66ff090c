// Trains the model of one table.
#pragma once

#include "db/compact/patch_codec.hpp"
#include "db/table/table_scan.hpp"

namespace merels {

// Fits the weights by stochastic gradient descent on a sample of the patches. The seed is fixed,
// and IEEE 754 fixes the result of each operation, so every machine gets the same weights.
compact::Weights learn_weights(const TableScan& table, Metric metric,
                               const compact::Patches& patches);

// Estimates the memory that this takes for the table with this header.
std::uint64_t memory_to_learn(const TableHeader& header, const compact::Patches& patches);

}  // namespace merels

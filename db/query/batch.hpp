// Looks many positions up at once, in an order that decodes few blocks twice.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

// Receives the share of some work that is done, from 0 to 1. Any thread may call it.
using ReportShare = std::function<void(double share_done)>;

// The value of each position, as Database::try_value() gives it.
std::vector<Value> try_values(const Database& database, std::span<const Position> positions,
                              Metric wanted = Metric::dtw, const ReportShare& report = {},
                              Loop loop = on_all_cores);

// Sorts the indices of the positions so that neighbours read the same blocks, cuts that list into
// chunks, and calls work() for each chunk on one of the loop's threads.
void for_each_chunk(std::span<const Position> positions,
                    const std::function<void(std::span<const std::size_t> indices)>& work,
                    Loop loop = on_all_cores);

}  // namespace merels

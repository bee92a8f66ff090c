// Looks many positions up at once, on all cores.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "db/query/database.hpp"

namespace merels {

// The value of each position, as Database::try_value() gives it.
std::vector<Value> try_values(const Database& database, std::span<const Position> positions,
                              Metric wanted = Metric::dtw);

// Sorts the indices of the positions so that neighbours read the same blocks, cuts that list into
// chunks, and calls work() for each chunk on some thread.
void for_each_chunk(std::span<const Position> positions,
                    const std::function<void(std::span<const std::size_t> indices)>& work);

}  // namespace merels

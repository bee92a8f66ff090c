// Estimates the disk space and the time of a solve. Both are rough, and never affect a table.
#pragma once

#include <cstdint>
#include <span>

#include "solver/schedule/steps.hpp"

namespace merels {

// The time of all threads together, in seconds on one core of an AMD Zen 3.
double seconds_for(const Step& step);
double seconds_for(std::span<const Step> steps);

// The most bytes that the steps' tables and work files take at once. A work file goes after its
// last reader with sole access to the folder, and stays with shared access.
std::uint64_t disk_for(std::span<const Step> steps, Access access);

// The time for a table of reachable positions.
double seconds_for(const Rules& rules, const TableId& reachable);

// The time and the disk for a whole plan: its steps, and its tables of reachable positions.
double seconds_for(const Plan& plan);
std::uint64_t disk_for(const Plan& plan, Access access);

}  // namespace merels

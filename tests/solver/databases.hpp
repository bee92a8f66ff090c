// Small databases for tests, and ways to compare them.
#pragma once

#include <map>
#include <string>

#include "solver/solve.hpp"
#include "tests/support/files.hpp"

namespace merels {

// The bytes of every file under a folder, by name.
std::map<std::string, std::string> files_in(const std::filesystem::path& folder);

// What a listener throws to stop a solve.
struct Stop {};

// What the solve would do, without doing it.
Estimate estimate_of(const SolveOptions& options);

// A no-progress limit rules out distances to the end.
constexpr Metric most_detail(const Rules& rules) {
  return rules.has_limit() ? Metric::dtc : Metric::dtw;
}

// Solves with all the distances that the rules allow, and checks against the reference solver.
void solve_and_check(const Rules& rules);

// Checks each position of each table, and each summary, against the reference solver.
void check_against_reference(const std::filesystem::path& path);

// "W23", "L12" or "D", from a database with dtw.
std::string start_value(const std::filesystem::path& path);

}  // namespace merels

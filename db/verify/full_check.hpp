// Checks every position of some tables against its moves.
#pragma once

#include <functional>
#include <set>

#include "db/verify/inventory.hpp"

namespace merels::verification {

struct Findings {
  std::vector<Mismatch> mismatches = {};
  std::string fault = {};  // in the summary

  [[nodiscard]] bool passed() const { return mismatches.empty() && fault.empty(); }
};

// The tables whose checks cover all that can be checked. A check of distances covers the outcomes.
std::set<TableId> tables_for_full_check(const Inventory& inventory);

// Calls `on_checked` once for each of `tables`. No stored distance may be above `longest`.
void check_fully(const Inventory& inventory, std::set<TableId> tables, int longest, int threads,
                 const std::function<void(const TableId&, const Findings&)>& on_checked);

// The bytes that check_fully() needs for its planes, if no stored distance is over `longest`.
std::uint64_t full_check_memory(const Inventory& inventory, int longest);

}  // namespace merels::verification

// The dependency graph of a solve.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "db/index/table_id.hpp"
#include "solver/planes/tiles.hpp"

namespace merels {

// A step makes one plane or, where stones can slide, the two that depend on each other. A plane is
// identified by its outcome table if it holds bits, and by its dtw table if it holds bytes.
struct Step {
  std::vector<TableId> planes = {};   // the attacker's first
  std::vector<TableId> inputs = {};   // the planes that its conversions lead into
  std::set<TableId> to_write = {};    // the tables that are missing
  std::set<TableId> work_files = {};  // win distances to save for later steps: see FolderWriter
  int number = 0;                     // from 1, among all steps of the solve, done or not

  // Whether it finds each position's dtc. That is needed to write a dtc table, and also for the
  // outcomes alone under a no-progress limit, where a win that takes too long is a draw.
  bool measures_dtc = false;

  // More work files, which are written only if their planes have to leave memory.
  std::set<TableId> deferred_files = {};

  [[nodiscard]] CellWidth cell_width() const {
    return planes.front().metric == Metric::dtw ? CellWidth::byte : CellWidth::bit;
  }
  // Whether quiet moves go back and forth between its planes, so that it has to iterate.
  [[nodiscard]] bool has_cycles() const { return planes.size() == 2; }

  // The tables that it may read: its inputs and, since decoding distances needs them, their
  // outcomes.
  [[nodiscard]] std::set<TableId> reads() const;
};

// The key by which steps are numbered: the metric, the attacker's stones, the defender's, and the
// stones in hand. Saved cluster scripts name steps by their numbers, so this order must not change.
using SolvingOrder = std::array<int, 4>;
SolvingOrder solving_order(const Step& step);

// For each step, the indices in `steps` of those that must finish first.
std::vector<std::set<int>> prerequisites(const std::vector<Step>& steps);

// The steps of a solve that are left to do.
struct Plan {
  std::vector<Step> steps = {};  // each after those that it depends on
  std::size_t tables_wanted = 0;
  int steps_in_all = 0;
};

// Tells the planner which files exist already.
struct FolderContents {
  std::function<bool(const TableId&)> has_table;
  std::function<bool(const TableId&)> has_work_file;
};

// Lists the steps whose tables, up to the metric `detail`, are missing from the folder.
Plan make_plan(const Rules& rules, Metric detail, std::optional<int> max_total,
               const FolderContents& contents);

}  // namespace merels

// The dependency graph of a solve.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "db/index/table_id.hpp"
#include "solver/planes/tiles.hpp"
#include "system/file.hpp"

namespace merels {

// A plane is identified by its outcome table if it holds bits, and by its dtw table if it holds
// bytes.
constexpr CellWidth cell_width_of(const TableId& plane) {
  return plane.metric == Metric::dtw ? CellWidth::byte : CellWidth::bit;
}

// The cells of a table's plane, padding included.
std::uint64_t cell_count(const Board& board, const TableId& id);

// When a step saves the attacker's distances for later steps: see FolderWriter.
enum class WorkFile : std::uint8_t { never, if_evicted, always };

// The key by which steps are sorted. Those that differ only in its last number read mostly the same
// planes.
using SolvingOrder = std::array<int, 5>;

// A step makes one plane or, where stones can slide, the two that depend on each other.
struct Step {
  std::vector<TableId> planes = {};  // the attacker's first
  std::vector<TableId> inputs = {};  // the planes that its conversions lead into
  std::set<TableId> to_write = {};   // the tables that are missing
  WorkFile work_file = WorkFile::never;
  SolvingOrder order = {};
  int number = 0;  // from 1, among all steps of the solve, done or not

  // Whether it finds each position's dtc. That is needed to write a dtc table, and also for the
  // outcomes alone under a no-progress limit, where a win that takes too long is a draw.
  bool measures_dtc = false;

  Board board = standard_board;

  [[nodiscard]] CellWidth cell_width() const { return cell_width_of(planes.front()); }
  // Whether quiet moves go back and forth between its planes, so that it has to iterate.
  [[nodiscard]] bool has_cycles() const { return planes.size() == 2; }

  // Whether it counts among the reachable positions too, and so reads their tables.
  [[nodiscard]] bool counts_reachable() const;

  // The tables that it may read: its inputs and, since decoding distances needs them, their
  // outcomes.
  [[nodiscard]] std::set<TableId> reads() const;
};

// For each step, the indices in `steps` of those that must finish first.
std::vector<std::set<int>> prerequisites(const std::vector<Step>& steps);

// The steps of a solve that are left to do.
struct Plan {
  std::vector<Step> steps = {};  // each after those that it depends on
  std::size_t tables_wanted = 0;
  int steps_in_all = 0;
  Rules rules = {};
  // The missing tables of reachable positions. They come before the steps, which count among them.
  std::set<TableId> reachable = {};

  [[nodiscard]] std::size_t tables_missing() const;
};

// Tells the planner which files exist already. By default there are none.
struct FolderContents {
  static bool none(const TableId& /*id*/) { return false; }

  std::function<bool(const TableId&)> has_table = none;
  std::function<bool(const TableId&)> has_work_file = none;
  // Whether it has the tables of reachable positions, or will have before the first step. Each
  // table of values then gets its counts among those.
  bool has_reachable = false;
};

// Lists the steps whose tables, up to the metric `detail`, are missing from the folder. Shared
// access gives the plan for a cluster's jobs. They agree on the steps' numbers, since those do not
// depend on `contents`.
Plan make_plan(const Rules& rules, Metric detail, std::optional<int> max_total, Access access,
               const FolderContents& contents = {});

}  // namespace merels

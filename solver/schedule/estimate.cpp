#include "solver/schedule/estimate.hpp"

#include <algorithm>
#include <map>

namespace merels {
namespace {

constexpr double seconds_a_cell = 0.6e-9;

// The bits in a file for each cell of a plane, as measured over the standard game. A game whose
// positions are mostly drawn takes far fewer.
constexpr double work_file_bits = 1.2;
double table_bits(const TableId& id) {
  if (!id.stores_values()) return 0;
  if (id.kind != TableKind::values) return 0.025;
  if (id.metric == Metric::outcome) return 0.185;
  return id.metric == Metric::dtc ? 0.42 : 0.62;
}

std::uint64_t file_bytes(const Board& board, const TableId& id, double bits_a_cell) {
  constexpr std::uint64_t disk_block = 4096;
  return disk_block +
         static_cast<std::uint64_t>(bits_a_cell * static_cast<double>(cell_count(board, id)) / 8);
}

}  // namespace

// The work is counted in passes over the plane, with factors that are fitted to the standard game.
double seconds_for(const Step& step) {
  const TableId& first = step.planes.front();
  double passes = step.cell_width() == CellWidth::byte ? (step.has_cycles() ? 38 : 6)
                  : step.has_cycles()                  ? (step.measures_dtc ? 12 : 8)
                                                       : 1;
  // While there are stones in hand, placements decide most positions, and leave less to iterate.
  if (step.has_cycles() && !first.subspace.moving_phase()) passes /= 2;
  return passes * seconds_a_cell * static_cast<double>(cell_count(step.board, first));
}

double seconds_for(std::span<const Step> steps) {
  double total = 0;
  for (const Step& step : steps) total += seconds_for(step);
  return total;
}

double seconds_for(const Rules& rules, const TableId& reachable) {
  const double passes = rules.may_slide(reachable.subspace.other_hand) ? 3 : 1;
  return passes * seconds_a_cell * static_cast<double>(cell_count(rules.board(), reachable));
}

double seconds_for(const Plan& plan) {
  double total = seconds_for(plan.steps);
  for (const TableId& id : plan.reachable) total += seconds_for(plan.rules, id);
  return total;
}

std::uint64_t disk_for(const Plan& plan, Access access) {
  std::uint64_t total = disk_for(plan.steps, access);
  for (const TableId& id : plan.reachable)
    total += file_bytes(plan.rules.board(), id, table_bits(id));
  return total;
}

std::uint64_t disk_for(std::span<const Step> steps, Access access) {
  std::map<TableId, const Step*> last_reader;
  for (const Step& step : steps) {
    for (const TableId& input : step.inputs) last_reader[input] = &step;
  }
  std::map<const Step*, std::uint64_t> freed_by;
  std::uint64_t used = 0;
  std::uint64_t most = 0;
  for (const Step& step : steps) {
    for (const TableId& id : step.to_write) used += file_bytes(step.board, id, table_bits(id));
    if (step.work_file != WorkFile::never) {
      const std::uint64_t bytes = file_bytes(step.board, step.planes.front(), work_file_bits);
      used += bytes;
      if (access == Access::sole) freed_by[last_reader[step.planes.front()]] += bytes;
    }
    most = std::max(most, used);
    used -= freed_by[&step];
  }
  return most;
}

}  // namespace merels

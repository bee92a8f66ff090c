#include "solver/schedule/memory.hpp"

#include <algorithm>

#include "system/machine/pages.hpp"

namespace merels {
namespace {

constexpr std::uint64_t megabyte = 1 << 20;

CellWidth cell_width_of(const TableId& plane) {
  return plane.metric == Metric::dtw ? CellWidth::byte : CellWidth::bit;
}

// The bits in a file for each cell of a plane, as measured over the standard game. A game whose
// positions are mostly drawn takes far fewer.
double encoded_bits(const TableId& id) {
  if (id.metric == Metric::outcome) return 0.185;
  if (!id.has_blocks()) return 0;
  return id.metric == Metric::dtc ? 0.42 : 0.62;
}

}  // namespace

Costs::Costs(const Rules& rules, const std::vector<Step>& steps) : rules_(rules) {
  if (steps.empty()) return;
  const int most = std::max(rules.stones[white], rules.stones[black]);
  for (int attackers = 0; attackers <= most; ++attackers) {
    for (int defenders = 0; defenders <= attackers; ++defenders) {
      cells_[attackers][defenders] = 8 * Layout::size_for({attackers, defenders});
      cells_[defenders][attackers] = cells_[attackers][defenders];
    }
  }
  for (const Step& step : steps) {
    largest_step_ = std::max(largest_step_, least_memory(step));
    widest_cell_ = std::max(widest_cell_, step.cell_width());
  }
}

std::uint64_t Costs::memory(const TableId& plane) const {
  return PagePool::room_for(cells(plane) / 8 * bits_per_cell(cell_width_of(plane)));
}

std::uint64_t Costs::working_memory(const Step& step) const {
  const TableId& first = step.planes.front();
  const std::uint64_t plane = memory(first);
  const std::uint64_t bits = memory({first.subspace});
  std::uint64_t scratch = 0;
  for (const TableId& id : step.planes) scratch = std::max(scratch, conversion_scratch(id));
  // Beside its result, a single pass holds first the planes for captures, and then the encoded
  // blocks, which are taken to be no larger than a plane.
  if (!step.has_cycles()) return plane + std::max(scratch, plane);

  // The iterations need three planes of bits, sometimes a copy of one, and the frontier lists.
  const std::uint64_t iterating = 4 * bits + bits / 2;
  // For dtw, the conversions of both sides also keep a byte for each tile.
  if (step.cell_width() == CellWidth::byte)
    return 2 * plane + std::max(scratch, iterating + bits / 4);
  // For dtc, the defender has two planes of conversions, and its distances take a byte each.
  if (step.measures_dtc) return 3 * bits + std::max(scratch, 11 * bits);
  // For outcomes, the planes of the conversions become two of those that the iterations need.
  return std::max(2 * bits + scratch, iterating);
}

std::uint64_t Costs::least_memory(const Step& step) const {
  std::array<std::uint64_t, 2> inputs = {};  // by role
  std::uint64_t largest = 0;
  for (const TableId& input : step.inputs) {
    inputs[input.mover] += memory(input);
    largest = std::max(largest, memory(input));
  }
  const std::uint64_t of_one_plane = std::max(inputs[attacker], inputs[defender]);
  if (step.has_cycles()) return working_memory(step) + of_one_plane;
  // The captures are done, and their inputs dropped, before the result takes any memory.
  return std::max(conversion_scratch(step.planes.front()) + of_one_plane,
                  working_memory(step) + largest);
}

// The memory of the temporary planes for captures, which hold positions with a mill just closed.
std::uint64_t Costs::conversion_scratch(const TableId& plane) const {
  const Subspace& subspace = plane.subspace;
  std::uint64_t total = 0;
  for (const int placed : {0, 1}) {
    if (placed == 1 ? subspace.mover_hand == 0 : !rules_.may_slide(subspace.mover_hand)) continue;
    const int most = most_captures(rules_, subspace.mover_board + placed, subspace.other_board);
    for (int taken = 0; taken < most; ++taken) {
      // If a move can take two stones, the first capture has two planes: one in which it is the
      // only capture, and one in which another follows.
      const int copies = most - taken;
      total += copies * memory({subspace.after(placed, taken), plane.mover, plane.metric});
    }
  }
  return total;
}

// These sizes are estimates. Too little would break the memory limit, and too much would refuse a
// solve that fits.
std::uint64_t Costs::fixed_memory(int threads) const {
  const std::uint64_t per_thread = widest_cell_ == CellWidth::bit ? 6 * megabyte : 20 * megabyte;
  const std::uint64_t layouts = std::min(largest_step_, 48 * megabyte);
  return 24 * megabyte + layouts + largest_table() + threads * per_thread;
}

std::uint64_t Costs::disk(const Step& step) const {
  constexpr double disk_block = 4096;
  double bytes = 0;
  for (const TableId& id : step.to_write) {
    bytes += disk_block + encoded_bits(id) * static_cast<double>(cells(id)) / 8;
  }
  return static_cast<std::uint64_t>(bytes);
}

std::uint64_t Costs::work_file_disk(const TableId& plane) const {
  constexpr double bits_in_file = 1.2;  // an estimate
  return static_cast<std::uint64_t>(bits_in_file * static_cast<double>(cells(plane)) / 8);
}

// The work is counted in passes over the plane, with factors that are fitted to the standard game.
// They ignore take_shortcuts(), so they overestimate a solve for dtw. They never affect a table.
double Costs::time(const Step& step) const {
  const TableId& first = step.planes.front();
  double passes = step.cell_width() == CellWidth::byte ? (step.has_cycles() ? 38 : 6)
                  : step.has_cycles()                  ? (step.measures_dtc ? 12 : 8)
                                                       : 1;
  // While there are stones in hand, placements decide most positions, and leave less to iterate.
  if (step.has_cycles() && !first.subspace.moving_phase()) passes /= 2;
  constexpr double seconds_a_cell = 0.6e-9;
  return passes * seconds_a_cell * static_cast<double>(cells(first));
}

std::uint64_t Costs::cells(const TableId& id) const {
  return cells_.at(id.subspace.mover_board).at(id.subspace.other_board);
}

}  // namespace merels

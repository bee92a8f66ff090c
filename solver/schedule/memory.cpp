#include "solver/schedule/memory.hpp"

#include <algorithm>

#include "solver/moves/pull_lists.hpp"
#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/pages.hpp"

namespace merels {
namespace {

// The memory of the temporary planes for captures, which hold positions with a mill just closed.
struct CaptureScratch {
  std::uint64_t most = 0;
  std::uint64_t at_end = 0;  // while the moves are pulled from them
};

CaptureScratch capture_scratch(const Rules& rules, const TableId& plane) {
  const Subspace& subspace = plane.subspace;
  CaptureScratch scratch;
  for (const int placed : {0, 1}) {
    if (placed == 1 ? subspace.mover_hand == 0 : !rules.may_slide(subspace.mover_hand)) continue;
    const int most = most_captures_by(rules, subspace, placed);
    for (int taken = 0; taken < most; ++taken) {
      // If a move can take two stones, the first capture has two planes: one in which it is the
      // only capture, and one in which another follows.
      const std::uint64_t bytes =
          (most - taken) *
          plane_memory(rules.board(), {subspace.after(placed, taken), plane.mover, plane.metric});
      scratch.most += bytes;
      if (taken == 0) scratch.at_end += bytes;
    }
  }
  return scratch;
}

// `scratch` is the step's memory for captures.
std::uint64_t solving_memory(const Step& step, std::uint64_t scratch) {
  const TableId& first = step.planes.front();
  const std::uint64_t plane = plane_memory(step.board, first);
  const std::uint64_t bits = plane_memory(step.board, {first.subspace});
  // Beside its result, a single pass holds first the planes for captures, and then the encoded
  // blocks, which are taken to be no larger than a plane.
  if (!step.has_cycles()) return plane + std::max(scratch, plane);

  // The iterations need three planes of bits, sometimes a copy of one, and the frontier lists.
  const std::uint64_t iterating = 4 * bits + bits / 2;
  // For dtw, the conversions of both sides also keep a byte for each tile.
  if (step.cell_width() == CellWidth::byte)
    return 2 * plane + std::max(scratch, iterating + bits / 4);
  // For dtc, the defender has two planes of conversions, and a byte for each cell is allowed for
  // its LossLog. The most that has been measured is 0.6 of that.
  if (step.measures_dtc) return 3 * bits + std::max(scratch, 11 * bits);
  // For outcomes, the planes of the conversions become two of those that the iterations need.
  return std::max(2 * bits + scratch, iterating);
}

// Counting among the reachable positions takes their plane for each side, and one more while the
// roles are exchanged.
std::uint64_t working_memory(const Step& step, std::uint64_t scratch) {
  const std::uint64_t planes = step.counts_reachable() ? step.planes.size() + 1 : 0;
  return solving_memory(step, scratch) +
         planes * plane_memory(step.board, {step.planes.front().subspace});
}

}  // namespace

std::uint64_t plane_memory(const Board& board, const TableId& plane) {
  return PagePool::room_for(cell_count(board, plane) / 8 * bits_per_cell(cell_width_of(plane)));
}

StepMemory step_memory(const Rules& rules, const Step& step) {
  std::uint64_t scratch = 0;
  for (const TableId& id : step.planes)
    scratch = std::max(scratch, capture_scratch(rules, id).most);
  const std::uint64_t working = working_memory(step, scratch);

  std::array<std::uint64_t, 2> inputs = {};  // by role
  std::uint64_t largest_input = 0;
  for (const TableId& input : step.inputs) {
    inputs[input.mover] += plane_memory(step.board, input);
    largest_input = std::max(largest_input, plane_memory(step.board, input));
  }
  // A plane's inputs are read one after the other, except under these rules.
  const bool together = rules.move_while_placing || rules.mill_stones == MillStones::never;
  const std::uint64_t held =
      together ? std::max(inputs[attacker], inputs[defender]) : largest_input;
  if (step.has_cycles()) return {working, working + held};
  // The captures are done, and their inputs dropped, before the result takes any memory.
  const TableId& result = step.planes.front();
  const std::uint64_t at_end = working_memory(step, capture_scratch(rules, result).at_end);
  return {working, std::max(scratch + held, at_end + largest_input)};
}

SolveMemory::SolveMemory(const Rules& rules, const std::vector<Step>& steps, int threads,
                         const std::set<TableId>& reachable) {
  constexpr std::uint64_t megabyte = 1 << 20;
  for (const Step& step : steps) {
    largest_step_ = std::max(largest_step_, step_memory(rules, step).least);
    if (step.cell_width() == CellWidth::byte) has_bytes_ = true;
  }
  // The search keeps two recent planes and its two results. To take a capture back it holds an
  // input in both roles, and two planes for each stone that is put back.
  const std::uint64_t search_planes = rules.double_mill_takes_two ? 11 : 8;
  for (const TableId& id : reachable) {
    largest_step_ = std::max(largest_step_, search_planes * plane_memory(rules.board(), id));
  }
  const std::uint64_t per_thread = (has_bytes_ ? 20 : 6) * megabyte;
  const std::uint64_t program = 24 * megabyte;
  const std::uint64_t layouts = std::min(largest_step_, 48 * megabyte);
  fixed_ = program + layouts + threads * per_thread + largest_table();
}

// One table can always wait for a slow disk. An eighth of the spare memory lets more of them wait,
// and the rest caches finished planes. The split is an estimate.
MemoryShares SolveMemory::shares_of(std::uint64_t limit) const {
  const std::uint64_t spare = limit - needed();
  return {.planes = largest_step_ + spare - spare / 8,
          .headroom = largest_table(),
          .backlog = largest_table() + spare / 8};
}

// Planes of bytes take long to decode again. With four times the least memory, few are evicted.
std::uint64_t SolveMemory::default_limit(std::uint64_t free) const {
  return std::max(modest_memory(needed()), has_bytes_ ? std::min(4 * needed(), free / 2) : 0);
}

// Spare memory saves decoding planes again, and for bits, more than 1.8 GB or 60% is estimated to
// gain little. The margin narrows towards 4 GB from both sides, so that a solve which just fits a
// laptop of 8 GB leaves it about half of its memory, and so that the limit never jumps:
//
//     needed, in GB    1     2     3     4     5     6     10
//     limit            2.8   3.8   4     4.2   6     8     16
std::uint64_t modest_memory(std::uint64_t needed) {
  constexpr std::uint64_t modest = 4'000'000'000;
  constexpr std::uint64_t least_margin = 200'000'000;
  const std::uint64_t ample_margin = std::max<std::uint64_t>(1'800'000'000, needed / 10 * 6);
  const std::uint64_t from_modest = std::max(needed, modest) - std::min(needed, modest);
  return needed + std::clamp(from_modest, least_margin, ample_margin);
}

std::uint64_t memory_limit_here(const SolveMemory& memory, std::optional<std::uint64_t> chosen) {
  const std::uint64_t needed = memory.needed();
  if (chosen && *chosen < needed) {
    throw Error(Fault::system,
                "this solve needs " + readable_size(needed) + " of memory, but the limit is " +
                    readable_size(*chosen),
                Remedy::raise_memory_limit);
  }
  require_memory(needed, "this solve");
  // Other programs may have to make way for what the solve needs, but not for its margin.
  const std::uint64_t free = free_memory();
  return std::clamp(free, needed, chosen.value_or(memory.default_limit(free)));
}

}  // namespace merels

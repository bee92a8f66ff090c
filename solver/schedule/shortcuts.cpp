#include "solver/schedule/shortcuts.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace merels {
namespace {

// A plane of distances shows the outcomes too, so the step that makes it in one pass can write both
// tables, and the step for the outcomes alone is dropped. If that would delay a table that a
// remaining step for outcomes reads, no step is merged.
void merge_outcome_steps(std::vector<Step>& steps) {
  std::map<TableId, Step*> made_by;
  for (Step& step : steps) {
    const TableId& id = step.planes.front();
    if (id.metric == Metric::dtw && !step.has_cycles()) made_by[{id.subspace, id.mover}] = &step;
  }
  std::set<TableId> merged;
  for (const Step& step : steps) {
    if (made_by.contains(step.planes.front())) merged.insert(step.planes.front());
  }
  const auto is_merged = [&](const TableId& id) { return merged.contains(id); };
  for (const Step& step : steps) {
    if (!is_merged(step.planes.front()) && std::ranges::any_of(step.inputs, is_merged)) return;
  }
  for (const TableId& id : merged) made_by.at(id)->to_write.insert(id);
  std::erase_if(steps, [&](const Step& step) { return is_merged(step.planes.front()); });
}

// Reorders the steps so that each plane of wins is read soon after it is made, and so rarely needs
// a work file. Let W(a, h) and L(a, h) be the wins and the losses with a stones for the attacker
// and h in the two hands. The only wins that L(a, h + 1) reads are W(a, h) and, after a capture,
// W(a - 1, h). So for each number of the defender's stones, and each h in turn, the steps go
//
//     W(3, h)  L(3, h + 1)  W(4, h)  L(4, h + 1)  W(5, h)  L(5, h + 1) ...
//
// and each W is read within three steps, or five where a move can take two stones.
void read_wins_soon(std::span<Step> for_dtw) {
  const auto key = [](const Step& step) {
    const auto [metric, attackers, defenders, hands] = solving_order(step);
    const int of_losses = step.planes.front().mover == defender ? 1 : 0;
    return std::array{defenders, hands - of_losses, attackers, of_losses};
  };
  std::stable_sort(for_dtw.begin(), for_dtw.end(),
                   [&](const Step& a, const Step& b) { return key(a) < key(b); });
}

// Lets a plane of wins go without a work file unless it is evicted. If the solve is stopped before
// such a plane has been read, it is made again. A step with cycles has no memory to spare, so the
// planes that it reads always get their files.
void defer_work_files(std::span<Step> for_dtw) {
  std::set<TableId> read_with_cycles;
  for (const Step& step : for_dtw) {
    if (step.has_cycles()) read_with_cycles.insert(step.inputs.begin(), step.inputs.end());
  }
  for (Step& step : for_dtw) {
    for (const TableId& id : step.planes) {
      if (!read_with_cycles.contains(id)) step.deferred_files.insert(step.work_files.extract(id));
    }
  }
}

}  // namespace

void take_shortcuts(const Rules& rules, std::vector<Step>& steps) {
  if (rules.move_while_placing) return;  // All steps have cycles, and the usual order is better.
  merge_outcome_steps(steps);
  const std::span<Step> for_dtw(std::ranges::find(steps, CellWidth::byte, &Step::cell_width),
                                steps.end());
  read_wins_soon(for_dtw);
  defer_work_files(for_dtw);
}

}  // namespace merels

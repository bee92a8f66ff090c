#include "solver/schedule/steps.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace merels {
namespace {

// The table that a move which neither places nor takes leads into.
TableId partner(const TableId& id) {
  return {id.subspace.after(0, 0), opponent(id.mover), id.metric};
}

Step step_for(const Rules& rules, const std::vector<TableId>& planes) {
  Step step = {planes};
  for (const TableId& id : planes) {
    for (const Subspace& next : successors(rules, id.subspace)) {
      if (next != id.subspace.after(0, 0)) {
        step.inputs.push_back({next, opponent(id.mover), id.metric});
      }
    }
  }
  return step;
}

std::vector<Step> all_steps(const Rules& rules, const std::set<TableId>& tables) {
  std::vector<Step> steps;
  for (const TableId& id : tables) {
    // The step that finds the outcomes finds their dtc too.
    if (id.metric == Metric::dtc) continue;
    const bool paired = tables.contains(partner(id)) && (rules.may_slide(id.subspace.mover_hand) ||
                                                         rules.may_slide(id.subspace.other_hand));
    if (!paired) {
      steps.push_back(step_for(rules, {id}));
    } else if (id.mover == attacker) {
      steps.push_back(step_for(rules, {id, partner(id)}));
    }
  }
  std::sort(steps.begin(), steps.end(), [](const Step& a, const Step& b) {
    return std::pair(solving_order(a), a.planes.front()) <
           std::pair(solving_order(b), b.planes.front());
  });
  for (int number = 0; Step & step : steps) step.number = ++number;
  return steps;
}

std::set<TableId> wanted_tables(const Rules& rules, Metric detail, std::optional<int> max_total) {
  std::set<TableId> tables;
  for (const TableId& id : all_tables(rules, detail)) {
    if (!max_total || within_total(id.subspace, *max_total)) tables.insert(id);
  }
  return tables;
}

void list_missing(Step& step, const std::set<TableId>& wanted, const std::set<TableId>& read_later,
                  const FolderContents& contents) {
  for (const TableId& plane : step.planes) {
    if (!contents.has_table(plane)) step.to_write.insert(plane);
    const TableId dtc = {plane.subspace, plane.mover, Metric::dtc};
    if (plane.metric == Metric::outcome && wanted.contains(dtc) && !contents.has_table(dtc)) {
      step.to_write.insert(dtc);
    }
    if (!plane.has_blocks() && read_later.contains(plane) && !contents.has_work_file(plane)) {
      step.work_files.insert(plane);
    }
  }
}

bool must_measure_dtc(const Rules& rules, const Step& step) {
  const auto is_dtc = [](const TableId& id) { return id.metric == Metric::dtc; };
  return (rules.draw_after > 0 && step.has_cycles()) || std::ranges::any_of(step.to_write, is_dtc);
}

bool is_done(const Step& step) { return step.to_write.empty() && step.work_files.empty(); }

}  // namespace

std::set<TableId> Step::reads() const {
  std::set<TableId> tables(inputs.begin(), inputs.end());
  for (const TableId& input : inputs) tables.insert({input.subspace, input.mover});
  return tables;
}

// Only a capture changes how many stones a side has, board plus hand. So solving all subspaces with
// the same two totals before the next frees most planes soon after they are made.
SolvingOrder solving_order(const Step& step) {
  const TableId& id = step.planes.front();
  const Subspace seen = id.mover == attacker ? id.subspace : id.subspace.after(0, 0);
  return {static_cast<int>(id.metric), seen.mover_board + seen.mover_hand,
          seen.other_board + seen.other_hand, seen.mover_hand + seen.other_hand};
}

std::vector<std::set<int>> prerequisites(const std::vector<Step>& steps) {
  std::vector<std::set<int>> needed(steps.size());
  std::map<TableId, int> makers;
  for (int step = 0; step < static_cast<int>(steps.size()); ++step) {
    for (const TableId& id : steps[step].reads()) {
      if (makers.contains(id)) needed[step].insert(makers.at(id));
    }
    for (const TableId& id : steps[step].planes) makers[id] = step;
  }
  return needed;
}

Plan make_plan(const Rules& rules, Metric detail, std::optional<int> max_total,
               const FolderContents& contents) {
  const std::set<TableId> wanted = wanted_tables(rules, detail, max_total);
  std::vector<Step> steps = all_steps(rules, wanted);

  // Go backwards, because a step that has to run may need an earlier step to remake a work file.
  std::set<TableId> read_later;
  for (std::size_t left = steps.size(); left > 0; --left) {
    Step& step = steps[left - 1];
    list_missing(step, wanted, read_later, contents);
    step.measures_dtc = must_measure_dtc(rules, step);
    if (!is_done(step)) read_later.insert(step.inputs.begin(), step.inputs.end());
  }
  const int steps_in_all = static_cast<int>(steps.size());
  std::erase_if(steps, is_done);
  return {std::move(steps), wanted.size(), steps_in_all};
}

}  // namespace merels

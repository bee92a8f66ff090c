#include "solver/schedule/steps.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "solver/planes/layout.hpp"

namespace merels {
namespace {

// The table that a move which neither places nor takes leads into.
TableId partner(const TableId& id) {
  return {id.subspace.after(0, 0), opponent(id.mover), id.metric};
}

// Only a capture changes how many stones a side has, board plus hand. So solving all subspaces with
// the same two totals before the next frees most planes soon after they are made. It also lets many
// jobs run side by side.
//
// Where sides place before they slide, a sole solver takes dtw in another order, in which each
// plane of wins is read soon after it is made, and so rarely needs a work file. Let W(a, h) and
// L(a, h) be the wins and the losses with a stones for the attacker and h in the two hands. The
// only wins that L(a, h + 1) reads are W(a, h) and, after a capture, W(a - 1, h). So for each
// number of the defender's stones, and each h in turn, the steps go
//
//     W(3, h)  L(3, h + 1)  W(4, h)  L(4, h + 1)  W(5, h)  L(5, h + 1) ...
//
// and each W is read within three steps, or five where a move can take two stones.
SolvingOrder solving_order(const Rules& rules, Access access, const TableId& plane) {
  const Subspace seen = plane.mover == attacker ? plane.subspace : plane.subspace.after(0, 0);
  const int metric = static_cast<int>(plane.metric);
  const int attackers = seen.mover_board + seen.mover_hand;
  const int defenders = seen.other_board + seen.other_hand;
  const int hands = seen.mover_hand + seen.other_hand;
  if (plane.metric != Metric::dtw || rules.move_while_placing || access == Access::shared) {
    return {metric, attackers, defenders, 0, hands};
  }
  const int of_losses = plane.mover == defender ? 1 : 0;
  return {metric, defenders, hands - of_losses, attackers, of_losses};
}

Step step_for(const Rules& rules, const std::vector<TableId>& planes) {
  Step step = {.planes = planes, .board = rules.board()};
  for (const TableId& id : planes) {
    for (const Subspace& next : successors(rules, id.subspace)) {
      if (next != id.subspace.after(0, 0)) {
        step.inputs.push_back({next, opponent(id.mover), id.metric});
      }
    }
  }
  return step;
}

std::vector<Step> all_steps(const Rules& rules, Access access, const std::set<TableId>& tables) {
  std::vector<Step> steps;
  for (const TableId& id : tables) {
    // The step that finds the outcomes finds their dtc too.
    if (id.metric == Metric::dtc) continue;
    const bool paired = tables.contains(partner(id)) && (rules.may_slide(id.subspace.mover_hand) ||
                                                         rules.may_slide(id.subspace.other_hand));
    if (paired) {
      if (id.mover == attacker) steps.push_back(step_for(rules, {id, partner(id)}));
    } else if (id.metric == Metric::dtw || !tables.contains({id.subspace, id.mover, Metric::dtw})) {
      // A single pass for dtw shows the outcomes too, so they then need no step of their own.
      steps.push_back(step_for(rules, {id}));
    }
  }
  for (Step& step : steps) step.order = solving_order(rules, access, step.planes.front());
  std::sort(steps.begin(), steps.end(), [](const Step& a, const Step& b) {
    return std::tie(a.order, a.planes.front()) < std::tie(b.order, b.planes.front());
  });
  for (int number = 0; Step & step : steps) step.number = ++number;
  return steps;
}

std::set<TableId> wanted_tables(const Rules& rules, Metric detail, std::optional<int> max_total) {
  std::set<TableId> tables;
  for (const TableId& id : all_tables(rules, detail)) {
    if (!max_total || least_max_total(id.subspace) <= *max_total) tables.insert(id);
  }
  return tables;
}

std::set<TableId> missing_tables(const Step& step, const std::set<TableId>& wanted,
                                 const FolderContents& contents) {
  std::set<TableId> tables(step.planes.begin(), step.planes.end());
  for (const TableId& plane : step.planes) {
    if (!step.has_cycles()) tables.insert(outcomes_of(plane));
    if (plane.metric == Metric::outcome) tables.insert({plane.subspace, plane.mover, Metric::dtc});
  }
  std::erase_if(tables, [&](const TableId& id) { return !wanted.contains(id); });
  if (contents.has_reachable) {
    for (const TableId& id : std::set(tables)) tables.insert(reachable_counts_of(id));
  }
  std::erase_if(tables, contents.has_table);
  return tables;
}

bool must_measure_dtc(const Rules& rules, const Step& step) {
  const auto is_dtc = [](const TableId& id) { return id.metric == Metric::dtc; };
  return (rules.has_limit() && step.has_cycles()) || std::ranges::any_of(step.to_write, is_dtc);
}

bool is_done(const Step& step) {
  return step.to_write.empty() && step.work_file == WorkFile::never;
}

// Remembers the sizes of planes, which take some time to work out.
class PlaneSizes {
 public:
  std::uint64_t bytes(const Board& board, int attackers, int defenders) const {
    const std::scoped_lock lock(mutex_);
    std::uint64_t& size = sizes_[{board, attackers, defenders}];
    if (size == 0) size = Layout::size_for(board, attackers, defenders);
    return size;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<Board, int, int>, std::uint64_t> sizes_;
};

}  // namespace

// Exchanging the roles does not change the size.
std::uint64_t cell_count(const Board& board, const TableId& id) {
  // It is never destroyed, since a solve may still be running when the process ends.
  static const auto& sizes = *new PlaneSizes;
  const auto [fewer, more] = std::minmax(id.subspace.mover_board, id.subspace.other_board);
  return 8 * sizes.bytes(board, more, fewer);
}

bool Step::counts_reachable() const {
  return std::ranges::count(to_write, TableKind::reachable_counts, &TableId::kind) > 0;
}

std::set<TableId> Step::reads() const {
  std::set<TableId> tables(inputs.begin(), inputs.end());
  for (const TableId& input : inputs) tables.insert(outcomes_of(input));
  return tables;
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

std::size_t Plan::tables_missing() const {
  std::size_t tables = reachable.size();
  for (const Step& step : steps) tables += step.to_write.size();
  return tables;
}

Plan make_plan(const Rules& rules, Metric detail, std::optional<int> max_total, Access access,
               const FolderContents& contents) {
  const std::set<TableId> wanted = wanted_tables(rules, detail, max_total);
  std::vector<Step> steps = all_steps(rules, access, wanted);

  // Go backwards, because a step that has to run may need an earlier step to remake a work file.
  std::map<TableId, WorkFile> read_later;
  for (std::size_t left = steps.size(); left > 0; --left) {
    Step& step = steps[left - 1];
    step.to_write = missing_tables(step, wanted, contents);
    step.measures_dtc = must_measure_dtc(rules, step);
    const TableId& first = step.planes.front();
    if (!first.stores_values() && read_later.contains(first) && !contents.has_work_file(first)) {
      step.work_file = read_later.at(first);
    }
    if (is_done(step)) continue;
    // Another job can read a plane only from its file, and a step with cycles has no memory to
    // spare. Any other plane that has no file when the solve is stopped is made again.
    const WorkFile need =
        access == Access::shared || step.has_cycles() ? WorkFile::always : WorkFile::if_evicted;
    for (const TableId& input : step.inputs) read_later[input] = std::max(read_later[input], need);
  }
  const int steps_in_all = static_cast<int>(steps.size());
  std::erase_if(steps, is_done);
  return {std::move(steps), wanted.size() * (contents.has_reachable ? 2 : 1), steps_in_all, rules};
}

}  // namespace merels

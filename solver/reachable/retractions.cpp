#include "solver/reachable/retractions.hpp"

#include <utility>

namespace merels {
namespace {

// How the side that has just moved into the subspace takes back a slide or a flight.
PullAction moving_back(const Rules& rules, const Subspace& subspace) {
  return rules.may_fly(subspace.other_board, subspace.other_hand) ? PullAction::fly_back
                                                                  : PullAction::slide_back;
}

// A capture is taken back in two parts. The moves that close a mill come first, and give a plane of
// the positions in which it has just been closed. Putting a stone back pulls from that plane.
class EntryPuller {
 public:
  EntryPuller(SolverContext& context, TaskLoop& tasks, const Subspace& subspace, Role mover,
              const EarlierPlanes& earlier)
      : context_(context),
        rules_(context.rules()),
        tasks_(tasks),
        subspace_(subspace),
        victim_(mover),
        taker_(opponent(mover)),
        earlier_(earlier) {}

  Plane entries() {
    Plane plane = pull(0, placements());
    const PullList pull_list = captures();
    MatrixFlags gained(plane.layout().matrix_count());
    join_pulls(context_, tasks_, pull_list, nullptr, plane, gained);
    return plane;
  }

 private:
  [[nodiscard]] SharedPlane before(int placed, int taken) const {
    if (placed == 0 && !rules_.may_slide(subspace_.other_hand)) return nullptr;
    return earlier_(subspace_.before(placed, taken), taker_);
  }

  [[nodiscard]] PullList placements() const {
    PullList pull_list = {taker_, victim_};
    if (const SharedPlane source = before(1, 0)) {
      add_moves_that_take_nothing(pull_list, rules_, subspace_.mover_board, source,
                                  PullAction::take);
    }
    return pull_list;
  }

  // Two mills take one stone only if the second is declined, or none is left that may be taken.
  PullList captures() {
    PullList pull_list = {victim_, victim_};
    const bool takes_two = rules_.double_mill_takes_two;
    const bool must_take_two = takes_two && !rules_.capture_optional && subspace_.mover_board > 0;
    put_back(pull_list, 1, mill_closed(1, must_take_two ? one_mill : some_mill));
    if (must_take_two && rules_.mill_stones == MillStones::never) {
      if (const SharedPlane source = mill_closed(1, several_mills)) {
        pull_list.pulls.push_back({source, PullAction::place, no_mill, true});
      }
    }
    if (takes_two) put_back(pull_list, 1, first_of_two_taken());
    return pull_list;
  }

  SharedPlane first_of_two_taken() {
    PullList pull_list = {victim_, victim_};
    put_back(pull_list, 2, mill_closed(2, several_mills));
    return pull_if_any(1, pull_list);
  }

  // The positions in which such mills have just been closed, with `taken` stones still to go.
  SharedPlane mill_closed(int taken, MillCounts mills) {
    PullList pull_list = {taker_, victim_};
    for (const int placed : {0, 1}) {
      if (most_captures_by(rules_, subspace_.before(placed, taken), placed) < taken) continue;
      if (const SharedPlane source = before(placed, taken)) {
        const PullAction action = placed == 1 ? PullAction::take : moving_back(rules_, subspace_);
        pull_list.pulls.push_back({source, action, mills});
      }
    }
    return pull_if_any(taken, pull_list);
  }

  // Adds the pulls that put back a stone which could be taken in `source`.
  void put_back(PullList& pull_list, int taken, const SharedPlane& source) {
    if (!source) return;
    const bool protects = rules_.mill_stones != MillStones::always;
    pull_list.pulls.push_back({source, PullAction::place, protects ? no_mill : mill_or_not});
    if (rules_.mill_stones != MillStones::last) return;
    const PullList all_in_mills = {
        victim_, victim_, {{source, PullAction::pass, mill_or_not, true}}};
    pull_list.pulls.push_back({pull_if_any(taken, all_in_mills), PullAction::place, some_mill});
  }

  // Computes a plane in which the victim has `taken` stones more than in the subspace.
  Plane pull(int taken, const PullList& pull_list) {
    StoneCounts counts = TableId{subspace_, victim_}.board_counts();
    counts[victim_] += taken;
    if (pull_list.pulls.empty()) {
      return context_.uniform_plane(tasks_, counts, CellWidth::bit, Uniformity::zeros);
    }
    return pull_plane(context_, tasks_, taken == 0 ? Stage::conversions : Stage::captures, counts,
                      CellWidth::bit, pull_list, Finish::keep);
  }

  SharedPlane pull_if_any(int taken, const PullList& pull_list) {
    return pull_list.pulls.empty() ? nullptr : std::make_shared<Plane>(pull(taken, pull_list));
  }

  SolverContext& context_;
  const Rules& rules_;
  TaskLoop& tasks_;
  Subspace subspace_;
  Role victim_;
  Role taker_;
  const EarlierPlanes& earlier_;
};

}  // namespace

Plane pull_entries(SolverContext& context, TaskLoop& tasks, const Subspace& subspace, Role mover,
                   const EarlierPlanes& earlier) {
  if (subspace == subspace_of(start_position(context.rules()))) {
    return context.uniform_plane(tasks, {0, 0}, CellWidth::bit, Uniformity::ones);
  }
  return EntryPuller(context, tasks, subspace, mover, earlier).entries();
}

PullList quiet_retractions(const Rules& rules, const Subspace& subspace, Role mover,
                           const SharedPlane& before) {
  PullList pull_list = {opponent(mover), mover};
  if (rules.may_slide(subspace.other_hand)) {
    add_moves_that_take_nothing(pull_list, rules, subspace.mover_board, before,
                                moving_back(rules, subspace));
  }
  return pull_list;
}

void join_pulls(SolverContext& context, TaskLoop& tasks, const PullList& pull_list,
                const MatrixFlags* changed, Plane& plane, MatrixFlags& gained) {
  if (pull_list.pulls.empty()) return;
  const Layout& layout = plane.layout();
  const BitKernels& kernels = context.kernels().bits;
  tasks.share(Stage::dense_passes, layout.matrix_count(), [&](WorkQueue& queue) {
    MovePass& pass = context.move_pass();
    pass.begin(layout, pull_list, changed);
    const auto next_matrix = [&]() -> std::optional<MatrixId> {
      while (const auto item = queue.next()) {
        const MatrixId matrix = layout.visited(pull_list.role, *item);
        if (plane.uniformity(matrix) == Uniformity::ones) continue;
        if (changed == nullptr || pass.reaches(matrix, *changed)) return matrix;
      }
      return std::nullopt;
    };
    for (std::optional<MatrixId> next = next_matrix(); next;) {
      const MatrixId matrix = *std::exchange(next, next_matrix());
      pass.prefetch({plane.bits(matrix)}, next);
      const std::span<std::uint8_t> found = pass.compute(matrix, Finish::keep);
      if (kernels.mask_and_count(found, plane.bits(matrix).data(), 255) == 0) continue;
      kernels.toggle(plane.bits(matrix).data(), found);
      plane.update_uniformity(matrix);
      gained[matrix] = 1;
    }
  });
}

}  // namespace merels

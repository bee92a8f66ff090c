#include "solver/moves/pull_lists.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>

namespace merels {
namespace {

PullAction moving_action(const Rules& rules, const Subspace& subspace) {
  return rules.may_fly(subspace.mover_board, subspace.mover_hand) ? PullAction::fly
                                                                  : PullAction::slide;
}

// Computes one thread's matrices of `plane`.
template <class Pass>
void compute_part(Pass& pass, WorkQueue& queue, const PullList& pull_list, Finish finish,
                  Plane& plane) {
  const auto next_matrix = [&] {
    const std::optional<int> item = queue.next();
    return item ? std::optional(plane.layout().visited(pull_list.role, *item)) : std::nullopt;
  };
  pass.begin(plane.layout(), pull_list);
  for (std::optional<MatrixId> next = next_matrix(); next;) {
    const MatrixId matrix = *next;
    next = next_matrix();
    if constexpr (std::is_same_v<Pass, MovePass>) {
      pass.prefetch({plane.bits(matrix)}, next);
      pass.compute(matrix, finish, plane.tiles(matrix));
      plane.update_uniformity(matrix);
    } else {
      // Bytes are written past the cache, so the target matrix need not be fetched.
      pass.prefetch(next);
      plane.set_uniformity(matrix, pass.compute(matrix, finish, plane.tiles(matrix)));
    }
  }
}

// A move that captures is pulled in two parts. The captures come first, and give a plane of the
// positions in which the mill has just been closed. The moves that close a mill pull from that
// plane.
class ConversionPuller {
 public:
  ConversionPuller(SolverContext& context, TaskLoop& tasks, Role mover, CellWidth cell_width,
                   const FinishedPlanes& finished)
      : context_(context),
        rules_(context.rules()),
        tasks_(tasks),
        mover_(mover),
        victim_(opponent(mover)),
        cell_width_(cell_width),
        finished_(finished) {}

  Plane conversions(const Subspace& subspace) {
    PullList pull_list = {mover_, victim_};
    if (subspace.mover_hand > 0) add_moves(pull_list, subspace, PullAction::place);
    if (rules_.may_slide(subspace.mover_hand)) {
      add_moves(pull_list, subspace, moving_action(rules_, subspace));
    }
    const bool counts_a_move = cell_width_ == CellWidth::byte && mover_ == attacker;
    return compute(Stage::conversions, TableId{subspace, mover_}.board_counts(), pull_list,
                   counts_a_move ? Finish::invert_and_count : Finish::invert);
  }

 private:
  // Adds a pull for each number of stones that the action can take. A slide or flight that takes
  // none is quiet, and so is left out.
  void add_moves(PullList& pull_list, const Subspace& subspace, PullAction action) {
    const bool placing = action == PullAction::place;
    const Subspace next = subspace.after(placing ? 1 : 0, 0);
    const int most = most_captures_by(rules_, subspace, placing ? 1 : 0);
    for (int captures = 1; captures <= most; ++captures) {
      const bool any_mill = most == 1 || rules_.capture_optional;
      const MillCounts mills = captures > 1 ? several_mills : any_mill ? some_mill : one_mill;
      pull_list.pulls.push_back({after_mill(next, captures, placing), action, mills});
    }
    // This input is asked for last, so that it takes no memory during the captures.
    if (!placing) return;
    const bool must_take = most > 0 && !rules_.capture_optional;
    pull_list.pulls.push_back({plane_of(next), action, must_take ? no_mill : mill_or_not});
  }

  // The plane of the positions in which a mill has just been closed: each cell is the join over all
  // ways to take `captures` stones. `next` is the subspace that follows if nothing is taken. Under
  // MillStones::never there may be no stone to take. `converts_anyway` says that the move is a
  // conversion even then, because it has placed a stone or taken one already.
  SharedPlane after_mill(const Subspace& next, int captures, bool converts_anyway) {
    if (captures == 0 || next.mover_board == 0 || next.game_over()) return plane_of(next);
    Subspace one_less = next;
    --one_less.mover_board;
    const SharedPlane rest = after_mill(one_less, captures - 1, true);
    // Any capture ends the game, and some stone can always be taken, so the plane is all ones.
    if (!rest && rules_.mill_stones != MillStones::never) return nullptr;

    const bool protects = rules_.mill_stones != MillStones::always;
    PullList pull_list = {
        victim_, victim_, {{rest, PullAction::take, protects ? no_mill : mill_or_not}}};
    if (rules_.mill_stones == MillStones::last) {
      pull_list.pulls.push_back({rest, PullAction::take, mill_or_not, true});
    } else if (rules_.mill_stones == MillStones::never && converts_anyway) {
      pull_list.pulls.push_back({plane_of(next), PullAction::pass, mill_or_not, true});
    }
    return std::make_shared<Plane>(
        compute(Stage::captures, TableId{next, victim_}.board_counts(), pull_list, Finish::keep));
  }

  [[nodiscard]] SharedPlane plane_of(const Subspace& next) const {
    return next.game_over() ? nullptr : finished_(next, victim_);
  }

  Plane compute(Stage stage, StoneCounts counts, const PullList& pull_list, Finish finish) {
    return pull_plane(context_, tasks_, stage, counts, cell_width_, pull_list, finish);
  }

  SolverContext& context_;
  const Rules& rules_;
  TaskLoop& tasks_;
  Role mover_;
  Role victim_;
  CellWidth cell_width_;
  const FinishedPlanes& finished_;
};

// A stone that slides leaves a gap, which is often in one of the mills through its new point.
bool slide_can_close_two_mills(const Board& board) {
  for (const Point from : Each(board.points())) {
    for (const Point to : Each(board.neighbours_of(from))) {
      if (board.mills_through(board.points() ^ only(from), to) > 1) return true;
    }
  }
  return false;
}

}  // namespace

int most_captures_by(const Rules& rules, const Subspace& subspace, int placed) {
  const int most = most_captures(rules, subspace.mover_board + placed, subspace.other_board);
  return most > 1 && placed == 0 && !slide_can_close_two_mills(rules.board()) ? 1 : most;
}

Plane pull_plane(SolverContext& context, TaskLoop& tasks, Stage stage, StoneCounts counts,
                 CellWidth cell_width, const PullList& pull_list, Finish finish) {
  Plane plane = context.new_plane(counts, cell_width);
  tasks.share(stage, plane.layout().matrix_count(), [&](WorkQueue& queue) {
    if (cell_width == CellWidth::bit) {
      compute_part(context.move_pass(), queue, pull_list, finish, plane);
    } else {
      compute_part(context.byte_pass(), queue, pull_list, finish, plane);
    }
  });
  return plane;
}

Plane pull_conversions(SolverContext& context, TaskLoop& tasks, const Subspace& subspace,
                       Role mover, CellWidth cell_width, const FinishedPlanes& finished) {
  return ConversionPuller(context, tasks, mover, cell_width, finished).conversions(subspace);
}

// Closing a mill takes nothing if the capture is declined, if there is no stone on the board, or if
// there is none that may be taken.
void add_moves_that_take_nothing(PullList& pull_list, const Rules& rules, int victims,
                                 const SharedPlane& source, PullAction action) {
  const bool must_take = victims > 0 && !rules.capture_optional;
  pull_list.pulls.push_back({source, action, must_take ? no_mill : mill_or_not});
  if (must_take && rules.mill_stones == MillStones::never) {
    pull_list.pulls.push_back({source, action, some_mill, true});
  }
}

PullList quiet_moves(const Rules& rules, const Subspace& subspace, Role mover,
                     const SharedPlane& other) {
  PullList pull_list = {mover, opponent(mover)};
  if (rules.may_slide(subspace.mover_hand)) {
    add_moves_that_take_nothing(pull_list, rules, subspace.other_board, other,
                                moving_action(rules, subspace));
  }
  return pull_list;
}

}  // namespace merels

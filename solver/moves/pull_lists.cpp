#include "solver/moves/pull_lists.hpp"

#include <algorithm>

namespace merels {
namespace {

Action moving_action(const Rules& rules, const Subspace& subspace) {
  return rules.may_fly(subspace.mover_board, subspace.mover_hand) ? Action::fly : Action::slide;
}

class ExitPuller {
 public:
  ExitPuller(Workshop& workshop, Crew& crew, Role mover, Depth depth, const Finished& finished)
      : workshop_(workshop),
        rules_(workshop.rules()),
        crew_(crew),
        mover_(mover),
        victim_(opponent(mover)),
        depth_(depth),
        finished_(finished) {}

  Plane exits(const Subspace& subspace) {
    Recipe recipe = {mover_, victim_};
    if (subspace.mover_hand > 0) add_moves(recipe, subspace, Action::place);
    if (rules_.may_slide(subspace.mover_hand)) {
      add_moves(recipe, subspace, moving_action(rules_, subspace));
    }
    const bool counts_a_move = depth_ == Depth::byte && mover_ == attacker;
    return gather(Stage::exits, TableId{subspace, mover_}.board_counts(), recipe,
                  counts_a_move ? Finish::invert_and_count : Finish::invert);
  }

 private:
  void add_moves(Recipe& recipe, const Subspace& subspace, Action action) {
    const bool placing = action == Action::place;
    const Subspace next = subspace.after(placing ? 1 : 0, 0);
    const int most = most_captures(rules_, next.other_board, next.mover_board);
    if (placing)
      recipe.pulls.push_back({plane_of(next), action, most == 0 ? mill_or_not : no_mill});
    for (int captures = 1; captures <= most; ++captures) {
      const Mills mills = most == 1 ? some_mill : captures == 1 ? one_mill : several_mills;
      recipe.pulls.push_back({after_mill(next, captures, placing), action, mills});
    }
  }

  // The positions, with a mill just closed, from which the best `captures` captures leave the
  // victim failing. `next` is the subspace if nothing is taken, which counts if `lapse_exits`.
  SharedPlane after_mill(const Subspace& next, int captures, bool lapse_exits) {
    if (captures == 0 || next.mover_board == 0 || next.game_over()) return plane_of(next);
    Subspace one_less = next;
    --one_less.mover_board;
    const SharedPlane rest = after_mill(one_less, captures - 1, true);
    if (!rest && rules_.mill_stones != MillStones::never) return nullptr;

    const bool protects = rules_.mill_stones != MillStones::always;
    Recipe recipe = {victim_, victim_, {{rest, Action::take, protects ? no_mill : mill_or_not}}};
    if (rules_.mill_stones == MillStones::last) {
      recipe.pulls.push_back({rest, Action::take, mill_or_not, true});
    } else if (rules_.mill_stones == MillStones::never && lapse_exits) {
      recipe.pulls.push_back({plane_of(next), Action::pass, mill_or_not, true});
    }
    return std::make_shared<Plane>(
        gather(Stage::captures, TableId{next, victim_}.board_counts(), recipe, Finish::keep));
  }

  [[nodiscard]] SharedPlane plane_of(const Subspace& next) const {
    return next.game_over() ? nullptr : finished_(next, victim_);
  }

  Plane gather(Stage stage, StoneCounts counts, const Recipe& recipe, Finish finish) {
    const Layout& layout = workshop_.layout(counts);
    Plane plane = workshop_.new_plane(counts, depth_);
    crew_.share(stage, layout.matrix_count(), [&](Share& share) {
      Gatherer& gatherer = workshop_.gatherer(depth_);
      gatherer.begin(layout, recipe);
      while (const auto item = share.next()) {
        const MatrixId matrix = layout.visiting_order(recipe.role)[*item];
        const MatrixId next =
            layout.visiting_order(recipe.role)[std::min(*item + 1, layout.matrix_count() - 1)];
        gatherer.gather(matrix, finish, plane.tiles(matrix), plane.tiles(next).data);
        plane.update_fill(matrix);
      }
    });
    return plane;
  }

  Workshop& workshop_;
  const Rules& rules_;
  Crew& crew_;
  Role mover_;
  Role victim_;
  Depth depth_;
  const Finished& finished_;
};

}  // namespace

Plane pull_exits(Workshop& workshop, Crew& crew, const Subspace& subspace, Role mover, Depth depth,
                 const Finished& finished) {
  return ExitPuller(workshop, crew, mover, depth, finished).exits(subspace);
}

Recipe staying_moves(const Rules& rules, const Subspace& subspace, Role mover,
                     const SharedPlane& other) {
  Recipe recipe = {mover, opponent(mover)};
  if (!rules.may_slide(subspace.mover_hand)) return recipe;
  const Action action = moving_action(rules, subspace);
  // A mill that can take nothing is a plain move.
  recipe.pulls.push_back({other, action, subspace.other_board == 0 ? mill_or_not : no_mill});
  if (rules.mill_stones == MillStones::never) {
    recipe.pulls.push_back({other, action, some_mill, true});
  }
  return recipe;
}

}  // namespace merels

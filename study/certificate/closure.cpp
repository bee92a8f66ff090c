#include "study/certificate/closure.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "study/certificate/replies.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace {

// A move never leads to an earlier subspace in this order, so each is closed just once.
std::vector<Subspace> in_order_of_play(const Rules& rules) {
  std::vector<Subspace> order = subspaces(rules);
  std::ranges::sort(order, std::greater(), [](const Subspace& subspace) {
    return std::tuple(subspace.mover_hand + subspace.other_hand,
                      subspace.mover_board + subspace.other_board, subspace);
  });
  return order;
}

// A guess for the progress meter. Nearly all members are in the moving phase.
double work_of(const Subspace& subspace) {
  return static_cast<double>(position_count(subspace)) * (subspace.moving_phase() ? 1 : 0.05);
}

// Where the opponent's moves from some members of one formation lead.
struct Successors {
  std::vector<Points> quiet;  // the opponent's stones after a move that takes nothing
  std::vector<Points> mills;  // the same after closing a mill, before any capture
};

class Closure {
 public:
  Closure(const Folder& folder, const Numbering& numbering, int threads)
      : folder_(folder),
        rules_(folder.rules().value_or(Rules())),
        numbering_(numbering),
        threads_(threads) {}

  void run(const OnClosed& on_closed, const OnProgress& on_progress) {
    const int stones = rules_.stones[white];
    destination({0, 0, stones, stones}).set->insert({});
    const Destinations first_move = {destination({0, 1, stones, stones - 1})};
    Replier(rules_, numbering_, first_move, 0, stones).answer({Points{0}});

    const std::vector<Subspace> order = in_order_of_play(rules_);
    double total = 0;
    for (const Subspace& subspace : order) total += work_of(subspace);
    double done = 0;
    for (const Subspace& subspace : order) {
      done += work_of(subspace);
      if (!sets_.contains(subspace)) continue;
      close(subspace);
      on_closed(subspace, sets_.at(subspace));
      if (on_progress) on_progress(done / total);
      sets_.erase(subspace);
      wins_.erase(subspace);
    }
  }

 private:
  Destination destination(const Subspace& subspace) {
    if (subspace.game_over() || subspace.mover_board < 0) return {subspace};
    return {subspace, &sets_.try_emplace(subspace, numbering_, subspace).first->second,
            &wins_.try_emplace(subspace, folder_, subspace, threads_).first->second};
  }

  // Where the prover's replies lead once the opponent has moved and taken `lost` stones. No member
  // lets the opponent take the prover's third last stone, since that would be a win.
  Destinations destinations(const Subspace& subspace, int lost) {
    const Subspace reached = subspace.after(subspace.mover_hand > 0 ? 1 : 0, lost);
    if (reached.game_over() || reached.mover_board < 0) return {};
    const int placed = reached.mover_hand > 0 ? 1 : 0;
    return {destination(reached.after(placed, 0)), destination(reached.after(placed, 1))};
  }

  // Slides add members to the subspace itself, so it takes rounds until all have been expanded.
  void close(const Subspace& subspace) {
    const PositionSet& set = sets_.at(subspace);
    PositionSet expanded(numbering_, subspace);
    std::vector<std::uint32_t> open = with_new_members(set, expanded);
    if (open.empty()) return;
    const Destinations keeping = destinations(subspace, 0);
    const Destinations losing = destinations(subspace, 1);
    for (; !open.empty(); open = with_new_members(set, expanded)) {
      parallel_for(open.size(), threads_, [&](std::size_t i, int /*thread*/) {
        const Points stones = numbering_.formations(subspace.other_board)[open[i]].stones;
        const Successors next = successors(subspace, stones, expanded.catch_up(set, open[i]));
        const int hand = subspace.other_hand;
        Replier(rules_, numbering_, keeping, stones, hand).answer(next.quiet);
        if (next.mills.empty()) return;
        for (const Point taken : Each(rules_.takeable(stones))) {
          if (losing[0].set == nullptr) throw_contradiction();
          Replier(rules_, numbering_, losing, stones ^ only(taken), hand).answer(next.mills);
        }
      });
    }
  }

  // The fullest formations go first, so that the replies from the others can lead into theirs.
  static std::vector<std::uint32_t> with_new_members(const PositionSet& set,
                                                     const PositionSet& expanded) {
    std::vector<std::uint32_t> formations;
    for (std::uint32_t formation = 0; formation < set.formation_count(); ++formation) {
      if (set.size(formation) > expanded.size(formation)) formations.push_back(formation);
    }
    std::ranges::sort(formations, std::greater(), [&](std::uint32_t f) { return set.size(f); });
    return formations;
  }

  // Many members lead to the same position, which is listed once.
  [[nodiscard]] Successors successors(const Subspace& subspace, Points stones,
                                      const std::vector<std::uint32_t>& ranks) const {
    const int opposing = subspace.mover_board + (subspace.mover_hand > 0 ? 1 : 0);
    std::vector<bool> seen(2 * binomial(point_count - count(stones), opposing));
    Successors next;
    for (const std::uint32_t rank : ranks) {
      const Points opponent = numbering_.unrank(stones, subspace.mover_board, rank);
      const Points empty = all_points & ~(stones | opponent);
      for_each_landing(rules_, opponent, subspace.mover_hand, empty, [&](Point from, Point to) {
        const Points after = after_landing(opponent, from, to);
        const bool takes = stones != 0 && contains(rules_.board().in_mills(after), to);
        const std::size_t key = 2 * std::size_t{numbering_.rank(stones, after)} + (takes ? 1 : 0);
        if (seen[key]) return;
        seen[key] = true;
        (takes ? next.mills : next.quiet).push_back(after);
      });
    }
    return next;
  }

  const Folder& folder_;
  Rules rules_;
  const Numbering& numbering_;
  int threads_;
  std::map<Subspace, PositionSet> sets_;  // The opponent is each subspace's mover.
  std::map<Subspace, OpponentWins> wins_;
};

}  // namespace

void close_under_opponent_moves(const Folder& folder, const Numbering& numbering, int threads,
                                const OnClosed& on_closed, const OnProgress& on_progress) {
  Closure(folder, numbering, threads).run(on_closed, on_progress);
}

}  // namespace merels

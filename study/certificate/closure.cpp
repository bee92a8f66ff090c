#include "study/certificate/closure.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "study/certificate/expansion.hpp"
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
  return static_cast<double>(position_count(standard_board, subspace)) *
         (subspace.moving_phase() ? 1 : 0.05);
}

int most_taken_from(const Rules& rules, const Subspace& subspace) {
  return may_take_two(rules, subspace.mover_hand > 0) ? 2 : 1;
}

class Closure {
 public:
  Closure(const Folder& folder, const Numbering& numbering, int threads)
      : folder_(folder),
        rules_(folder.rules().value_or(Rules())),
        numbering_(numbering),
        threads_(threads),
        repliers_(team_size(threads), Replier(rules_, numbering)) {}

  void run(const OnClosed& on_closed, const OnProgress& on_progress) {
    const int stones = rules_.stones[white];
    destination({0, 0, stones, stones}).set->insert(0, 0);
    const Destinations first_move = {destination({0, 1, stones, stones - 1})};
    repliers_.front().answer(first_move, 0, stones, std::array{Points{0}});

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
    return {subspace, &sets_.try_emplace(subspace, pool_, numbering_, subspace).first->second,
            &wins_.try_emplace(subspace, pool_, folder_, subspace, threads_).first->second};
  }

  // Where the prover's replies lead once the opponent has moved and taken `lost` stones. No member
  // lets the opponent take the prover's third last stone, since that would be a win.
  Destinations destinations(const Subspace& subspace, int lost) {
    const Subspace reached = subspace.after(subspace.mover_hand > 0 ? 1 : 0, lost);
    if (reached.game_over() || reached.mover_board < 0) return {};
    const int placed = reached.mover_hand > 0 ? 1 : 0;
    Destinations result;
    for (int taken = 0; taken <= most_taken_from(rules_, reached); ++taken) {
      result[taken] = destination(reached.after(placed, taken));
    }
    return result;
  }

  // Slides add members to the subspace itself, so it takes rounds until all have been expanded.
  // The opponent's captures lead out of it, so they can wait and be answered all at once.
  void close(const Subspace& subspace) {
    const PositionSet& set = sets_.at(subspace);
    const std::span<const Formation> formations = numbering_.formations(subspace.other_board);
    std::vector<Expansion> expansions(formations.size());
    std::vector<std::uint32_t> open = next_round(set, expansions);
    if (open.empty()) return;
    const Destinations keeping = destinations(subspace, 0);
    for (; !open.empty(); open = next_round(set, expansions)) {
      parallel_for(open.size(), threads_, [&](std::size_t i, int thread) {
        repliers_[thread].answer(
            keeping, formations[open[i]].stones, subspace.other_hand,
            expansions[open[i]].catch_up(rules_, numbering_, subspace, set, open[i]));
      });
    }
    for (int lost = 1; lost <= most_taken_from(rules_, subspace); ++lost) {
      answer_captures(subspace, expansions, lost);
    }
  }

  void answer_captures(const Subspace& subspace, const std::vector<Expansion>& expansions,
                       int lost) {
    const std::span<const Formation> formations = numbering_.formations(subspace.other_board);
    const Destinations losing = destinations(subspace, lost);
    parallel_for(formations.size(), threads_, [&](std::size_t formation, int thread) {
      const std::span<const Points> opponents = expansions[formation].after_taking(lost);
      if (opponents.empty()) return;
      if (losing[0].set == nullptr) throw_contradiction();
      for_each_remainder(rules_, formations[formation].stones, lost, [&](Points rest) {
        repliers_[thread].answer(losing, rest, subspace.other_hand, opponents);
      });
    });
  }

  // Returns the formations to expand next. Those with few new members wait for more, which makes
  // larger batches.
  static std::vector<std::uint32_t> next_round(const PositionSet& set,
                                               const std::vector<Expansion>& expansions) {
    const auto waiting = [&](std::uint32_t f) { return set.of(f).size() - expansions[f].size(); };
    std::vector<std::uint32_t> open;
    std::uint64_t total = 0;
    for (std::uint32_t formation = 0; formation < set.formation_count(); ++formation) {
      if (waiting(formation) > 0) open.push_back(formation);
      total += waiting(formation);
    }
    const std::uint64_t mean = total / std::max<std::size_t>(open.size(), 1);
    std::erase_if(open, [&](std::uint32_t formation) { return waiting(formation) < mean; });
    return open;
  }

  const Folder& folder_;
  Rules rules_;
  const Numbering& numbering_;
  int threads_;
  std::vector<Replier> repliers_;
  PagePool pool_{can_move_pages ? SIZE_MAX : 0};  // Few buffers have the same size.
  std::map<Subspace, PositionSet> sets_;          // The opponent is each subspace's mover.
  std::map<Subspace, OpponentWins> wins_;
};

}  // namespace

void close_under_opponent_moves(const Folder& folder, const Numbering& numbering, int threads,
                                const OnClosed& on_closed, const OnProgress& on_progress) {
  Closure(folder, numbering, threads).run(on_closed, on_progress);
}

}  // namespace merels

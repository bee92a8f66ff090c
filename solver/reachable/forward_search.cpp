#include "solver/reachable/forward_search.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "solver/reachable/retractions.hpp"
#include "solver/tables/decode.hpp"
#include "solver/tables/role_exchange.hpp"
#include "solver/tables/summaries.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace {

class ForwardSearch {
 public:
  ForwardSearch(std::set<TableId> missing, SolverContext& context, FolderWriter& writer,
                const std::function<void(const TableId&)>& on_done, StopFlag stop)
      : missing_(std::move(missing)),
        context_(context),
        rules_(context.rules()),
        writer_(writer),
        on_done_(on_done),
        tasks_(stop),
        subspaces_(subspaces(rules_)) {
    std::ranges::stable_sort(subspaces_, {}, stage_of);
  }

  void run() {
    for (const Subspace& subspace : subspaces_) {
      if (missing_.contains(reachable_table(subspace)) ||
          missing_.contains(table_to_go_on_from(rules_, subspace))) {
        search(subspace);
      }
    }
  }

 private:
  // The positions of one subspace that have been reached so far.
  struct Reached {
    TableId id;  // with the role that is to move in `plane`
    std::shared_ptr<Plane> plane;
    MatrixFlags changed;  // since the moves from them were last made
  };

  // Searches a subspace, and the one in which the other side moves if quiet moves join them.
  void search(const Subspace& subspace) {
    std::vector<Reached> sides;
    sides.push_back(entries({subspace, reachable_table(subspace).mover}));
    const TableId other = {subspace.after(0, 0), opponent(sides[0].id.mover)};
    if (other.subspace == subspace) {
      if (rules_.may_slide(subspace.mover_hand)) {
        sides.push_back(reached(other, with_roles_exchanged(context_, tasks_, *sides[0].plane)));
      }
    } else if (is_subspace(other.subspace) &&
               (rules_.may_slide(subspace.mover_hand) || rules_.may_slide(subspace.other_hand))) {
      sides.push_back(entries(other));
    }

    // The ply that reaches a no-progress limit ends the game. So the positions from which play goes
    // on are saved before that ply is made.
    const int limit = rules_.limit_for(subspace.weaker_side());
    for (int plies = 1; plies != limit && make_quiet_moves(sides, limit > 0);) ++plies;
    for (const Reached& side : sides) save(table_to_go_on_from(rules_, side.id.subspace), side);
    if (limit == 0) return;
    recent_.clear();  // It shares the planes that the last ply is about to change.
    make_quiet_moves(sides, true);
    for (const Reached& side : sides) save(reachable_table(side.id.subspace), side);
  }

  [[nodiscard]] bool is_subspace(const Subspace& subspace) const {
    return std::ranges::find(subspaces_, subspace) != subspaces_.end();
  }

  static Reached reached(const TableId& id, Plane plane) {
    MatrixFlags all(plane.layout().matrix_count(), 1);
    return {id, std::make_shared<Plane>(std::move(plane)), std::move(all)};
  }

  Reached entries(const TableId& id) {
    const auto earlier = [&](const Subspace& subspace, Role mover) -> SharedPlane {
      return is_subspace(subspace) ? read(table_to_go_on_from(rules_, subspace), mover) : nullptr;
    };
    return reached(id, pull_entries(context_, tasks_, id.subspace, id.mover, earlier));
  }

  // Makes the quiet moves of each side once, and returns whether there were new positions to make
  // them from. Unless `one_ply` is set, the second side moves from what the first has just reached.
  bool make_quiet_moves(std::vector<Reached>& sides, bool one_ply) {
    const auto has_changed = [](const Reached& side) {
      return std::ranges::count(side.changed, 1) > 0;
    };
    if (sides.size() < 2 || std::ranges::none_of(sides, has_changed)) return false;
    Reached earlier;
    if (one_ply) {
      earlier = {sides[0].id, std::make_shared<Plane>(context_.copy_of(tasks_, *sides[0].plane)),
                 sides[0].changed};
      std::ranges::fill(sides[0].changed, 0);
    }
    move(sides[1], sides[0]);
    move(one_ply ? earlier : sides[0], sides[1]);
    return true;
  }

  void move(Reached& from, Reached& to) {
    join_pulls(context_, tasks_, quiet_retractions(rules_, to.id.subspace, to.id.mover, from.plane),
               &from.changed, *to.plane, to.changed);
    std::ranges::fill(from.changed, 0);
  }

  SharedPlane seen_by(Role mover, const SharedPlane& plane, Role its_mover) {
    if (mover == its_mover) return plane;
    return std::make_shared<Plane>(with_roles_exchanged(context_, tasks_, *plane));
  }

  void save(const TableId& id, const Reached& side) {
    if (missing_.erase(id) == 0) return;
    const SharedPlane plane = seen_by(id.mover, side.plane, side.id.mover);
    // Set bits are the marks, as in a defender's plane.
    const Summary summary = summarise_outcomes(context_.counter(), tasks_, *plane, defender);
    writer_.write(id, summary,
                  encode_outcomes(context_.kernels(), tasks_, *plane, defender,
                                  Compression::huffman_and_matches));
    on_done_(id);
    if (summary.total().positions == 0) return;
    if (recent_.size() == recent_planes) recent_.pop_front();
    recent_.emplace_back(id, plane);
  }

  // Returns null if the table marks nothing.
  SharedPlane read(const TableId& id, Role mover) {
    const auto kept = std::ranges::find(recent_, id, &std::pair<TableId, SharedPlane>::first);
    if (kept != recent_.end()) {
      const SharedPlane plane = kept->second;
      recent_.erase(kept);
      return seen_by(mover, plane, id.mover);
    }
    const Table table = writer_.open(id);
    if (table.header().summary.total().positions == 0) return nullptr;
    return std::make_shared<Plane>(read_reachable(context_, tasks_, table, mover));
  }

  // Where sides place in turn, a stage has two subspaces, and the next stage's placements read
  // both.
  static constexpr std::size_t recent_planes = 2;

  std::set<TableId> missing_;
  SolverContext& context_;
  const Rules& rules_;
  FolderWriter& writer_;
  const std::function<void(const TableId&)>& on_done_;
  TaskLoop tasks_;
  std::vector<Subspace> subspaces_;  // in the order in which a game passes through them
  std::deque<std::pair<TableId, SharedPlane>> recent_;
};

}  // namespace

void find_reachable(const std::set<TableId>& missing, int threads, SolverContext& context,
                    FolderWriter& writer, const std::function<void(const TableId&)>& on_done,
                    StopFlag stop) {
  std::exception_ptr failure;
#pragma omp parallel num_threads(task_team_size(threads))
#pragma omp single
  try {
    ForwardSearch(missing, context, writer, on_done, stop).run();
  } catch (...) {
    failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

Plane read_reachable(SolverContext& context, TaskLoop& tasks, const Table& table, Role mover) {
  const TableId& id = table.header().id;
  const std::uint64_t marked = table.header().summary.total().positions;
  if (marked == 0 || marked == position_count(context.rules().board(), id.subspace)) {
    return context.uniform_plane(tasks, TableId{id.subspace, mover}.board_counts(), CellWidth::bit,
                                 marked == 0 ? Uniformity::zeros : Uniformity::ones);
  }
  Plane plane = decode_plane(context, tasks, table, nullptr);
  if (mover == id.mover) return plane;
  return with_roles_exchanged(context, tasks, plane);
}

}  // namespace merels

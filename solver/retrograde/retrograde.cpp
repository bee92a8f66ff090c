#include "solver/retrograde/retrograde.hpp"

#include <algorithm>
#include <limits>

#include "solver/moves/pull_lists.hpp"
#include "solver/retrograde/frontier.hpp"
#include "solver/retrograde/sparse_pass.hpp"

namespace merels {
namespace {

// Tracing one position costs as much as sweeping this many cells, by the role that moves into it.
constexpr std::array<std::uint64_t, 2> cells_per_trace = {800, 2000};

constexpr std::size_t trace_batch = 64;

int batches(std::span<const Cell> cells) {
  return static_cast<int>((cells.size() + trace_batch - 1) / trace_batch);
}

std::span<const Cell> batch(std::span<const Cell> cells, int number) {
  const std::span<const Cell> rest = cells.subspan(number * trace_batch);
  return rest.first(std::min(trace_batch, rest.size()));
}

class Retrograde {
 public:
  Retrograde(SolverContext& context, TaskLoop& tasks, const std::array<Side, 2>& sides)
      : context_(context),
        kernels_(context.kernels()),
        tasks_(tasks),
        sides_(sides),
        layout_(context.layout(TableId{sides[attacker].subspace}.board_counts())),
        not_won_(uniform(Uniformity::ones)),
        lost_(uniform(Uniformity::zeros)),
        cornered_(uniform(Uniformity::zeros)),
        wins_(std::make_shared<Frontier>(layout_, 0)),
        losses_(std::make_shared<Frontier>(layout_, 0)) {}

  std::array<std::shared_ptr<Plane>, 2> run() {
    const auto unfinished = [&] {
      return !wins_->empty() || !losses_->empty() ||
             sides_[attacker].conversions->next_iteration() ||
             sides_[defender].conversions->next_iteration();
    };
    for (int iteration = 0; iteration <= last_iteration() && unfinished(); ++iteration)
      take_iteration(iteration);
    return {not_won_, lost_};
  }

 private:
  [[nodiscard]] int last_iteration() const {
    const Rules& rules = context_.rules();
    if (rules.drawn_by_full_board(layout_.counts()[attacker] + layout_.counts()[defender]))
      return -1;
    return rules.draw_after > 0 ? rules.draw_after : std::numeric_limits<int>::max();
  }

  // Each side must see the other's plane as the last iteration left it, so the order here matters.
  void take_iteration(int iteration) {
    for (const Side& side : sides_) side.recorder->begin(iteration);
    const auto new_wins = frontier_after(*losses_, defender);
    const auto new_losses = frontier_after(*wins_, attacker);
    const auto newly_cornered = frontier_after(*wins_, defender);
    release(defender, iteration, *newly_cornered);

    SharedPlane lost_before = lost_;
    const bool trace_losses = can_trace(defender, *wins_) && can_trace(defender, *newly_cornered);
    if (trace_losses) {
      trace(defender, *wins_, newly_cornered->cells(), *new_losses);
    } else {
      if (!can_trace(attacker, *losses_)) lost_before = copy_of(*lost_);
      sweep(defender, not_won_, *wins_, newly_cornered->matrices(), *new_losses);
    }

    if (can_trace(attacker, *losses_)) {
      trace(attacker, *losses_, {}, *new_wins);
    } else {
      sweep(attacker, lost_before, *losses_, {}, *new_wins);
    }
    release(attacker, iteration, *new_wins);
    if (trace_losses) mark_lost(new_losses->cells());

    wins_ = new_wins;
    losses_ = new_losses;
  }

  // Wins the attacker's positions that are due, or corners the defender's.
  void release(Role mover, int iteration, Frontier& released) {
    Conversions& conversions = *sides_[mover].conversions;
    if (conversions.next_iteration() != iteration) return;
    tasks_.for_each_matrix(Stage::dense_passes, layout_, [&](MatrixId matrix) {
      conversions.release(iteration, matrix, [&](std::size_t offset, std::span<std::uint8_t> bits) {
        if (mover == attacker) {
          decide(attacker, matrix, offset, bits, released);
        } else {
          corner(matrix, offset, bits, released);
        }
      });
    });
    conversions.end_iteration();
  }

  void corner(MatrixId matrix, std::size_t offset, std::span<std::uint8_t> bits,
              Frontier& cornered) {
    std::uint8_t* const already = cornered_->bits(matrix).data() + offset;
    if (lost_->uniformity(matrix) != Uniformity::zeros) {
      kernels_.and_count(bits, lost_->bits(matrix).data() + offset, 255);
    }
    const std::uint64_t count = kernels_.and_count(bits, already, 255);
    if (count == 0) return;
    kernels_.toggle(already, bits);
    cornered_->set_uniformity(matrix, Uniformity::mixed);
    cornered.add(matrix, offset, bits, count);
  }

  // Decides the open positions among `bits`.
  void decide(Role mover, MatrixId matrix, std::size_t offset, std::span<std::uint8_t> bits,
              Frontier& decided) {
    Plane& undecided = open(mover);
    std::uint8_t* const open_bits = undecided.bits(matrix).data() + offset;
    const std::uint64_t count = kernels_.and_count(bits, open_bits, 0);
    if (count == 0) return;
    kernels_.toggle(open_bits, bits);
    const bool whole = bits.size() == undecided.bits(matrix).size();
    undecided.set_uniformity(matrix, Uniformity::mixed);
    if (whole) undecided.update_uniformity(matrix);
    if (mover == defender) {
      kernels_.toggle(lost_->bits(matrix).data(), bits);
      lost_->update_uniformity(matrix);
    }
    decided.add(matrix, offset, bits, count);
    sides_[mover].recorder->note(matrix, offset, bits);
  }

  // Looks at all open positions in the matrices that are `due` or have moves into `changed`.
  void sweep(Role mover, const SharedPlane& other, const Frontier& changed, const MatrixFlags& due,
             Frontier& decided) {
    const PullList pull_list = quiet_moves(context_.rules(), sides_[mover].subspace, mover, other);
    tasks_.share(Stage::dense_passes, layout_.matrix_count(), [&](WorkQueue& share) {
      MovePass& move_pass = context_.move_pass(CellWidth::bit);
      // One winning move is enough, so the attacker need not look at old losses again.
      move_pass.begin(layout_, pull_list, mover == attacker ? &changed.matrices() : nullptr);
      while (const auto item = share.next()) {
        const MatrixId matrix = layout_.visiting_order(mover)[*item];
        if (open(mover).uniformity(matrix) == Uniformity::zeros) continue;
        if ((due.empty() || due[matrix] == 0) && !move_pass.reaches(matrix, changed.matrices())) {
          continue;
        }
        // The attacker wins where some move succeeds; the defender loses where none does.
        const Finish finish = mover == attacker ? Finish::keep : Finish::invert;
        decide(mover, matrix, 0, move_pass.compute(matrix, finish, open(mover).tiles(matrix).data),
               decided);
      }
    });
  }

  // Looks at the positions that are `due` or have moves into `changed`. Leaves `lost_` alone.
  void trace(Role mover, Frontier& changed, std::span<const Cell> due, Frontier& decided) {
    changed.sort(layout_.visiting_order(mover));
    const int changed_batches = batches(changed.cells());
    tasks_.share(Stage::sparse_passes, changed_batches + batches(due), [&](WorkQueue& share) {
      SparsePass tracer(context_.rules(), mover, open(mover),
                        mover == attacker ? *lost_ : *not_won_);
      while (const auto item = share.next()) {
        if (*item < changed_batches) {
          tracer.add_predecessors(batch(changed.cells(), *item));
        } else {
          tracer.add(batch(due, *item - changed_batches));
        }
        const std::span<const Cell> cells = tracer.decide();
        decided.add(cells);
        sides_[mover].recorder->note(cells);
      }
    });
  }

  void mark_lost(std::span<const Cell> cells) {
    tasks_.for_each(Stage::sparse_passes, batches(cells), [&](int number) {
      for (const Cell cell : batch(cells, number)) lost_->prefetch(layout_.bit(cell));
      for (const Cell cell : batch(cells, number)) {
        layout_.for_each_copy(cell, [&](Cell copy) { lost_->set(layout_.bit(copy)); });
        lost_->set_uniformity(cell.matrix, Uniformity::mixed);
      }
    });
  }

  SharedPlane copy_of(const Plane& plane) {
    auto copy = std::make_shared<Plane>(context_.new_plane(layout_.counts(), CellWidth::bit));
    tasks_.for_each_matrix(Stage::dense_passes, layout_, [&](MatrixId matrix) {
      std::ranges::copy(plane.bits(matrix), copy->bits(matrix).begin());
      copy->set_uniformity(matrix, plane.uniformity(matrix));
    });
    return copy;
  }

  // The positions that the next iteration could decide.
  Plane& open(Role mover) { return mover == attacker ? *not_won_ : *cornered_; }

  std::shared_ptr<Plane> uniform(Uniformity uniformity) {
    return std::make_shared<Plane>(
        context_.uniform_plane(tasks_, layout_.counts(), CellWidth::bit, uniformity));
  }

  // Only slides are traced: the subspaces with flights are small.
  [[nodiscard]] bool can_trace(Role mover, const Frontier& changed) const {
    const Rules& rules = context_.rules();
    const Subspace& subspace = sides_[mover].subspace;
    return changed.empty() || (changed.is_listed() && rules.may_slide(subspace.mover_hand) &&
                               !rules.may_fly(subspace.mover_board, subspace.mover_hand));
  }

  // For what `tracer` will follow. Frontiers shrink slowly, so after a large one it is not worth
  // starting a list.
  [[nodiscard]] std::shared_ptr<Frontier> frontier_after(const Frontier& last, Role tracer) const {
    const std::uint64_t cells = 8 * layout_.size();
    const bool hopeless = last.size() > cells / (tracer == attacker ? 300 : 1300);
    return std::make_shared<Frontier>(layout_, hopeless ? 0 : cells / cells_per_trace[tracer]);
  }

  SolverContext& context_;
  const Kernels& kernels_;
  TaskLoop& tasks_;
  std::array<Side, 2> sides_;
  const Layout& layout_;
  std::shared_ptr<Plane> not_won_;   // the attacker's plane
  std::shared_ptr<Plane> lost_;      // the defender's plane
  std::shared_ptr<Plane> cornered_;  // the defender's positions that are not lost, but have no exit
  std::shared_ptr<Frontier> wins_;   // what the last iteration decided
  std::shared_ptr<Frontier> losses_;
};

}  // namespace

std::array<std::shared_ptr<Plane>, 2> work_backwards(SolverContext& context, TaskLoop& tasks,
                                                     const std::array<Side, 2>& sides) {
  return Retrograde(context, tasks, sides).run();
}

}  // namespace merels

#include "solver/retrograde/retrograde.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "solver/moves/pull_lists.hpp"
#include "solver/retrograde/frontier.hpp"
#include "solver/retrograde/sparse_pass.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// A sparse pass spends as long on one frontier position as a dense pass does on this many cells.
// The first number is for the attacker's pass, and the second for the defender's, which must check
// its other moves too. Lower values switch to sparse passes earlier. The numbers affect only speed,
// and need not be exact: a third more or less makes little difference.
constexpr std::array<std::uint64_t, 2> dense_cells_per_sparse_position = {1600, 3000};

// If a frontier holds more than one cell in this many, the next one does not list its positions,
// because the list would probably overflow and the work be wasted. This is an estimate too.
constexpr std::uint64_t crowded_frontier_ratio = 1500;

// Frontier positions that a thread takes at a time. Larger batches overlap more cache misses, but
// their prefetched lines must stay in the cache. The number is an estimate.
constexpr std::size_t sparse_batch_size = 64;

int batches(std::span<const Cell> cells) {
  return static_cast<int>((cells.size() + sparse_batch_size - 1) / sparse_batch_size);
}

std::span<const Cell> batch(std::span<const Cell> cells, int number) {
  const std::span<const Cell> rest = cells.subspan(number * sparse_batch_size);
  return rest.first(std::min(sparse_batch_size, rest.size()));
}

class Retrograde {
 public:
  Retrograde(SolverContext& context, TaskLoop& tasks, const std::array<Side, 2>& sides)
      : context_(context),
        kernels_(context.kernels().bits),
        tasks_(tasks),
        sides_(sides),
        layout_(context.layout(TableId{sides[attacker].subspace}.board_counts())),
        wins_(std::make_shared<Frontier>(layout_, 0)),
        losses_(std::make_shared<Frontier>(layout_, 0)) {}

  // Starts with nothing decided and nothing seeded.
  PlanePair run() { return run(uniform(Uniformity::ones), uniform(Uniformity::zeros)); }

  // Starts with all conversions seeded already. The attacker's wins by a conversion are the first
  // frontier, and may lie in any matrix.
  PlanePair run_seeded(const PlanePair& conversions) {
    if (last_iteration() < 0) return run();
    wins_->add_unknown();
    return run(conversions[attacker], conversions[defender]);
  }

 private:
  PlanePair run(std::shared_ptr<Plane> not_won, std::shared_ptr<Plane> conversions_lost) {
    not_won_ = std::move(not_won);
    lost_ = uniform(Uniformity::zeros);
    conversions_lost_ = std::move(conversions_lost);
    const auto unfinished = [&] {
      return !wins_->empty() || !losses_->empty() ||
             sides_[attacker].conversions->next_iteration() ||
             sides_[defender].conversions->next_iteration();
    };
    for (; iteration_ <= last_iteration() && unfinished(); ++iteration_) iterate();
    return {not_won_, lost_};
  }

  // Returns -1 if the board is full and the rules make that a draw, so that nothing is decided.
  [[nodiscard]] int last_iteration() const {
    const Rules& rules = context_.rules();
    if (rules.drawn_by_full_board(layout_.counts()[attacker] + layout_.counts()[defender]))
      return -1;
    const int limit = rules.limit_for(sides_[attacker].subspace.weaker_side());
    return limit > 0 ? limit : std::numeric_limits<int>::max();
  }

  // Makes iteration k. The invariant is that before it:
  //
  //   not_won_           is clear exactly at the attacker's wins of distance less than k;
  //   lost_              is set exactly at the defender's losses of distance less than k;
  //   conversions_lost_  is set at the defender's other positions whose conversions all lose
  //                      in less than k, which includes those that have none once k > 0;
  //   wins_, losses_     hold the positions of distance exactly k - 1.
  //
  // Afterwards the same is true of k + 1, because the iteration decides just these open positions:
  //
  //   a win   if a quiet move leads into lost_, or a conversion wins in k;
  //   a loss  if all conversions lose in at most k, and no quiet move leads into not_won_.
  //
  // A dense pass applies that test to whole matrices. A sparse pass applies it only to the
  // predecessors of the last frontier and to the positions seeded now. They agree because any other
  // position failed the test in iteration k - 1, and nothing that its test reads has changed.
  //
  // Both tests must read the planes as they were before the iteration, or a distance would come out
  // too short. So the defender goes first, while not_won_ is unchanged, and its new losses are
  // hidden from the attacker's pass. If the defender's pass is sparse, they enter lost_ only at the
  // end. If it is dense, they enter at once, so a dense pass of the attacker reads an earlier copy
  // of lost_. A sparse pass of the attacker needs no copy, since it reads only losses_.
  //
  // A step that wants only outcomes seeds all conversions at the start. It reaches the same final
  // planes, but k is then not the true distance.
  void iterate() {
    for (const Side& side : sides_) side.recorder->begin(iteration_);
    const auto new_wins = frontier_after(*losses_, defender);
    const auto new_losses = frontier_after(*wins_, attacker);
    const auto seeded_defences = frontier_after(*wins_, defender);
    // A dense pass does its own seeding. If the pass could be sparse, the seeding comes first,
    // because too many seeds make it dense after all.
    if (allows_sparse_pass(defender, *wins_)) seed(defender, *seeded_defences);

    SharedPlane lost_before = lost_;
    const bool sparse_defender =
        allows_sparse_pass(defender, *wins_) && allows_sparse_pass(defender, *seeded_defences);
    if (sparse_defender) {
      sparse_pass(defender, *wins_, seeded_defences->cells(), *new_losses);
    } else {
      if (!allows_sparse_pass(attacker, *losses_)) {
        lost_before = std::make_shared<Plane>(context_.copy_of(tasks_, *lost_));
      }
      dense_pass(defender, not_won_, *wins_, *seeded_defences, *new_losses);
    }

    if (allows_sparse_pass(attacker, *losses_)) {
      seed(attacker, *new_wins);
      sparse_pass(attacker, *losses_, {}, *new_wins);
    } else {
      dense_pass(attacker, lost_before, *losses_, *new_wins, *new_wins);
    }
    if (sparse_defender) mark_lost(new_losses->cells());

    wins_ = new_wins;
    losses_ = new_losses;
  }

  [[nodiscard]] bool has_seeds(Role mover) const {
    return sides_[mover].conversions->next_iteration() == iteration_;
  }

  // Applies the conversions that are scheduled for this iteration. The attacker's positions are won
  // at once, and the defender's become open to being lost.
  void seed(Role mover, Frontier& seeded) {
    if (!has_seeds(mover)) return;
    tasks_.for_each_matrix(Stage::dense_passes, layout_,
                           [&](MatrixId matrix) { seed_matrix(mover, matrix, seeded); });
    sides_[mover].conversions->end_iteration();
  }

  void seed_matrix(Role mover, MatrixId matrix, Frontier& seeded) {
    const Seeds seeds = sides_[mover].conversions->seed(matrix, context_.tile_list());
    if (!seeds.bits.empty()) {
      if (mover == attacker) return decide(attacker, matrix, seeds.bits, seeded);
      return note_conversions_lost(matrix, seeds.bits, seeded);
    }
    // Seeds come as a list of tiles only for dtw. The recorder need not be told of them, because
    // their bytes already hold their distance.
    const std::uint64_t count = kernels_.toggle_tiles(open(mover).bits(matrix).data(), seeds.tiles);
    if (count == 0) return;
    open(mover).update_uniformity(matrix);
    seeded.add(matrix, count, [&] { return seeds.tiles; });
  }

  // Adds the defender's positions in `bits` to conversions_lost_, unless they are there or lost.
  void note_conversions_lost(MatrixId matrix, std::span<std::uint8_t> bits, Frontier& seeded) {
    std::uint8_t* const already = conversions_lost_->bits(matrix).data();
    if (lost_->uniformity(matrix) != Uniformity::zeros) {
      kernels_.mask_and_count(bits, lost_->bits(matrix).data(), 255);
    }
    const std::uint64_t count = kernels_.mask_and_count(bits, already, 255);
    if (count == 0) return;
    kernels_.toggle(already, bits);
    conversions_lost_->set_uniformity(matrix, Uniformity::mixed);
    add_to(seeded, matrix, bits, count);
  }

  // Decides the open positions among `bits`.
  void decide(Role mover, MatrixId matrix, std::span<std::uint8_t> bits, Frontier& decided) {
    const std::uint64_t count = kernels_.extract(bits, open(mover).bits(matrix).data());
    if (count == 0) return;
    open(mover).update_uniformity(matrix);
    if (mover == defender) {
      kernels_.toggle(lost_->bits(matrix).data(), bits);
      lost_->update_uniformity(matrix);
    }
    add_to(decided, matrix, bits, count);
    sides_[mover].recorder->note(matrix, bits);
  }

  void add_to(Frontier& frontier, MatrixId matrix, std::span<const std::uint8_t> bits,
              std::uint64_t count) const {
    frontier.add(matrix, count, [&] { return kernels_.list_tiles(bits, context_.tile_list()); });
  }

  // Tests every open position in the matrices that are `seeded` or have moves into `changed`. If
  // seeding is still to do, each matrix is seeded just before its test, so that the two fetch its
  // bits and distances from memory only once.
  void dense_pass(Role mover, const SharedPlane& other, const Frontier& changed, Frontier& seeded,
                  Frontier& decided) {
    const bool seeding = has_seeds(mover);
    const PullList pull_list = quiet_moves(context_.rules(), sides_[mover].subspace, mover, other);
    tasks_.share(Stage::dense_passes, layout_.matrix_count(), [&](WorkQueue& queue) {
      MovePass& move_pass = context_.move_pass();
      // One winning move is enough, so the attacker need not look at old losses again.
      move_pass.begin(layout_, pull_list, mover == attacker ? &changed.matrices() : nullptr);
      const auto next_matrix = [&]() -> std::optional<MatrixId> {
        while (const auto item = queue.next()) {
          const MatrixId matrix = layout_.visited(mover, *item);
          if (seeding) seed_matrix(mover, matrix, seeded);
          if (open(mover).uniformity(matrix) == Uniformity::zeros) continue;
          // The attacker's seeds are won already, and need no test.
          const bool is_seeded = mover == defender && seeded.matrices()[matrix] != 0;
          if (is_seeded || move_pass.reaches(matrix, changed.matrices())) return matrix;
        }
        return std::nullopt;
      };
      for (std::optional<MatrixId> next = next_matrix(); next;) {
        const MatrixId matrix = *std::exchange(next, next_matrix());
        test_matrix(mover, move_pass, matrix, next, decided);
      }
    });
    if (seeding) sides_[mover].conversions->end_iteration();
  }

  // The attacker wins where some move succeeds; the defender loses where none does.
  void test_matrix(Role mover, MovePass& move_pass, MatrixId matrix, std::optional<MatrixId> next,
                   Frontier& decided) {
    if (mover == attacker) {
      move_pass.prefetch({not_won_->bits(matrix)}, next);
    } else {
      move_pass.prefetch({conversions_lost_->bits(matrix), lost_->bits(matrix)}, next);
    }
    const Finish finish = mover == attacker ? Finish::keep : Finish::invert;
    decide(mover, matrix, move_pass.compute(matrix, finish), decided);
  }

  // Tests the positions that are `seeded` or have moves into `changed`. The defender's new losses
  // are not written to lost_; mark_lost() does that later.
  void sparse_pass(Role mover, Frontier& changed, std::span<const Cell> seeded, Frontier& decided) {
    changed.sort(tasks_, layout_.visiting_order(mover));
    const int changed_batches = batches(changed.cells());
    tasks_.share(Stage::sparse_passes, changed_batches + batches(seeded), [&](WorkQueue& queue) {
      SparsePass pass(context_.rules(), mover, open(mover), mover == attacker ? *lost_ : *not_won_);
      std::vector<Cell> found;  // Handing cells over takes locks, so it is done once.
      while (const auto item = queue.next()) {
        if (*item < changed_batches) {
          pass.add_predecessors(batch(changed.cells(), *item));
        } else {
          pass.add(batch(seeded, *item - changed_batches));
        }
        const std::span<const Cell> cells = pass.decide();
        found.insert(found.end(), cells.begin(), cells.end());
      }
      decided.add(found);
      sides_[mover].recorder->note(found);
    });
  }

  void mark_lost(std::span<const Cell> cells) {
    tasks_.for_each(Stage::sparse_passes, batches(cells), [&](int number) {
      std::vector<Bit> bits;
      bits.reserve(4 * sparse_batch_size);
      for (const Cell cell : batch(cells, number)) {
        layout_.for_each_copy(
            cell, [&](Cell copy) { lost_->prefetch(bits.emplace_back(layout_.bit(copy))); });
        lost_->set_uniformity(cell.matrix, Uniformity::mixed);
      }
      for (const Bit bit : bits) lost_->set(bit);
    });
  }

  // The *open* positions, which are those that a pass may decide: the attacker's that are not yet
  // won, or the defender's that are not yet lost although all their conversions lose.
  Plane& open(Role mover) { return mover == attacker ? *not_won_ : *conversions_lost_; }

  std::shared_ptr<Plane> uniform(Uniformity uniformity) {
    return std::make_shared<Plane>(
        context_.uniform_plane(tasks_, layout_.counts(), CellWidth::bit, uniformity));
  }

  // A sparse pass needs the frontier as a list. It knows only slides, which is enough because the
  // subspaces with flying are small.
  [[nodiscard]] bool allows_sparse_pass(Role mover, const Frontier& changed) const {
    const Rules& rules = context_.rules();
    const Subspace& subspace = sides_[mover].subspace;
    return changed.empty() || (changed.is_listed() && rules.may_slide(subspace.mover_hand) &&
                               !rules.may_fly(subspace.mover_board, subspace.mover_hand));
  }

  // Makes an empty frontier for a pass of `mover` to start from. Frontiers shrink slowly, so if
  // `last` was large, the new one does not try to list its positions.
  [[nodiscard]] std::shared_ptr<Frontier> frontier_after(const Frontier& last, Role mover) const {
    const std::uint64_t cells = 8 * layout_.size();
    const bool too_large = last.size() > cells / crowded_frontier_ratio;
    return std::make_shared<Frontier>(
        layout_, too_large ? 0 : cells / dense_cells_per_sparse_position[mover]);
  }

  SolverContext& context_;
  const BitKernels& kernels_;
  TaskLoop& tasks_;
  std::array<Side, 2> sides_;
  const Layout& layout_;
  int iteration_ = 0;
  // iterate() says what these hold.
  std::shared_ptr<Plane> not_won_;
  std::shared_ptr<Plane> lost_;
  std::shared_ptr<Plane> conversions_lost_;
  std::shared_ptr<Frontier> wins_;
  std::shared_ptr<Frontier> losses_;
};

}  // namespace

PlanePair work_backwards(SolverContext& context, TaskLoop& tasks,
                         const std::array<Side, 2>& sides) {
  MERELS_REQUIRE(sides[defender].subspace == sides[attacker].subspace.after(0, 0));
  for (const Side& side : sides) MERELS_REQUIRE(side.conversions && side.recorder);
  return Retrograde(context, tasks, sides).run();
}

PlanePair work_backwards_to_outcomes(SolverContext& context, TaskLoop& tasks,
                                     const Subspace& attack, const PlanePair& conversions) {
  MERELS_REQUIRE(!context.rules().has_limit());
  BitConversions none_left(attacker);
  DistanceRecorder no_recorder;
  const std::array sides = {Side{attack, &none_left, &no_recorder},
                            Side{attack.after(0, 0), &none_left, &no_recorder}};
  return Retrograde(context, tasks, sides).run_seeded(conversions);
}

}  // namespace merels

#include "solver/schedule/run_step.hpp"

#include <algorithm>

#include "solver/moves/pull_lists.hpp"
#include "solver/reachable/forward_search.hpp"
#include "solver/retrograde/retrograde.hpp"
#include "solver/tables/summaries.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

class StepRunner {
 public:
  StepRunner(const Step& step, const Inputs& inputs, SolverContext& context, TaskLoop& tasks,
             FolderWriter& writer)
      : step_(step), inputs_(inputs), context_(context), tasks_(tasks), writer_(writer) {}

  Planes run() {
    if (!step_.has_cycles()) {
      solve_in_one_pass();
    } else if (step_.cell_width() == CellWidth::byte) {
      solve_for_dtw();
    } else if (step_.measures_dtc) {
      solve_for_dtc();
    } else {
      solve_for_outcomes();
    }
    return std::move(results_);
  }

 private:
  // Precondition: every move is a conversion, as it is when the mover can only place.
  void solve_in_one_pass() {
    const TableId& id = step_.planes.front();
    MERELS_REQUIRE(!context_.rules().may_slide(id.subspace.mover_hand));
    finish(id, std::make_shared<Plane>(conversions_of(id)));
  }

  void solve_for_outcomes() {
    finish_both(work_backwards_to_outcomes(context_, tasks_, step_.planes[attacker].subspace,
                                           conversions_of_both()));
  }

  void solve_for_dtc() {
    const TableId& defence = step_.planes[defender];
    BitConversions wins(attacker);
    BitConversions losses(defender);
    wins.add(1, conversions_of(step_.planes[attacker]));
    losses.add(1, conversions_of(defence));
    // Iteration 0 gets the defender's positions that have no conversion. To find them, every
    // conversion is given a null plane, which makes it safe. The defender then fails only where it
    // has none.
    losses.add(0, pull_conversions(context_, tasks_, defence.subspace, defender, CellWidth::bit,
                                   [](const Subspace&, Role) { return nullptr; }));
    const Layout& layout = context_.layout(defence.board_counts());
    std::array recorders = {
        DtcRecorder(context_, layout, attacker, reachable(step_.planes[attacker])),
        DtcRecorder(context_, layout, defender, reachable(defence))};
    finish_both(run_iterations({&wins, &losses}, {&recorders[attacker], &recorders[defender]}));

    for (const Role mover : {attacker, defender}) {
      const TableId id = {step_.planes[mover].subspace, mover, Metric::dtc};
      const DtcRecorder& recorder = recorders[mover];
      if (counts_reachable(id))
        writer_.write(reachable_counts_of(id), recorder.reachable_summary(), {});
      if (!step_.to_write.contains(id)) continue;
      writer_.write(id, recorder.summary(),
                    id.stores_values() ? encode_distances(context_.kernels(), tasks_,
                                                          recorder.losses(), *results_.at(defence))
                                       : Blocks());
    }
  }

  // The planes of the conversions' distances are changed in place into those of the positions.
  // Precondition: there is no no-progress limit, since these iterations count plies to the end.
  void solve_for_dtw() {
    MERELS_REQUIRE(!context_.rules().has_limit());
    const PlanePair planes = conversions_of_both();
    const Kernels& kernels = context_.kernels();
    ByteConversions wins(kernels, *planes[attacker], attacker);
    ByteConversions losses(kernels, *planes[defender], defender);
    DtwRecorder win_recorder(kernels, *planes[attacker], attacker);
    DtwRecorder loss_recorder(kernels, *planes[defender], defender);
    erase_distances_unless_lost(
        *run_iterations({&wins, &losses}, {&win_recorder, &loss_recorder})[defender],
        *planes[defender]);
    finish_both(planes);
  }

  // A defender's position that was never lost may still hold the distance of its conversions. This
  // overwrites those with `unwinnable`, and inverts `lost` in doing so.
  void erase_distances_unless_lost(Plane& lost, Plane& distances) {
    tasks_.for_each_matrix(Stage::dense_passes, lost.layout(), [&](MatrixId matrix) {
      const std::span<std::uint8_t> bits = lost.bits(matrix);
      std::transform(bits.begin(), bits.end(), bits.begin(), std::bit_not());
      context_.kernels().bytes.masked_store(bits, unwinnable ^ distance_flip(defender),
                                            distances.tiles(matrix).data);
      distances.update_uniformity(matrix);
    });
  }

  Plane conversions_of(const TableId& id) {
    return pull_conversions(context_, tasks_, id.subspace, id.mover, step_.cell_width(),
                            [&](const Subspace& next, Role mover) {
                              return inputs_({next, mover, id.metric});
                            });
  }

  PlanePair conversions_of_both() {
    return {std::make_shared<Plane>(conversions_of(step_.planes[attacker])),
            std::make_shared<Plane>(conversions_of(step_.planes[defender]))};
  }

  PlanePair run_iterations(std::array<Conversions*, 2> conversions,
                           std::array<DistanceRecorder*, 2> recorders) {
    const auto side = [&](Role role) {
      return Side{step_.planes[role].subspace, conversions[role], recorders[role]};
    };
    return work_backwards(context_, tasks_, {side(attacker), side(defender)});
  }

  void finish_both(const PlanePair& planes) {
    for (const Role mover : {attacker, defender}) finish(step_.planes[mover], planes[mover]);
  }

  void finish(const TableId& id, const SharedPlane& plane) {
    results_[id] = plane;
    const TableId outcomes = outcomes_of(id);
    if (step_.to_write.contains(outcomes) || counts_reachable(outcomes)) {
      write_outcomes(outcomes, id == outcomes ? plane : outcomes_in(*plane, id.mover));
    }
    if (id.mover == attacker && step_.work_file == WorkFile::always) {
      save_work_file(id, *plane, context_, tasks_, writer_);
    }
    if (id.metric == Metric::dtw && counts_reachable(id)) {
      writer_.write(
          reachable_counts_of(id),
          summarise_dtw(context_.counter(), tasks_, *plane, id.mover, reachable(id).get()), {});
    }
    if (id.metric == Metric::dtw && step_.to_write.contains(id)) {
      writer_.write(id, summarise_dtw(context_.counter(), tasks_, *plane, id.mover),
                    id.stores_values()
                        ? encode_distances(context_.kernels(), tasks_, *plane, id.mover)
                        : Blocks());
    }
  }

  [[nodiscard]] bool counts_reachable(const TableId& id) const {
    return step_.to_write.contains(reachable_counts_of(id));
  }

  // The reachable positions of one of the step's planes, or null if the step does not count them.
  SharedPlane reachable(const TableId& id) {
    SharedPlane& plane = reachable_[id.mover];
    if (!plane && step_.counts_reachable()) {
      plane = std::make_shared<Plane>(
          read_reachable(context_, tasks_, writer_.open(reachable_table(id.subspace)), id.mover));
    }
    return plane;
  }

  void write_outcomes(const TableId& id, const SharedPlane& plane) {
    if (counts_reachable(id)) {
      writer_.write(
          reachable_counts_of(id),
          summarise_outcomes(context_.counter(), tasks_, *plane, id.mover, reachable(id).get()),
          {});
    }
    if (!step_.to_write.contains(id)) return;
    writer_.write(id, summarise_outcomes(context_.counter(), tasks_, *plane, id.mover),
                  encode_outcomes(context_.kernels(), tasks_, *plane, id.mover));
  }

  // The plane of bits for the same positions as a plane of bytes.
  SharedPlane outcomes_in(const Plane& distances, Role mover) {
    const Layout& layout = distances.layout();
    auto bits = std::make_shared<Plane>(context_.new_plane(layout.counts(), CellWidth::bit));
    tasks_.for_each_matrix(Stage::conversions, layout, [&](MatrixId matrix) {
      const Uniformity uniformity = distances.uniformity(matrix);
      if (uniformity != Uniformity::mixed) return bits->make_uniform(matrix, uniformity);
      context_.kernels().bytes.bits_of_unwinnable(distances.tiles(matrix).data,
                                                  distance_flip(mover), bits->bits(matrix));
    });
    return bits;
  }

  const Step& step_;
  const Inputs& inputs_;
  SolverContext& context_;
  TaskLoop& tasks_;
  FolderWriter& writer_;
  Planes results_;
  std::array<SharedPlane, 2> reachable_;  // by the role of the mover
};

}  // namespace

Planes run_step(const Step& step, const Inputs& inputs, SolverContext& context, TaskLoop& tasks,
                FolderWriter& writer) {
  return StepRunner(step, inputs, context, tasks, writer).run();
}

void save_work_file(const TableId& id, const Plane& plane, const SolverContext& context,
                    TaskLoop& tasks, FolderWriter& writer) {
  writer.write_work_file(id, encode_distances(context.kernels(), tasks, plane, id.mover));
}

}  // namespace merels

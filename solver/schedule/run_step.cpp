#include "solver/schedule/run_step.hpp"

#include <algorithm>

#include "game/require.hpp"
#include "solver/moves/pull_lists.hpp"
#include "solver/retrograde/retrograde.hpp"
#include "solver/tables/summaries.hpp"

namespace merels {
namespace {

class JobRunner {
 public:
  JobRunner(const Job& job, const Planes& inputs, Workshop& workshop, Crew& crew, Archive& archive)
      : job_(job), inputs_(inputs), workshop_(workshop), crew_(crew), archive_(archive) {}

  Planes run() {
    if (!job_.has_cycles()) {
      solve_in_one_pass();
    } else if (job_.depth() == Depth::byte) {
      solve_for_dtw();
    } else if (job_.measures_dtc) {
      solve_for_dtc();
    } else {
      solve_for_outcomes();
    }
    return std::move(results_);
  }

 private:
  // Precondition: every move is an exit, as it is when the mover can only place.
  void solve_in_one_pass() {
    const TableId& id = job_.planes.front();
    MERELS_REQUIRE(!workshop_.rules().may_slide(id.subspace.mover_hand));
    finish(id, std::make_shared<Plane>(exits_of(id)));
  }

  // This saves a plane by releasing the defender's exits at step 0, together with its blocked
  // positions, although they take a ply. Some positions are then decided a step before their dtc.
  // Precondition: there is no no-progress limit, which would take those steps for plies.
  void solve_for_outcomes() {
    MERELS_REQUIRE(workshop_.rules().draw_after == 0);
    BitExits wins(attacker);
    BitExits losses(defender);
    wins.add(1, exits_of(job_.planes[attacker]));
    losses.add(0, exits_of(job_.planes[defender]));
    Ledger none;
    finish_both(work({&wins, &losses}, {&none, &none}));
  }

  void solve_for_dtc() {
    const TableId& defence = job_.planes[defender];
    BitExits wins(attacker);
    BitExits losses(defender);
    wins.add(1, exits_of(job_.planes[attacker]));
    losses.add(1, exits_of(defence));
    // If every exit were to succeed, the defender would fail just where there is none.
    losses.add(0, pull_exits(workshop_, crew_, defence.subspace, defender, Depth::bit,
                             [](const Subspace&, Role) { return nullptr; }));
    const Layout& layout = workshop_.layout(defence.board_counts());
    std::array ledgers = {DtcLedger(workshop_, crew_, layout, attacker),
                          DtcLedger(workshop_, crew_, layout, defender)};
    finish_both(work({&wins, &losses}, {&ledgers[attacker], &ledgers[defender]}));

    for (const Role mover : {attacker, defender}) {
      const TableId id = {job_.planes[mover].subspace, mover, Measure::dtc};
      if (!job_.to_write.contains(id)) continue;
      const DtcLedger& ledger = ledgers[mover];
      archive_.write(id, ledger.summary(),
                     id.has_blocks() ? pack_distances(workshop_.kernels(), crew_,
                                                      *ledger.remainders(), mover, ledger.laps())
                                     : Blocks());
    }
  }

  // The planes of the exits' distances are changed in place into those of the positions.
  // Precondition: there is no no-progress limit, since these steps count plies to the end.
  void solve_for_dtw() {
    MERELS_REQUIRE(workshop_.rules().draw_after == 0);
    const std::array planes = {std::make_shared<Plane>(exits_of(job_.planes[attacker])),
                               std::make_shared<Plane>(exits_of(job_.planes[defender]))};
    const Kernels& kernels = workshop_.kernels();
    ByteExits wins(kernels, *planes[attacker], attacker);
    ByteExits losses(kernels, *planes[defender], defender);
    DtwLedger win_ledger(kernels, *planes[attacker], attacker);
    DtwLedger loss_ledger(kernels, *planes[defender], defender);
    forget_those_that_hold(*work({&wins, &losses}, {&win_ledger, &loss_ledger})[defender],
                           *planes[defender]);
    finish_both(planes);
  }

  void forget_those_that_hold(Plane& lost, Plane& distances) {
    crew_.for_each_matrix(Stage::sweeps, lost.layout(), [&](MatrixId matrix) {
      const std::span<std::uint8_t> bits = lost.bits(matrix);
      std::transform(bits.begin(), bits.end(), bits.begin(), std::bit_not());
      workshop_.kernels().stamp(bits, unwinnable ^ distance_flip(defender),
                                distances.tiles(matrix));
      distances.update_fill(matrix);
    });
  }

  Plane exits_of(const TableId& id) {
    return pull_exits(workshop_, crew_, id.subspace, id.mover, job_.depth(),
                      [&](const Subspace& next, Role mover) {
                        return inputs_.at({next, mover, id.measure});
                      });
  }

  std::array<std::shared_ptr<Plane>, 2> work(std::array<Exits*, 2> exits,
                                             std::array<Ledger*, 2> ledgers) {
    const auto side = [&](Role role) {
      return Contender{job_.planes[role].subspace, exits[role], ledgers[role]};
    };
    return work_backwards(workshop_, crew_, {side(attacker), side(defender)});
  }

  void finish_both(const std::array<std::shared_ptr<Plane>, 2>& planes) {
    for (const Role mover : {attacker, defender}) finish(job_.planes[mover], planes[mover]);
  }

  void finish(const TableId& id, const SharedPlane& plane) {
    results_[id] = plane;
    if (job_.to_draft.contains(id)) {
      archive_.write_draft(id, pack_distances(workshop_.kernels(), crew_, *plane, id.mover));
    }
    if (!job_.to_write.contains(id)) return;
    if (id.measure == Measure::outcome) {
      archive_.write(id, summarise_outcomes(workshop_.counter(), crew_, *plane, id.mover),
                     pack_outcomes(workshop_.kernels(), crew_, *plane, id.mover));
    } else {
      archive_.write(id, summarise_dtw(workshop_.counter(), crew_, *plane, id.mover),
                     id.has_blocks() ? pack_distances(workshop_.kernels(), crew_, *plane, id.mover)
                                     : Blocks());
    }
  }

  const Job& job_;
  const Planes& inputs_;
  Workshop& workshop_;
  Crew& crew_;
  Archive& archive_;
  Planes results_;
};

}  // namespace

Planes run_job(const Job& job, const Planes& inputs, Workshop& workshop, Crew& crew,
               Archive& archive) {
  return JobRunner(job, inputs, workshop, crew, archive).run();
}

}  // namespace merels

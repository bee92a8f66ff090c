// The sparse pass must decide the same positions as the vector kernels of a dense pass.
#include "solver/retrograde/sparse_pass.hpp"

#include <random>
#include <set>
#include <vector>

#include "solver/moves/pull_lists.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// A frontier of three stones against three, as an iteration might have left it.
class FrontierFixture {
 public:
  explicit FrontierFixture(const Rules& rules) : context_(rules, choose_kernels(""), 1) {
    // Keeping the attacker on the middle ring makes the frontier small, yet so clustered that all
    // of a defender's slides often lead into it.
    constexpr Points middle_ring = 0x00FF00;
    const Index& index = layout_.index();
    std::mt19937 random(1);
    for (Slot slot = 0; slot < index.size(); ++slot) {
      const Stones stones = index.stones(slot);
      if ((stones[attacker] & ~middle_ring) != 0 || index.slot(stones) != slot) continue;
      if (random() % 8 == 0) continue;
      cells_.push_back(index.cell(slot));
      layout_.for_each_copy(cells_.back(), [&](Cell copy) {
        inside_->set(layout_.bit(copy));
        outside_->clear(layout_.bit(copy));
        inside_->set_uniformity(copy.matrix, Uniformity::mixed);
        outside_->set_uniformity(copy.matrix, Uniformity::mixed);
      });
    }
  }

  // The positions with a quiet move into the frontier, and optionally with no other quiet move.
  std::set<Slot> dense(Role mover, bool with_no_other_move) {
    std::set<Slot> slots;
    for_each_result(mover, inside_, Finish::keep, [&](Slot slot) { slots.insert(slot); });
    if (!with_no_other_move) return slots;
    std::set<Slot> both;
    for_each_result(mover, outside_, Finish::invert, [&](Slot slot) {
      if (slots.contains(slot)) both.insert(slot);
    });
    return both;
  }

  std::set<Slot> sparse(Role mover) {
    const auto open = uniform(Uniformity::ones);
    SparsePass pass(context_.rules(), mover, *open, mover == attacker ? *inside_ : *outside_);
    pass.add_predecessors(cells_);
    std::set<Slot> slots;
    const std::span<const Cell> decided = pass.decide();
    for (const Cell cell : decided) slots.insert(layout_.index().slot(cell));
    CHECK(slots.size() == decided.size());  // no position is decided twice
    return slots;
  }

 private:
  std::shared_ptr<Plane> uniform(Uniformity uniformity) {
    return std::make_shared<Plane>(
        context_.uniform_plane(tasks_, layout_.counts(), CellWidth::bit, uniformity));
  }

  template <class Visit>
  void for_each_result(Role mover, const SharedPlane& other, Finish finish, Visit visit) {
    const PullList moves = quiet_moves(context_.rules(), {3, 3}, mover, other);
    MovePass& pass = context_.move_pass();
    pass.begin(layout_, moves);
    TileList list = {};
    for (const MatrixId matrix : layout_.visiting_order(mover)) {
      const auto bits = pass.compute(matrix, finish);
      layout_.for_each_cell(matrix, context_.kernels().bits.list_tiles(bits, list), [&](Cell cell) {
        visit(layout_.index().slot(layout_.index().canonical_cell(cell)));
      });
    }
  }

  SolverContext context_;
  TaskLoop tasks_;
  const Layout& layout_ = context_.layout({3, 3});
  std::vector<Cell> cells_;
  std::shared_ptr<Plane> inside_ = uniform(Uniformity::zeros);
  std::shared_ptr<Plane> outside_ = uniform(Uniformity::ones);
};

TEST_CASE("a sparse pass decides the same positions as a dense pass") {
  const Rules rules =
      GENERATE(Rules{.flying = Flying::no},
               Rules{.flying = Flying::no, .mill_stones = MillStones::never, .diagonals = true});
  FrontierFixture frontier(rules);
  for (const Role mover : {attacker, defender}) {
    INFO(describe(rules) << (mover == attacker ? ", the attacker's wins"
                                               : ", the defender's losses"));
    const std::set<Slot> dense = frontier.dense(mover, mover == defender);
    const std::set<Slot> sparse = frontier.sparse(mover);
    CHECK(dense.size() > 100);
    CHECK(sparse.size() == dense.size());
    CHECK((sparse == dense));
  }
}

}  // namespace
}  // namespace merels

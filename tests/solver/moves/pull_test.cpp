// Compares a pull of each action with the plain move generator of game/.
//
// Each check draws random positions, marks some of the positions that their moves lead to in an
// otherwise empty source plane, and compares the pull's result with the join over the legal moves.
// White is always the side whose stones change.
#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "game/notation/notation.hpp"
#include "solver/moves/pull_lists.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// A position, and White's stones after each move that the pull should count or should ignore.
struct PullSample {
  Position position;
  std::vector<Points> counted = {};
  std::vector<Points> ignored = {};
};

PullSample sample_of(const Rules& rules, const Position& position, const Pull& pull) {
  const Points own = position.stones[white];
  const bool applies = !pull.only_if_all_in_mills || rules.board().in_mills(own) == own;
  PullSample sample = {position};
  const auto add = [&](Points after, int mills) {
    (applies && (pull.mills >> std::min(mills, 2) & 1) != 0 ? sample.counted : sample.ignored)
        .push_back(after);
  };
  if (pull.action == PullAction::pass) {
    add(own, 0);
  } else if (pull.action == PullAction::take) {
    Position capturing = position;
    capturing.turn = black;
    capturing.pending_captures = 1;
    for (const Move& move : legal_moves(rules, capturing)) {
      add(own ^ move.taken, rules.board().mills_through(own, *Each(move.taken)));
    }
  } else {
    for (const Move& move : legal_moves(rules, position)) {
      const Points after = play(position, move).stones[white];
      add(after, direction_of(pull.action) == forwards
                     ? rules.board().mills_through(after, move.to)
                     : rules.board().mills_through(own, move.from));
    }
  }
  return sample;
}

// Draws 30 positions in which some move counts, and up to 10 in which none does.
std::vector<PullSample> draw_samples(const Rules& rules, const Pull& pull, int stones) {
  const Subspace subspace = {stones, 2, pull.action == PullAction::place ? 1 : 0, 1};
  RandomPositions random(1, rules.board());
  std::vector<PullSample> samples;
  for (int with = 0, without = 0; with < 30;) {
    const PullSample sample = sample_of(rules, random.next(subspace), pull);
    if (!sample.counted.empty()) ++with;
    if (!sample.counted.empty() || ++without <= 10) samples.push_back(sample);
  }
  return samples;
}

class PullChecker {
 public:
  // The boards take turns with the roles, which covers both in half the time.
  explicit PullChecker(const char* options)
      : context_(parse_rules(options, {.mill_stones = MillStones::always}), choose_kernels(""), 1),
        role_(context_.rules().board_id % 2 == 1 || context_.rules().diagonals ? defender
                                                                               : attacker) {}

  // White has `stones` on the board before the move.
  void check(const Pull& pull, int stones) {
    const std::vector<PullSample> samples = draw_samples(context_.rules(), pull, stones);
    for (const CellWidth cell_width : {CellWidth::bit, CellWidth::byte}) {
      if (cell_width == CellWidth::byte && pull.action == PullAction::fly_back) continue;
      CAPTURE(describe(context_.rules()), static_cast<int>(pull.action), int{pull.mills},
              pull.only_if_all_in_mills, bits_per_cell(cell_width));
      mark_source(samples, cell_width);
      compare(samples,
              {role_, role_, {{source_, pull.action, pull.mills, pull.only_if_all_in_mills}}});
    }
  }

 private:
  [[nodiscard]] Stones by_role(const PullSample& sample, Points own) const {
    const Points other = sample.position.stones[black];
    return role_ == attacker ? Stones{own, other} : Stones{other, own};
  }

  [[nodiscard]] StoneCounts counts_with(const PullSample& sample, Points own) const {
    const Stones stones = by_role(sample, own);
    return {count(stones[attacker]), count(stones[defender])};
  }

  // Marks where every ignored move leads, and in most samples where one counted move does.
  void mark_source(const std::vector<PullSample>& samples, CellWidth cell_width) {
    const PullSample& last = samples.back();
    source_ = std::make_shared<Plane>(context_.uniform_plane(
        tasks_, counts_with(last, last.counted.front()), cell_width, Uniformity::zeros));
    marks_.clear();
    RandomPositions random;
    for (const PullSample& sample : samples) {
      for (const Points after : sample.ignored) mark(by_role(sample, after), 255);
      if (sample.counted.empty() || random.below(4) == 0) continue;
      mark(by_role(sample, sample.counted[random.below(sample.counted.size())]),
           static_cast<std::uint8_t>(1 + random.below(254)));
    }
  }

  [[nodiscard]] Cell canonical(Stones stones) const {
    const Index& index = source_->layout().index();
    return index.canonical_cell(index.any_cell(stones));
  }

  void mark(Stones stones, std::uint8_t byte) {
    const Layout& layout = source_->layout();
    const bool bits = source_->cell_width() == CellWidth::bit;
    const Cell cell = layout.index().any_cell(stones);
    layout.for_each_copy(cell, [&](Cell copy) {
      if (bits) {
        source_->set(layout.bit(copy));
      } else {
        source_->byte(copy) = byte;
      }
    });
    source_->set_uniformity(cell.matrix, Uniformity::mixed);
    marks_[canonical(stones)] = bits ? 1 : byte;
  }

  void compare(const std::vector<PullSample>& samples, const PullList& pull_list) {
    const CellWidth cell_width = source_->cell_width();
    Plane result = context_.new_plane(
        counts_with(samples.back(), samples.back().position.stones[white]), cell_width);
    const Layout& layout = result.layout();
    for (const PullSample& sample : samples) {
      int expected = 0;
      for (const Points after : sample.counted) {
        expected = std::max(expected, marks_[canonical(by_role(sample, after))]);
      }
      const Cell cell = layout.index().any_cell(by_role(sample, sample.position.stones[white]));
      INFO(draw_board(context_.rules(), sample.position));
      CHECK(pulled(pull_list, result, cell) == expected);
    }
  }

  // Computes the cell's matrix of `result`, and returns the cell.
  int pulled(const PullList& pull_list, Plane& result, Cell cell) {
    const Tiles out = result.tiles(cell.matrix);
    if (result.cell_width() == CellWidth::byte) {
      context_.byte_pass().begin(result.layout(), pull_list);
      context_.byte_pass().compute(cell.matrix, Finish::keep, out);
      return result.byte(cell);
    }
    context_.move_pass().begin(result.layout(), pull_list);
    context_.move_pass().compute(cell.matrix, Finish::keep, out);
    return result.test(result.layout().bit(cell)) ? 1 : 0;
  }

  SolverContext context_;
  TaskLoop tasks_;
  Role role_;
  std::shared_ptr<Plane> source_;
  std::map<Cell, int> marks_;
};

const char* any_board() {
  return GENERATE("--board nine", "--diagonals yes", "--board sesotho", "--board cross",
                  "--board seven --stones 7", "--board six --stones 7",
                  "--board three --stones 5,4");
}

TEST_CASE("a pull of placements agrees with the legal moves", "[moves]") {
  PullChecker checker(any_board());
  for (const MillCounts mills : {mill_or_not, no_mill, one_mill, several_mills}) {
    checker.check({{}, PullAction::place, mills}, 4);
  }
}

TEST_CASE("a pull of slides agrees with the legal moves", "[moves]") {
  PullChecker checker(any_board());
  for (const MillCounts mills : {no_mill, one_mill, some_mill}) {
    checker.check({{}, PullAction::slide, mills}, 5);
    checker.check({{}, PullAction::slide_back, mills}, 5);
  }
}

TEST_CASE("a pull of flights agrees with the legal moves", "[moves]") {
  PullChecker checker(any_board());
  for (const MillCounts mills : {no_mill, some_mill}) {
    checker.check({{}, PullAction::fly, mills}, 3);
    checker.check({{}, PullAction::fly_back, mills}, 3);
  }
}

TEST_CASE("a pull of captures agrees with the legal moves", "[moves]") {
  PullChecker checker(any_board());
  for (const MillCounts mills : {no_mill, one_mill, several_mills})
    checker.check({{}, PullAction::take, mills}, 5);
}

TEST_CASE("a pull can be limited to where all stones are in mills", "[moves]") {
  PullChecker checker(any_board());
  checker.check({{}, PullAction::take, mill_or_not, true}, 5);
  checker.check({{}, PullAction::pass, mill_or_not, true}, 3);
}

}  // namespace
}  // namespace merels

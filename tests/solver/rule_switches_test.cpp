// Tests each rule switch, in a game with enough stones for the switch to change values.
#include <algorithm>
#include <filesystem>

#include "db/query/database.hpp"
#include "solver/moves/context.hpp"
#include "solver/tables/folder_writer.hpp"
#include "solver/tables/summaries.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/solver/databases.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// The outcome that the game's own legal moves give, from the stored outcomes one ply later.
Outcome outcome_by_moves(const Database& database, const Position& position) {
  Outcome best = Outcome::loss;
  for (const Move& move : legal_moves(database.rules(), position)) {
    const Outcome next = database.value(play(position, move), Metric::outcome).outcome;
    if (next == Outcome::loss) return Outcome::win;
    if (next == Outcome::draw) best = Outcome::draw;
  }
  return best;
}

// Checks the stored outcome against outcome_by_moves() in 300 random positions of the subspace that
// `wanted` accepts. This is for games that would take the reference solver too long.
template <class Wanted>
void check_one_ply(const std::filesystem::path& folder, const Subspace& subspace, Wanted wanted) {
  const Database database((Folder(folder)));
  RandomPositions random(1, database.rules().board());
  int wrong = 0;
  for (int checked = 0; checked < 300;) {
    const Position position = random.next(subspace);
    if (!wanted(position)) continue;
    const Outcome stored = database.value(position, Metric::outcome).outcome;
    if (stored != outcome_by_moves(database, position)) ++wrong;
    ++checked;
  }
  INFO(to_string(subspace));
  CHECK(wrong == 0);
}

// Writes the tables and the work file of a subspace as if all its positions were drawn.
void write_as_drawn(const std::filesystem::path& folder, const Rules& rules,
                    const Subspace& subspace) {
  FolderWriter writer(folder, rules, Access::shared);
  SolverContext context(rules, choose_kernels(""), 1);
  TaskLoop tasks;
  for (const Role mover : {attacker, defender}) {
    const TableId id = {subspace, mover};
    const Uniformity uniformity = mover == attacker ? Uniformity::ones : Uniformity::zeros;
    const Plane bits = context.uniform_plane(tasks, id.board_counts(), CellWidth::bit, uniformity);
    writer.write(id, summarise_outcomes(context.counter(), tasks, bits, mover),
                 encode_outcomes(context.kernels(), tasks, bits, mover));

    const TableId dtw = {subspace, mover, Metric::dtw};
    const Plane bytes =
        context.uniform_plane(tasks, id.board_counts(), CellWidth::byte, uniformity);
    const Blocks distances = encode_distances(context.kernels(), tasks, bytes, mover);
    if (dtw.stores_values()) {
      writer.write(dtw, {}, distances);
    } else {
      writer.write_work_file(dtw, distances);
    }
  }
  writer.finish();
}

// Runs just the steps that make the tables of one subspace. The outcomes come from planes of bits.
void solve_subspace(const std::filesystem::path& folder, const Rules& rules,
                    const Subspace& subspace) {
  for (const Metric detail : {Metric::dtc, Metric::dtw}) {
    for (const Step& step : make_plan(rules, detail, {}, Access::shared).steps) {
      if (step.planes.front().subspace != subspace) continue;
      solve({.folder = folder,
             .rules = rules,
             .detail = detail,
             .step_range = StepRange{step.number, step.number}});
    }
  }
}

TEST_CASE("--stones 4,3 gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {4, 3}});
}

TEST_CASE("--flying no gives the reference solver's values", "[rules]") {
  solve_and_check({.stones = {3, 3}, .flying = Flying::no});
}

TEST_CASE("--flying empty-hand gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {3, 3}, .flying = Flying::empty_hand, .move_while_placing = true});
}

TEST_CASE("--diagonals yes gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {3, 3}, .diagonals = true});
}

TEST_CASE("--move-while-placing yes gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {3, 3}, .move_while_placing = true});
}

TEST_CASE("--mill-stones never gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {3, 3}, .mill_stones = MillStones::never});
}

// This differs from the standard rule only for a side with a mill and a loose stone besides.
TEST_CASE("--mill-stones always gives the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check({.stones = {4, 3}, .flying = Flying::no, .mill_stones = MillStones::always});
}

TEST_CASE("--draw-after gives the reference solver's values", "[rules]") {
  solve_and_check({.stones = {3, 3}, .flying = Flying::no, .draw_after = 7});
}

TEST_CASE("--ending-draw-after gives the reference solver's values", "[rules]") {
  solve_and_check(parse_rules("five-mens --stones 4 --ending-draw-after 5"));
  solve_and_check(parse_rules("five-mens --stones 4 --ending-draw-after 5 --draw-after 9"));
}

TEST_CASE("--capture may gives the reference solver's values", "[rules]") {
  solve_and_check(parse_rules("five-mens --stones 4 --capture may"));
}

TEST_CASE("the smallest board gives the reference solver's values", "[rules]") {
  solve_and_check(parse_rules(
      GENERATE("three-mens", "three-mens --flying yes",
               "three-mens --stones 4,5 --full-board draw --mill-stones never --double-mill two")));
}

TEST_CASE("other boards give the reference solver's values", "[rules][.slow-rules]") {
  solve_and_check(parse_rules(
      GENERATE("three-mens --stones 5,4 --double-mill two",
               "three-mens --stones 4,5 --capture may --double-mill two --move-while-placing yes "
               "--flying yes",
               "seven-mens --stones 4 --flying yes --double-mill two", "sesotho --stones 4,3",
               "--board cross --stones 3 --move-while-placing yes",
               "seven-mens --stones 5,4 --double-mill two --capture may --mill-stones never",
               "five-mens --flying yes --double-mill two")));
}

TEST_CASE("several switches together give the reference solver's values", "[rules]") {
  solve_and_check({.stones = {3, 3},
                   .flying = Flying::no,
                   .mill_stones = MillStones::never,
                   .diagonals = true,
                   .move_while_placing = true});
}

// Two mills at once take five stones, and a second capture matters only to a side with four.
TEST_CASE("--double-mill two gives values that agree with the legal moves", "[rules]") {
  const Rules rules = {.stones = {5, 4}, .double_mill_takes_two = true};
  const TempFolder folder;
  solve({folder.path(), rules, Metric::outcome});
  const auto can_close_two_mills = [&](const Position& position) {
    int most = 0;
    for (const Point point : Each(empty_points(rules, position))) {
      most =
          std::max(most, rules.board().mills_through(position.stones[white] | only(point), point));
    }
    return most > 1;
  };
  check_one_ply(folder.path(), {4, 4, 1, 0}, can_close_two_mills);
}

auto can_take_two(const Rules& rules) {
  return [rules](const Position& position) {
    return std::ranges::any_of(legal_moves(rules, position),
                               [](const Move& move) { return count(move.taken) == 2; });
  };
}

// On this board, two mills can overlap along a spoke, and so take only four stones.
TEST_CASE("--double-mill two with a centre gives values that agree with the legal moves",
          "[rules][.slow-rules]") {
  const Rules rules = parse_rules("sesotho --stones 4 --double-mill two");
  const TempFolder folder;
  solve({folder.path(), rules, Metric::outcome});
  check_one_ply(folder.path(), {4, 4, 0, 0}, can_take_two(rules));
  check_one_ply(folder.path(), {3, 4, 1, 0}, can_take_two(rules));
}

// With diagonals a slide can close two mills too, and not only a placement.
TEST_CASE("--double-mill two with diagonals gives values that agree with the legal moves",
          "[rules][.slow-rules]") {
  const Rules rules = {.stones = {5, 4}, .double_mill_takes_two = true, .diagonals = true};
  const TempFolder folder;
  solve({folder.path(), rules, Metric::outcome});
  check_one_ply(folder.path(), {5, 4, 0, 0}, can_take_two(rules));
  check_one_ply(folder.path(), {4, 4, 1, 0}, can_take_two(rules));
  for (const Subspace& subspace : subspaces(rules))
    check_one_ply(folder.path(), subspace, [](const Position&) { return true; });
}

TEST_CASE("--double-mill two gives the reference solver's values", "[.slow][.slow-rules]") {
  solve_and_check({.stones = {5, 4}, .double_mill_takes_two = true, .diagonals = true});
}

// A full board takes twelve stones a side, and that game is far too large for a test. So this
// solves only the full board and the last placement, with draws in place of whatever follows a
// capture. No capture is possible on a full board, so its own values are the true ones.
TEST_CASE("--full-board decides the full board and the placement that fills it", "[rules]") {
  const bool draws = GENERATE(false, true);
  CAPTURE(draws);
  const Rules rules = {.stones = {12, 12}, .full_board_draws = draws};
  const Subspace full = {12, 12, 0, 0};
  const Subspace last_placement = {11, 12, 1, 0};
  const TempFolder path;
  write_as_drawn(path.path(), rules, last_placement.after(1, 1));
  solve_subspace(path.path(), rules, full);
  solve_subspace(path.path(), rules, last_placement);

  const Folder folder(path.path());
  const auto summary = [&](const TableId& id) { return folder.open(id).header().summary; };
  for (const Metric metric : {Metric::outcome, Metric::dtc, Metric::dtw}) {
    CHECK(summary({full, attacker, metric}).total().positions == 0);
    const Summary losses = summary({full, defender, metric});
    CHECK(losses.total().positions == (draws ? 0 : position_count(standard_board, full)));
    CHECK(losses.counts.size() <= 1);  // Any loss is in 0 plies.
  }
  const Count wins = summary({last_placement}).total();
  CHECK((wins.positions == 0) == draws);
  CHECK(summary({last_placement, attacker, Metric::dtw}).total() == wins);

  // A lookup finds a blocked side lost without reading the made-up table of draws, so positions
  // that can lead to one are left out.
  const auto no_move_blocks_by_capture = [&](const Position& position) {
    return std::ranges::none_of(legal_moves(rules, position), [&](const Move& move) {
      return move.taken != 0 && ending(rules, play(position, move)) == Ending::blocked;
    });
  };
  check_one_ply(path.path(), last_placement, no_move_blocks_by_capture);
}

}  // namespace
}  // namespace merels

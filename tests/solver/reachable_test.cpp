// Compares the tables of reachable positions with a plain search, and that with published counts.
#include "db/query/reachable.hpp"

#include <set>

#include "db/query/database.hpp"
#include "game/notation/notation.hpp"
#include "game/unmoves.hpp"
#include "tests/solver/databases.hpp"
#include "tests/solver/reference/reference.hpp"
#include "tests/solver/reference/reference_search.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

bool with_either_colour(const ReferenceSearch& search, const Position& position) {
  return search.reached(position) || search.reached(with_colours_exchanged(position));
}

using ExpectedCounts = std::map<TableId, std::vector<Count>>;

void add_to_counts(ExpectedCounts& counts, const Position& position, const Value& value,
                   int images) {
  const auto add = [&](const TableId& id, int plies) {
    counts[id].resize(std::max<std::size_t>(counts[id].size(), plies + 1));
    counts[id][plies] += {static_cast<std::uint64_t>(images), 1};
  };
  const Subspace subspace = subspace_of(position);
  add(reachable_table(subspace), 0);
  if (value.outcome == Outcome::draw) return;
  const Role mover = value.outcome == Outcome::win ? attacker : defender;
  add(reachable_counts_of({subspace, mover}), 0);
  add(reachable_counts_of({subspace, mover, Metric::dtc}), value.dtc.value_or(0));
  add(reachable_counts_of({subspace, mover, Metric::dtw}), value.dtw.value_or(0));
}

void check_summaries(const Database& database, const ReferenceSearch& search,
                     ExpectedCounts expected) {
  for (const TableId& id : database.store().reachable_tables()) {
    if (id.kind == TableKind::reachable_in_time) continue;
    INFO(file_name(id));
    const Summary summary = database.store().summary(id);
    if (id.metric == Metric::outcome) expected[id].resize(1);
    CHECK(summary.counts == expected[id]);
    if (id.metric == Metric::outcome || summary.counts.empty()) continue;
    const Position example = id.position(summary.example);
    const Value value = database.value(example);
    CHECK(with_either_colour(search, example));
    CHECK((id.metric == Metric::dtc ? value.dtc : value.dtw) == std::ssize(summary.counts) - 1);
  }
}

void solve_and_check_reachable(const Rules& rules) {
  INFO(describe(rules));
  const TempFolder folder;
  solve({.folder = folder.path(), .rules = rules, .detail = most_detail(rules), .reachable = true});
  const Database database((Folder(folder.path())));
  REQUIRE(database.store().reachable_tables().size() ==
          database.store().tables().size() + reachable_tables(rules).size());
  const ReferenceSearch search(rules);
  ReferenceSolver solver(rules);
  ExpectedCounts counts;
  for (const Subspace& subspace : subspaces(rules)) {
    const TableId id = reachable_table(subspace);
    std::vector<Stones> stones;
    std::vector<int> expected;
    solver.for_each({subspace.mover_board, subspace.other_board},
                    {subspace.mover_hand, subspace.other_hand},
                    [&](const Position& position, const Value& value, int images) {
                      const bool reached = with_either_colour(search, position);
                      stones.push_back(stones_by_role(position, id.mover));
                      expected.push_back(reached ? 0 : Store::unmarked);
                      if (reached) add_to_counts(counts, position, value, images);
                    });
    INFO(file_name(id));
    CHECK((database.store().read(id, stones, on_this_thread) == expected));
  }
  check_summaries(database, search, counts);
}

TEST_CASE("reachable positions are those of a plain search") {
  solve_and_check_reachable(parse_rules(
      GENERATE("three-mens", "five-mens --stones 4,3 --capture may --ending-draw-after 2",
               "three-mens --stones 4 --double-mill two --move-while-placing yes --flying yes "
               "--draw-after 3")));
}

TEST_CASE("reachable positions under each switch are those of a plain search", "[.slow-rules]") {
  solve_and_check_reachable(parse_rules(GENERATE(
      "--stones 3", "five-mens --stones 4", "five-mens --stones 4,3 --capture may",
      "five-mens --stones 4 --draw-after 3 --ending-draw-after 2",
      "three-mens --stones 5,4 --draw-after 1", "three-mens --stones 4,5 --double-mill two",
      "three-mens --stones 4,5 --double-mill two --mill-stones never",
      "three-mens --stones 5,4 --double-mill two --capture may --mill-stones always",
      "three-mens --stones 4 --move-while-placing yes --flying yes --mill-stones never",
      "seven-mens --stones 4,3 --flying yes")));
}

TEST_CASE("reachable positions of larger games are those of a plain search", "[.slow-rules]") {
  solve_and_check_reachable(parse_rules(
      GENERATE("sesotho --stones 3", "--board cross --stones 4,3 --flying no",
               "--diagonals yes --stones 3,4", "seven-mens --stones 5 --double-mill two",
               "five-mens --stones 5,4 --move-while-placing yes --flying empty-hand")));
}

// The counts are Liou's, from the README and release notes of brianhliou/game-solver.
TEST_CASE("the plain search has the published counts") {
  CHECK(ReferenceSearch(parse_rules("five-mens --stones 4")).positions() == 4'111'151);
}

TEST_CASE("the plain search has the published counts of larger games", "[.published]") {
  CHECK(ReferenceSearch(parse_rules("five-mens")).positions() == 17'844'721);
  CHECK(ReferenceSearch(parse_rules("five-mens --flying yes")).positions() == 17'846'785);
  CHECK(ReferenceSearch(parse_rules("six-mens")).positions() == 42'372'745);
  CHECK(ReferenceSearch(parse_rules("six-mens --flying yes")).positions() == 42'383'945);
}

TEST_CASE("reachable positions have the counts of another program") {
  const int stones = GENERATE(4, 5);
  const Rules rules = {.stones = {stones, stones}};
  const TempFolder path;
  solve({.folder = path.path(), .rules = rules, .detail = Metric::outcome, .reachable = true});
  const Folder folder(path.path());
  const auto rows = data_rows("family/reachable-" + std::to_string(stones) + ".csv");
  REQUIRE(rows.size() == subspaces(rules).size());
  for (const auto& row : rows) {
    const Subspace subspace = {std::stoi(row[0]), std::stoi(row[1]), std::stoi(row[2]),
                               std::stoi(row[3])};
    INFO(to_string(subspace));
    CHECK(folder.open(reachable_table(subspace)).header().summary.total() ==
          Count{std::stoull(row[4]), std::stoull(row[5])});
  }
}

TEST_CASE("reachable positions can be added to a database, and made again") {
  const Rules rules = parse_rules("five-mens --stones 4");
  const TempFolder whole;
  solve({.folder = whole.path(), .rules = rules, .detail = Metric::dtw, .reachable = true});

  const TempFolder added_later;
  solve({added_later.path(), rules, Metric::dtw});
  solve({.folder = added_later.path(), .rules = rules, .reachable = true});
  CHECK((files_in(added_later.path()) == files_in(whole.path())));

  const TempFolder added_first;
  solve({.folder = added_first.path(), .rules = rules, .threads = 1, .reachable = true});
  solve({added_first.path(), rules, Metric::dtw});
  CHECK((files_in(added_first.path()) == files_in(whole.path())));

  std::filesystem::remove(added_first / file_name(reachable_table({4, 3, 0, 0})));
  solve({.folder = added_first.path(), .rules = rules, .reachable = true});
  CHECK((files_in(added_first.path()) == files_in(whole.path())));
}

// Adds the positions in the middle of this ply, for which there are no tables.
void add_pending(const Rules& rules, const Position& position, std::set<std::string>& found) {
  for (const Move& move : legal_moves(rules, position)) {
    if (move.taken == 0) continue;
    const Position landed = play_part(rules, position, {move.from, move.to}, count(move.taken));
    found.insert(fen(rules, {landed.stones, landed.hands, landed.turn, landed.pending_captures}));
  }
}

TEST_CASE("a position without a table is reachable if it follows one that is") {
  const Rules rules = parse_rules("three-mens --stones 4");
  const TempFolder folder;
  solve({.folder = folder.path(), .rules = rules, .reachable = true});
  const Database database((Folder(folder.path())));
  const ReferenceSearch search(rules);
  const auto for_each_position = [&](int whites, int blacks, int hand, const auto& visit) {
    for_each_subset(rules.board().points(), whites, [&](Points own) {
      for_each_subset(rules.board().points() ^ own, blacks, [&](Points other) {
        visit(Position{{own, other}, {hand, hand}});
      });
    });
  };
  std::array<int, 2> answers = {};
  const auto check = [&](const Position& position, bool expected) {
    REQUIRE(is_reachable(database.store(), rules, position) == expected);
    ++answers.at(expected ? 1 : 0);
  };
  for_each_position(2, 3, 0,
                    [&](const Position& lost) { check(lost, with_either_colour(search, lost)); });

  std::set<std::string> pending;
  const auto add = [&](const Position& position) {
    if (with_either_colour(search, position)) add_pending(rules, position, pending);
  };
  for_each_position(3, 3, 0, add);
  for_each_position(2, 3, 0, [&](const Position& last) { add({last.stones, {1, 0}}); });
  for_each_position(3, 3, 0, [&](Position position) {
    position.pending_captures = 1;
    check(position, pending.contains(fen(rules, position)));
  });
  CHECK(answers[0] > 100);
  CHECK(answers[1] > 100);
}

}  // namespace
}  // namespace merels

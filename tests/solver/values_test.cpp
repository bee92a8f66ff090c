// Compares the solver's values with the reference solver's, and with those that others have
// published.
#include "db/table/folder.hpp"
#include "solver/simd/kernels.hpp"
#include "system/text.hpp"
#include "tests/solver/databases.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

Rules with_stones(const char* name, int white_stones, int black_stones) {
  Rules rules = parse_rules(name);
  rules.stones = {white_stones, black_stones};
  return rules;
}

int longest_distance(const Folder& folder, const Subspace& subspace, Metric metric) {
  std::size_t most = 0;
  for (const Role mover : {attacker, defender}) {
    most = std::max(most, folder.open({subspace, mover, metric}).header().summary.counts.size());
  }
  return static_cast<int>(most) - 1;
}

void check_every_instruction_set(const Rules& rules) {
  const TempFolder best;
  solve({best.path(), rules, Metric::dtw});
  check_against_reference(best.path());

  for (const Kernels* kernels : available_kernels()) {
    INFO(kernels->name);
    const TempFolder folder;
    // Solving in stages makes the kernels read planes back from their files too.
    for (const int max_total : {6, 7}) {
      solve({folder.path(), rules, Metric::dtc, max_total, 1, {}, kernels->name});
    }
    solve({folder.path(), rules, Metric::dtw, {}, 3, {}, kernels->name});
    CHECK((files_in(folder.path()) == files_in(best.path())));
  }
}

TEST_CASE("every instruction set gives the reference solver's values with flights", "[kernels]") {
  check_every_instruction_set(with_stones("standard", 3, 3));
}

// This game also has captures that do not end the game, and sparse passes.
TEST_CASE("every instruction set gives the reference solver's values with slides",
          "[kernels][.slow-ci]") {
  check_every_instruction_set(with_stones("no-flying", 4, 3));
}

// A centre needs filters that the standard board does not.
TEST_CASE("every instruction set gives the reference solver's values with a centre", "[kernels]") {
  check_every_instruction_set(
      parse_rules("seven-mens --stones 4,3 --double-mill two --flying yes"));
}

void check_family_counts(const std::string& file, const char* options) {
  INFO(options);
  const Rules rules = parse_rules(options);
  const TempFolder path;
  solve({path.path(), rules, rules.has_limit() ? Metric::dtc : Metric::outcome});
  const Folder folder(path.path());
  const auto rows = data_rows("family/" + file);
  REQUIRE(rows.size() > 5);
  for (const auto& row : rows) {
    const Subspace subspace = {std::stoi(row[0]), std::stoi(row[1]), std::stoi(row[2]),
                               std::stoi(row[3])};
    INFO(to_string(subspace));
    const auto total = [&](Role mover) {
      return folder.open({subspace, mover}).header().summary.total().positions;
    };
    CHECK(total(attacker) == std::stoull(row[4]));
    CHECK(total(defender) == std::stoull(row[6]));
    CHECK(position_count(rules.board(), subspace) ==
          total(attacker) + std::stoull(row[5]) + total(defender));
  }
}

TEST_CASE("other boards and rules have the counts of another solver", "[.slow-ci]") {
  check_family_counts("three-mens.csv", "three-mens");
  check_family_counts("six-mens.csv", "six-mens");
  check_family_counts("six-mens-capture-may.csv", "six-mens --capture may");
  check_family_counts("sesotho-4.csv", "sesotho --stones 4");
  check_family_counts("lasker-4-empty-hand.csv", "lasker --stones 4 --flying empty-hand");
  check_family_counts("diagonals-4-ending-10.csv",
                      "--diagonals yes --stones 4 --ending-draw-after 10");
}

TEST_CASE("larger games give the reference solver's values", "[.slow]") {
  solve_and_check(GENERATE(
      Rules{.stones = {4, 4}}, Rules{.stones = {4, 4}, .flying = Flying::no, .draw_after = 20},
      Rules{.stones = {4, 4}, .mill_stones = MillStones::never, .move_while_placing = true}));
}

TEST_CASE("the standard game's small endgames have their known counts") {
  const TempFolder path;
  const Metric detail = GENERATE(Metric::outcome, Metric::dtc);
  solve({path.path(), {}, detail, 9});
  const Folder folder(path.path());
  std::size_t compared = 0;
  for (const auto& row : data_rows("standard-counts.csv")) {
    const Subspace subspace = {std::stoi(row[0]), std::stoi(row[1]), std::stoi(row[2]),
                               std::stoi(row[3])};
    if (!folder.has({subspace})) continue;
    const auto total = [&](Role mover) {
      return std::to_string(
          folder.open({subspace, mover, detail}).header().summary.total().positions);
    };
    CHECK(total(attacker) == row[4]);
    CHECK(total(defender) == row[6]);
    ++compared;
  }
  CHECK(compared == 10);
}

// The values are from Gévay and Danner, arXiv 1408.0032, tables II to IV.
TEST_CASE("small games have their published start values", "[.slow-ci]") {
  const auto value = [](const Rules& rules) {
    const TempFolder folder;
    solve({folder.path(), rules, Metric::dtw});
    return start_value(folder.path());
  };
  CHECK(value(with_stones("standard", 3, 3)) == "W23");
  CHECK(value(with_stones("standard", 5, 3)) == "W9");
  CHECK(value(with_stones("lasker", 3, 4)) == "D");
  CHECK(value(with_stones("morabaraba", 4, 3)) == "W9");
}

// The values are from the same tables. Rows are White's stones and columns Black's, from 3 to 6.
TEST_CASE("unequal hands have their published start values", "[.published]") {
  const std::map<std::string, std::string> tables = {
      {"standard", "W23 D D L12 / D D D D / W9 D D D / W9 D D D"},
      {"lasker", "W23 D D L12 / D D D L24 / W9 D D D / W9 W19 D D"},
      {"morabaraba", "W9 D L12 L12 / W9 D D L20 / W9 D D L22 / W9 W17 W23 D"}};
  for (const auto& [name, table] : tables) {
    int cell = 0;
    for (const std::string_view expected : words(table, " /")) {
      const Rules rules = with_stones(name.c_str(), 3 + cell / 4, 3 + cell % 4);
      const TempFolder folder;
      solve({folder.path(), rules, expected == "D" ? Metric::outcome : Metric::dtw});
      INFO(describe(rules));
      CHECK(start_value(folder.path()) == expected);
      ++cell;
    }
  }
}

// The values are from Loewer 2016, table 7.
TEST_CASE("distances over 255 plies are kept", "[.slow][.slow-ci]") {
  const TempFolder path;
  solve({path.path(), {.stones = {6, 6}, .mill_stones = MillStones::never}, Metric::dtw, 11});
  const Folder folder(path.path());
  CHECK(longest_distance(folder, {3, 3, 0, 0}, Metric::dtw) == 26);
  CHECK(longest_distance(folder, {5, 5, 0, 0}, Metric::dtw) == 57);
  CHECK(longest_distance(folder, {6, 4, 0, 0}, Metric::dtw) == 301);
  CHECK(longest_distance(folder, {5, 6, 0, 0}, Metric::dtw) == 312);
}

}  // namespace
}  // namespace merels

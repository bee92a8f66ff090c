// Tests libmerels_solve, and the default database, through the public headers alone.
#include <cstdlib>
#include <merels_solve.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// Gives the process an empty data folder, and no $MERELS_DB.
struct OwnDataFolder {
  OwnDataFolder() {
    ::setenv("XDG_DATA_HOME", temp.path().c_str(), 1);
    ::unsetenv("MERELS_DB");
  }

  TempFolder temp;
};

TEST_CASE_METHOD(OwnDataFolder, "the library solves into the default folder, as the program does") {
  const Rules rules("standard --stones 3");
  CHECK(default_path(rules) == temp / "merels/standard_stones-3");
  CHECK_THROWS_WITH(Database::by_default(rules), "there are no tables in " + default_path(rules));

  Solving options = {};
  options.distance = MERELS_DISTANCE_END;
  std::vector<double> shares;
  const Database made = solve(rules, {}, options, [&](double share) { shares.push_back(share); });
  CHECK(made.probe(rules.start()) == Value{Outcome::win, 1, 23});
  CHECK((tables_in(default_path(rules)) == tables_in(three_stones())));
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK(std::count(shares.begin(), shares.end(), 1) == 1);
  CHECK(Database::by_default(rules).detail() == Detail::dtw);

  merels_database* other = nullptr;
  const Rules lasker("lasker");
  CHECK(merels_open_for(&lasker, three_stones().c_str(), nullptr, &other) == MERELS_BAD_INPUT);
}

TEST_CASE("a solve holds its folder until it is freed, and a failure has a status and a message") {
  const TempFolder temp;
  const auto begin = [&] {
    merels_solver* solver = nullptr;
    REQUIRE(merels_begin_solve(nullptr, temp.path().c_str(), nullptr, &solver) == MERELS_OK);
    return std::unique_ptr<merels_solver, void (*)(merels_solver*)>(solver, merels_free_solver);
  };
  auto first = begin();
  merels_solve_progress progress = {};
  while (progress.share == 0) {
    REQUIRE(merels_wait_for_solve(first.get(), 1, &progress) == MERELS_OK);
  }

  const auto second = begin();
  for (int call = 0; call < 2; ++call) {
    CHECK(merels_wait_for_solve(second.get(), UINT32_MAX, &progress) == MERELS_READ_FAILED);
    CHECK(merels_error_message() == "another solver is at work in " + temp.path().string());
  }
  first.reset();
  Solving endgames = {};
  endgames.max_total = 6;
  const Database database = solve({}, temp.path(), endgames);
  CHECK(database.rules().name() == "standard");
  CHECK_THROWS_AS(database.probe(database.rules().start()), Error);
}

TEST_CASE("a solve refuses bad arguments at once") {
  const TempFolder temp;
  const std::string path = temp / "new";
  merels_solver* solver = nullptr;
  const auto check_refused = [&](const merels_rules& rules, const Solving& options,
                                 const std::string& reason) {
    CHECK(merels_begin_solve(&rules, path.c_str(), &options, &solver) == MERELS_BAD_INPUT);
    CHECK_THAT(merels_error_message(), ContainsSubstring(reason));
  };
  check_refused({}, {}, "stones");
  check_refused(Rules(), {0, 3, 0, 0, 0, {}}, "distance");
  check_refused(Rules(), {0, 0, -2, 0, 0, {}}, "threads");
  check_refused(Rules(), {0, 0, 0, -1, 0, {}}, "at least 6");
  check_refused(Rules(), {0, 0, 0, 0, 0, {1}}, "reserved");
  CHECK(merels_begin_solve(nullptr, path.c_str(), nullptr, nullptr) == MERELS_BAD_INPUT);
  merels_solve_progress progress = {};
  CHECK(merels_wait_for_solve(nullptr, 0, &progress) == MERELS_BAD_INPUT);
  CHECK(solver == nullptr);
  CHECK_FALSE(std::filesystem::exists(path));
  merels_free_solver(nullptr);
}

}  // namespace
}  // namespace merels

// Tests the number of threads, and commands under the limits that clusters and shells set.
#include "system/machine/limits.hpp"

#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

int planned_threads(const std::string& setting, std::vector<std::string> arguments = {}) {
  arguments.insert(arguments.begin(), {"plan", "--stones", "3", "--json"});
  const Result result = merels(arguments, {.shell = "unset OMP_NUM_THREADS; " + setting});
  return nlohmann::json::parse(result.out)["threads"];
}

TEST_CASE("threads follow --threads, then OMP_NUM_THREADS, then the cores") {
  CHECK(planned_threads(":") == usable_cores());
  CHECK(planned_threads("export OMP_NUM_THREADS=5,2") == 5);
  CHECK(planned_threads("export OMP_NUM_THREADS=5 OMP_THREAD_LIMIT=3") == 3);
  CHECK(planned_threads("export OMP_NUM_THREADS=5", {"--threads", "7"}) == 7);
}

#ifdef __linux__
TEST_CASE("threads that are bound to places still use every core") {
  CHECK(planned_threads("export OMP_PLACES=cores") == usable_cores());
  CHECK(planned_threads("export OMP_PROC_BIND=true") == usable_cores());
  CHECK(planned_threads("export OMP_PLACES='threads(1)'") == 1);
  CHECK(planned_threads("export OMP_PLACES=threads OMP_PROC_BIND=master") == 1);
}

// A sanitizer reserves terabytes of address space, so the program cannot start under a limit.
bool starts_under_a_limit() {
  return merels({"--version"}, {.shell = "ulimit -v 300000"}).status == 0;
}

TEST_CASE("many threads under a limit give the same results") {
  const std::string limit = GENERATE("ulimit -v 300000", "ulimit -d 200000", "ulimit -v 2000000");
  if (!starts_under_a_limit()) return;
  INFO(limit);
  const Launch launch = {.shell = limit + "; export OMP_NUM_THREADS=64"};
  const TempFolder folder;
  const std::string db = folder / "db";
  const std::vector<std::string> game = {"--db", db, "--rules", "no-flying", "--stones", "3,4"};
  const auto run = [&](std::vector<std::string> arguments, const Launch& how) {
    arguments.insert(arguments.end(), game.begin(), game.end());
    const Result result = merels(arguments, how);
    INFO(result.err);
    CHECK(result.status == 0);
  };
  run({"solve", "--max-total", "6"}, launch);
  const auto expected = tables_in(small_game());
  CHECK(!tables_in(db).empty());
  for (const auto& [name, bytes] : tables_in(db)) CHECK((bytes == expected.at(name)));
  if (limit == "ulimit -v 300000") run({"verify"}, launch);  // once, since it is slow
  run({"pack", "--to", folder / "packed.mrlz"}, launch);
  const std::vector<std::string> sample = {"sample", "--db", db, "--count", "100"};
  const Result sampled = merels(sample, launch);
  CHECK(sampled.status == 0);
  CHECK(sampled.out == merels(sample).out);
}

TEST_CASE("wherever memory runs out, a command says so") {
  const std::string command = GENERATE("season", "puzzles", "analyse");
  const std::string limit = GENERATE("ulimit -v ", "ulimit -d ");
  if (!starts_under_a_limit()) return;
  const std::vector<std::string> arguments = {command, "-", "--db", small_game()};
  int status = 1;
  for (int kilobytes = 1000; status != 0 && kilobytes < 300'000; kilobytes += 700) {
    const Launch launch = {"1. g7 d1 2. g4 d3 3. a1 g1 *", limit + std::to_string(kilobytes)};
    if (merels({"--version"}, launch).status != 0) continue;  // The system cannot even load it.
    const Result result = merels(arguments, launch);
    CAPTURE(command, launch.shell, result.err);
    status = result.status;
    REQUIRE((status == 0 || (status == 1 && result.err.find("memory") != std::string::npos)));
  }
  CHECK(status == 0);
}

TEST_CASE("a solve fits in a small stack") {
  if (!starts_under_a_limit()) return;  // A sanitizer's frames are larger.
  const TempFolder folder;
  const Result result = merels(
      {"solve", "--db", folder / "db", "--max-total", "7", "--distance", "end", "--threads", "2"},
      {.shell = "export OMP_STACKSIZE=256K"});
  INFO(result.err);
  CHECK(result.status == 0);
}

TEST_CASE("work that cannot fit under a limit is refused before it begins") {
  if (!starts_under_a_limit()) return;
  const TempFolder folder;
  check_failed(merels({"solve", "--db", folder.path()}, {.shell = "ulimit -v 300000"}), 1,
               "this solve needs");
  CHECK(tables_in(folder.path()).empty());
  check_failed(merels({"pack", "--db", three_stones(), "--to", folder / "packed.mrlz"},
                      {.shell = "ulimit -d 8000"}),
               1, "packing needs");
}
#endif

}  // namespace
}  // namespace merels

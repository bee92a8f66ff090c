// Tests the usage of the program, `solve`, `info`, and interrupted or damaged databases.
#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

#include "db/table/folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// Catch2 would print megabytes for two maps that differ.
bool same_tables(const fs::path& one, const fs::path& other) {
  const auto tables = tables_in(one);
  return !tables.empty() && tables == tables_in(other);
}

void wait_for_a_table(const fs::path& folder) {
  for (int tries = 0; Folder(folder).tables().empty(); ++tries) {
    if (tries == 60'000) FAIL("no table appeared");
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

TEST_CASE("the program describes itself") {
  CHECK_THAT(merels({"--version"}).out, StartsWith("merels "));
  CHECK_THAT(merels({"--help"}).out, ContainsSubstring("Examples:"));
  for (const std::string command : {"solve", "probe", "stats", "info", "sample", "plan"}) {
    const Result help = merels({command, "--help"});
    CHECK(help.status == 0);
    CHECK_THAT(help.out, ContainsSubstring("\n  merels " + command));
  }
}

TEST_CASE("bad usage has status 2") {
  check_failed(merels({}), 2, "merels COMMAND [OPTIONS]");
  check_failed(merels({"slove"}), 2, "slove");
  check_failed(merels({"solve", "--fast"}), 2, "--fast");
  check_failed(merels({"solve", "--rules", "chess"}), 2, "unknown rules 'chess'");
  check_failed(merels({"solve", "--stones", "13"}), 2, "3 to 12");
  check_failed(merels({"solve", "--stones", "4,"}), 2, "WHITE,BLACK");
  check_failed(merels({"solve", "--flying", "maybe"}), 2, "yes, no or empty-hand");
  check_failed(merels({"solve", "--distance", "far"}), 2, "--distance");
  check_failed(merels({"solve", "--threads", "0"}), 2, "--threads");
  check_failed(merels({"solve", "--threads", "0x2"}), 2, "--threads");
  check_failed(merels({"solve", "--db", ""}), 2, "--db needs a name");
  check_failed(merels({"stats", "--raw"}), 2, "--raw requires --csv");
  check_failed(merels({"solve", "--memory", "4Q"}), 2, "--memory");
  check_failed(merels({"stats", "--csv", "--json"}), 2, "excludes");
  check_failed(merels({"probe"}), 2, "give a position");
  check_failed(merels({"probe", "start", "--white", "a7"}), 2, "excludes");
  check_failed(merels({"solve", "--stones", "3"}, {.shell = "export MERELS_SIMD=mmx"}), 2, "mmx");
}

Result run_as(const std::string& name, const std::vector<std::string>& arguments = {}) {
  return merels(arguments, {.input = "gbgp\n",
                            .shell = "export MERELS_DB='" + three_stones() + "'; ln -s \"$1\" " +
                                     name + "; shift; exec ./" + name + " \"$@\""});
}

TEST_CASE("the program is the engine under whatever name a client starts it") {
  for (const std::string name : {"merels-engine", "MERELS-ENGINE.EXE", "merels_engine",
                                 "muhle_intelligence", "nine_morris_3d_engine_muhle_intelligence",
                                 "nine_morris_3d_engine_muhle_intelligence.exe"}) {
    CAPTURE(name);
    CHECK_THAT(run_as(name).out, ContainsSubstring("gbgpok"));
    CHECK_THAT(run_as(name, {"info"}).out, ContainsSubstring("standard --stones 3"));
  }
  CHECK_THAT(run_as("my-engine", {"--db", three_stones()}).out, ContainsSubstring("gbgpok"));
  CHECK_THAT(run_as("morris", {"--help"}).out, ContainsSubstring("merels COMMAND [OPTIONS]"));
  check_failed(run_as("Merels-2.exe"), 2, "merels COMMAND [OPTIONS]");
}

TEST_CASE("output that cannot be written has status 1") {
  check_failed(merels({"info"}, {.shell = "exec 1<in"}), 1, "cannot write to standard output");
}

TEST_CASE("the three-stone game is a win in 23") {
  const TempFolder parent;
  const std::string folder = parent / "with a space";
  const Result result = merels({"solve", "--db", folder, "--stones", "3", "--distance", "end"});
  CHECK(result.status == 0);
  CHECK(result.out == "Value of the start position: win in 23 plies\n");
  CHECK_THAT(result.err, ContainsSubstring(folder));
  CHECK(result.err.find_first_of("\r\033") == std::string::npos);
  CHECK(std::count(result.err.begin(), result.err.end(), '\n') <= 23);
  CHECK_THAT(merels({"probe", "start", "--db", folder}).out, ContainsSubstring("win in 23 plies"));
}

TEST_CASE("a database is found through --db, $MERELS_DB or the data folder") {
  const TempFolder data;
  const Launch launch = {.shell = "export XDG_DATA_HOME='" + data.path().string() + "'"};
  REQUIRE(merels({"solve", "--stones", "3", "--flying", "no"}, launch).status == 0);
  CHECK(fs::exists(data / "merels/no-flying_stones-3/3-3-0-0.wins.mrl"));
  CHECK(merels({"probe", "start", "--rules", "no-flying", "--stones", "3"}, launch).status == 0);
  CHECK(merels({"probe", "start"}, launch).status == 3);

  const Launch chosen = {.shell = launch.shell + " MERELS_DB='" + three_stones() + "'"};
  CHECK_THAT(merels({"probe", "start"}, chosen).out, ContainsSubstring("standard --stones 3"));
  CHECK(merels({"probe", "start", "--db", "elsewhere"}, chosen).status == 3);
  const std::string listing = merels({"info"}, chosen).out;
  CHECK_THAT(listing, ContainsSubstring("standard --stones 3\nDistances: end"));
  CHECK_THAT(listing, ContainsSubstring("no-flying --stones 3\nDistances: capture"));
  CHECK_THAT(listing, EndsWith("State:     complete\n"));
}

TEST_CASE("a database in the data folder is found by its rules, whatever its name") {
  const TempFolder data;
  const Launch launch = {.shell = "export XDG_DATA_HOME='" + data.path().string() + "'"};
  REQUIRE(merels({"solve", "--stones", "3", "--flying", "no"}, launch).status == 0);
  fs::rename(data / "merels/no-flying_stones-3", data / "merels/standard_stones-3");
  CHECK(merels({"probe", "start", "--rules", "no-flying --stones 3"}, launch).status == 0);
  CHECK(merels({"probe", "start", "--stones", "3"}, launch).status == 3);

  REQUIRE(merels({"solve", "--stones", "3", "--flying", "no"}, launch).status == 0);
  CHECK_FALSE(fs::exists(data / "merels/no-flying_stones-3"));
  REQUIRE(merels({"solve", "--stones", "3"}, launch).status == 0);
  CHECK(fs::exists(data / "merels/standard_stones-3_2/3-3-0-0.wins.mrl"));
  CHECK(merels({"probe", "start", "--stones", "3"}, launch).status == 0);
}

TEST_CASE("a copy in the data folder does not hide the damage of the usual database") {
  const TempFolder data;
  const Launch launch = {.shell = "export XDG_DATA_HOME='" + data.path().string() + "'"};
  REQUIRE(merels({"solve", "--stones", "3"}, launch).status == 0);
  const fs::path usual = data / "merels/standard_stones-3";
  fs::copy(usual, data / "merels/backup");
  for (const fs::directory_entry& file : fs::directory_iterator(usual)) fs::resize_file(file, 10);
  check_failed(merels({"probe", "start", "--stones", "3"}, launch), 1, usual.string());
}

TEST_CASE("an empty folder has no tables") {
  const TempFolder folder;
  check_failed(merels({"probe", "start", "--db", folder.path()}), 3, "no tables");
  check_failed(merels({"stats", "--db", folder.path()}), 3, "merels solve --db");
  CHECK_THAT(merels({"info", "--db", folder.path()}).out, ContainsSubstring("no tables"));
}

TEST_CASE("other rules than the folder's are refused") {
  for (const std::string command : {"solve", "stats", "info"}) {
    check_failed(merels({command, "--db", three_stones(), "--stones", "3", "--flying", "no"}), 2,
                 "has the rules 'standard --stones 3', not 'no-flying --stones 3'");
  }
}

TEST_CASE("one thread and two give the same bytes") {
  const TempFolder folder;
  REQUIRE(merels(solve_small(folder.path(), {"--threads", "1"})).status == 0);
  CHECK(same_tables(folder.path(), small_game()));
}

TEST_CASE("a database can grow from endgames to all distances, by its own rules") {
  const TempFolder folder;
  CHECK_THAT(merels({"solve", "--db", folder.path(), "--stones", "3,4", "--flying", "no",
                     "--max-total", "6", "--distance", "none"})
                 .out,
             EndsWith("unknown\n"));
  CHECK_THAT(merels({"info", "--db", folder.path()}).out, ContainsSubstring("incomplete"));
  for (const std::string distance : {"none", "capture", "end"}) {
    CHECK(merels({"solve", "--db", folder.path(), "--distance", distance}).status == 0);
  }
  CHECK(same_tables(folder.path(), small_game()));
}

TEST_CASE("a solve that could not write is carried on") {
  const TempFolder folder;
  check_failed(merels(solve_small(folder.path()), {.shell = "ulimit -f 100"}), 1, "cannot write");
  CHECK(merels(solve_small(folder.path())).status == 0);
  CHECK(same_tables(folder.path(), small_game()));
}

#ifdef __linux__
// Runs a script that has a disk of its own at "disk". In it, "$@" is the program and its arguments.
Launch on_small_disk(const std::string& size, const std::string& script) {
  return {.shell =
              "mkdir disk; exec unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=" +
              size + " none disk && " + script + "' sh \"$@\""};
}

TEST_CASE("a solve that fits on the disk is done, whatever its estimate", "[.slow-ci]") {
  const Result result =
      merels({"solve", "--db", "disk", "--stones", "5"}, on_small_disk("4m", R"("$@")"));
  CHECK(result.status == 0);
  CHECK_THAT(result.err, ContainsSubstring("If the disk fills"));
}

TEST_CASE("a solve that fills the disk says so, and is carried on", "[.slow-ci]") {
  const TempFolder folder;
  const std::string script = R"(! "$@" && mount -o remount,size=99m disk && "$@" && cp disk/* )";
  const Result result =
      merels(solve_small("disk"), on_small_disk("200k", script + folder.path().string()));
  CHECK(result.status == 0);
  CHECK_THAT(result.err,
             ContainsSubstring("No space left on device; the finished tables are kept"));
  CHECK(same_tables(folder.path(), small_game()));
}
#endif

TEST_CASE("a second solver is refused, and one that was killed is carried on") {
  const TempFolder folder;
  const std::vector<std::string> command = solve_small(folder.path());
  Process first(command);
  wait_for_a_table(folder.path());
  first.signal(SIGSTOP);
  check_failed(merels(command), 1, folder.path());
  first.signal(SIGKILL);
  REQUIRE(first.wait().status == 128 + SIGKILL);
  CHECK(Folder(folder.path()).tables() != Folder(small_game()).tables());

  CHECK(merels(command).status == 0);
  CHECK(same_tables(folder.path(), small_game()));
  CHECK_THAT(merels(command).err, ContainsSubstring("there already"));
}

TEST_CASE("too little memory is refused before the work starts") {
  const TempFolder folder;
  check_failed(merels({"solve", "--db", folder.path(), "--memory", "2.5MiB"}), 1, "2.6 MB");
  CHECK(tables_in(folder.path()).empty());
}

TEST_CASE("a file that is not right is named") {
  const TempFolder folder;
  fs::copy(three_stones(), folder.path());
  const std::string table = "0-1-3-2.wins.mrl";
  const std::string bytes = read_file(folder / table);
  const auto changed = [&](std::size_t at) {
    return std::string(bytes).replace(at, 1, 1, static_cast<char>(bytes[at] + 1));
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {bytes.substr(0, bytes.size() - 1), " is truncated"},
      {"", " is truncated"},
      {changed(bytes.size() - 1), " is damaged"},
      {changed(8), " has format version"},
      {"PK and other bytes", " is not a Merels table"},
      {read_file(folder / "3-3-0-0.wins.mrl"), " holds another table"}};
  for (const auto& [contents, reason] : cases) {
    write_file(folder / table, contents);
    check_failed(merels({"probe", "--moves", "a7", "--db", folder.path()}), 1, table + reason);
  }
  check_failed(merels({"stats", "--csv", "--db", folder.path()}), 1, table);
  const Result info = merels({"info", "--db", folder.path()});
  CHECK(info.status == 1);
  CHECK_THAT(info.out, ContainsSubstring("unusable"));
}

TEST_CASE("solve tells a game of few stones from the smaller morris of that name") {
  const TempFolder temp;
  CHECK_THAT(merels({"solve", "--stones", "3", "--db", temp / "nine"}).err,
             ContainsSubstring(
                 "For three men's morris, which has another board, use --rules three-mens."));
  CHECK_THAT(merels({"solve", "--rules", "three-mens", "--db", temp / "three"}).err,
             !ContainsSubstring("another board"));
}

TEST_CASE("reachable positions need a solve of the whole game") {
  const TempFolder temp;
  const Result result = merels({"solve", "--reachable", "--max-total", "6", "--db", temp / "db"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("the whole game"));
}

}  // namespace
}  // namespace merels

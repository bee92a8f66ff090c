// Tests every command on a compact file. tests/db/pack/ compares its values.
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

TEST_CASE("the commands read a compact file as they read its folder") {
  const TempFolder temp;
  const std::string folder = temp / "my tables";
  const std::string file = temp / "my tables.mrlz";
  REQUIRE(merels({"solve", "--db", folder, "--stones", "3", "--flying", "no"}).status == 0);
  REQUIRE(merels({"pack", "--db", folder, "--to", file, "--with-distance"}).status == 0);

  const auto same = [&](const std::string& command, const std::string& option,
                        const std::string& input = "") {
    const Result expected = merels({command, option, "--db", folder}, {input});
    CHECK(expected.status == 0);
    CHECK(merels({command, option, "--db", file}, {input}).out == expected.out);
  };
  same("probe", "w:wa1,d1,g4:bb2,d2,f6:9");
  same("probe", "--batch=-", "moves\na1 b2 d1\n");
  same("stats", "--json");
  same("analyse", "-", "1. a1 b2 2. d1 d2 3. g1xb2 1-0");
  same("season", "-", "1. a1 b2 2. d1 d2 3. g1xb2 1-0");
  CHECK_THAT(merels({"info", "--db", file}).out, EndsWith("complete\n"));
  CHECK_THAT(merels({"verify", "--db", file}).out, ContainsSubstring("passed"));
  check_failed(merels({"solve", "--db", file}), 2, "can only be read");
  check_failed(merels({"pack", "--db", file}), 2, "--to is required");

  std::string bytes = read_file(file);
  bytes[bytes.size() / 2] ^= 1;
  write_file(file, bytes);
  const Result result = merels({"verify", "--db", file});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, ContainsSubstring(file));
}

TEST_CASE("pack keeps the distances that there are, unless it is told otherwise") {
  const TempFolder temp;
  const std::string folder = temp / "db";
  const std::string file = temp / "db.mrlz";
  const auto solve = [&](const std::string& option, const std::string& value) {
    REQUIRE(merels({"solve", "--db", folder, "--stones", "3,4", "--flying", "no", option, value})
                .status == 0);
  };
  const auto pack = [&](std::vector<std::string> options) {
    options.insert(options.begin(), {"pack", "--db", folder, "--to", file});
    return merels(options);
  };
  const auto stats = [](const std::string& path) {
    return merels({"stats", "--json", "--db", path}).out;
  };
  solve("--distance", "none");
  const std::string outcomes = stats(folder);
  CHECK_THAT(pack({}).err, ContainsSubstring("not enough for perfect play"));
  check_failed(pack({"--with-distance"}), 3, "the dtc table");

  solve("--max-total", "6");
  CHECK_THAT(pack({}).err, ContainsSubstring("not enough for perfect play"));
  CHECK(stats(file) == stats(folder));
  CHECK_THAT(merels({"info", "--db", file}).out, EndsWith("some distances are missing\n"));

  solve("--distance", "capture");
  CHECK_THAT(pack({}).err, !ContainsSubstring("Note"));
  CHECK(stats(file) == stats(folder));
  CHECK(pack({"--without-distance", "--force"}).status == 0);
  CHECK(stats(file) == outcomes);
  check_failed(pack({"--with-distance", "--without-distance"}), 2, "excludes");
}

TEST_CASE("closed standard streams spoil no file, and lost output is still a failure") {
  const TempFolder temp;
  const auto solve_and_pack = [&](const std::string& name, const std::string& shell, int status) {
    const std::string folder = temp / name;
    const std::string file = folder + ".mrlz";
    CHECK(merels({"solve", "--db", folder, "--max-total", "6"}, {.shell = shell}).status == status);
    CHECK(merels({"pack", "--db", folder, "--to", file}, {.shell = shell}).status == status);
    return std::pair(tables_in(folder), read_file(file));
  };
  const auto expected = solve_and_pack("open", "", 0);
  CHECK((solve_and_pack("no errors", "exec 2>&-", 0) == expected));
  CHECK((solve_and_pack("nothing", "exec <&- >&- 2>&-", 1) == expected));
}

TEST_CASE("a pack that fails leaves no file") {
  const TempFolder temp;
  const std::vector<std::string> command = {"pack", "--db",        three_stones(),
                                            "--to", temp / "file", "--with-distance"};
  check_failed(merels(command, {.shell = "ulimit -f 8"}), 1, "cannot write");
  CHECK(std::filesystem::is_empty(temp.path()));
}

}  // namespace
}  // namespace merels

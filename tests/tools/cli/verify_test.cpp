// What `verify` prints, and its exit status. tests/db/verify/ has the checks themselves.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

TEST_CASE("verify reports on a database, and its status tells damage from a hole") {
  const TempFolder temp;
  const std::string db = temp / "db";
  REQUIRE(merels({"solve", "--db", db, "--rules", "no-flying", "--max-total", "6"}).status == 0);
  const std::string table = temp / "db/3-3-0-0.losses.mrl";

  SECTION("whole up to its total") {
    const Result result = merels({"verify", "--db", db, "--full", "--json"});
    CHECK(result.status == 0);
    const auto report = nlohmann::json::parse(result.out);
    CHECK(report["rules"] == "no-flying");
    CHECK(report["complete"] == false);
    CHECK(report["proved"] == "all");
    CHECK(report["start"]["value"] == "unknown");
    CHECK(report["digest"].get<std::string>().size() == 32);
  }
  SECTION("damaged") {
    write_file(table, read_file(table) + "more");
    const Result result = merels({"verify", "--db", db});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, ContainsSubstring(table));
    CHECK_THAT(result.out, ContainsSubstring("FAILED"));
  }
  SECTION("with a hole") {
    std::filesystem::remove(table);
    const Result result = merels({"verify", "--db", db});
    CHECK(result.status == 3);
    CHECK_THAT(result.err, ContainsSubstring("3-3-0-0.losses.mrl is missing"));
    CHECK_THAT(result.err, ContainsSubstring("--max-total 6"));
  }
}

}  // namespace
}  // namespace merels

// How the commands show why a move loses. tests/study/explain/ checks that it is true.
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

// White's second move allows two threats. In the variation, Black then gives the win away.
constexpr const char* spoilt_game =
    "[White \"<script>Ada\"]\n[Black \"Bo\"]\n\n1. a7 d6 2. g1 {a <b>slip} f4 (2... a1) 3. a1 f6";

Result analysed(std::vector<std::string> options, const std::string& record = spoilt_game) {
  options.insert(options.begin(), {"analyse", "-", "--db", three_stones()});
  return merels(options, {record});
}

int occurrences(const std::string& text, const std::string& part) {
  int found = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

std::vector<json> mistakes_among(const json& plies) {
  std::vector<json> mistakes;
  for (const json& ply : plies) {
    CHECK(ply.contains("refutation") == (ply["before"] != ply["after"]));
    if (ply.contains("refutation")) mistakes.push_back(ply);
  }
  return mistakes;
}

TEST_CASE("a review and probe --why give the same explanation, also in a variation") {
  const json review = json::parse(analysed({"--json"}).out);
  for (const json& plies : {review["plies"], review["variations"][0]["plies"]}) {
    const std::vector<json> mistakes = mistakes_among(plies);
    REQUIRE(!mistakes.empty());
    for (const json& mistake : mistakes) {
      const json why = json::parse(merels({"probe", mistake["position"], "--why", mistake["move"],
                                           "--db", three_stones(), "--json"})
                                       .out)["why"];
      CHECK(!why["refutation"].empty());
      for (const char* field : {"move", "refutation", "reason", "motif", "win"}) {
        CHECK(why[field] == mistake[field]);
      }
    }
  }
}

TEST_CASE("a review refers to a line that it has just shown") {
  CHECK_THAT(analysed({}).out, ContainsSubstring("missed is the line against 2. g1."));
  CHECK_THAT(analysed({"--html"}).out, ContainsSubstring("missed is the line against"));
  CHECK_THAT(analysed({"--html", "--player", "Bo"}).out,
             !ContainsSubstring("missed is the line against") && ContainsSubstring("missed:"));
}

TEST_CASE("probe --why explains a sound move too, and refuses an illegal one") {
  const auto why = [](const char* move) {
    return merels({"probe", "--moves", "a7 d6 d7 f4", "--why", move, "--db", three_stones()});
  };
  CHECK_THAT(why("g7xd6").out, EndsWith("3. g7xd6 wins.\n  White closes a mill on g7 at once, and "
                                        "wins the game.\n    3. g7xd6\n"));
  check_failed(why("g7"), 2, "must name what it takes");
  check_failed(why("d6"), 2, "occupied");
}

TEST_CASE("the page has a diagram at each mistake, and a record's text stays text") {
  const std::string page = analysed({"--html"}).out;
  CHECK(occurrences(page, "<figure><div><svg") ==
        occurrences(analysed({"--json"}).out, "\"refutation\""));
  CHECK_THAT(page, ContainsSubstring("&#60;script&#62;Ada") &&
                       ContainsSubstring("a &#60;b&#62;slip") && !ContainsSubstring("<script") &&
                       ContainsSubstring("A variation at move 2...") && EndsWith("</html>\n"));
  CHECK(occurrences(analysed({"--html", "--player", "Bo"}).out, "<svg") <
        occurrences(page, "<svg"));
}

TEST_CASE("annotating again does not repeat an explanation") {
  const std::string once = analysed({"--annotate"}).out;
  CHECK_THAT(once, ContainsSubstring("The win that was missed:"));
  CHECK(analysed({"--annotate"}, once).out == once);
  const std::string tree = merels({"openings", "--for", "black", "--moves", "a7 d6", "--depth", "1",
                                   "--db", three_stones()})
                               .out;
  // Only the one reply that draws has no reason in the tree already.
  CHECK(occurrences(tree, "?") > 10);
  CHECK(occurrences(analysed({"--annotate"}, tree).out, "The win that was missed") == 1);
}

TEST_CASE("a mistake whose capture is still to come is explained from that capture") {
  const json review = json::parse(
      merels({"analyse", "-", "--json", "--db", five_stones()}, {"a7 f4 d7 b6 f2 c4 d2 a4 g7"})
          .out);
  const json last = review["plies"].back();
  REQUIRE(last.contains("refutation"));
  CHECK_THAT(last["refutation"][0].get<std::string>(), StartsWith("x"));
}

}  // namespace
}  // namespace merels

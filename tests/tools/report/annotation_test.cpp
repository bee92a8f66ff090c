// Tests `merels analyse --annotate`, and the review of variations, on the three-stone game.
#include <nlohmann/json.hpp>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

Result analyse_three(const std::string& input, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"analyse", "-", "--db", three_stones()});
  return merels(options, {input});
}

nlohmann::json review_of(const std::string& input, std::vector<std::string> options = {}) {
  options.emplace_back("--json");
  return nlohmann::json::parse(analyse_three(input, options).out);
}

TEST_CASE("an annotated record names its rules, reads back, and is the same when annotated again") {
  const std::string record = GENERATE(
      "1. g7 b4 2. g4! {mine} d3 3. a1 (3. g1xb4) (3. b4) g1 0-1", "Club night\n\ng7 b4 g4 d3",
      "[Variant \"Morabaraba\"]\n1. g7 b4 *", "MayFly = false\n1. g7 b4", "0, 10, 14, 16",
      "g7 b4!?", "b4 is weak, try d3 e3 c3\n```\n1. g7⁉ b4 $2\n```",
      "[MerelsRules \"lasker\"]\n1. g7 {win in 5 plies} b4 *");
  CAPTURE(record);
  const std::string once = analyse_three(record, {"--annotate", "--stones", "3"}).out;
  CHECK_THAT(once,
             StartsWith("[MerelsRules \"standard --stones 3\"]\n") && !ContainsSubstring("} {win"));
  CHECK(review_of(once)["plies"] == review_of(record, {"--stones", "3"})["plies"]);
  CHECK(analyse_three(once, {"--annotate"}).out == once);
  CHECK(merels({"analyse", "-", "--db", five_stones()}, {once}).status == 2);
}

TEST_CASE("annotating keeps the writer's own comments") {
  const std::string record =
      "[MerelsRules \"standard --stones 3\"] 1. g7 {win in 3 plies, I thought} b4 {draw?} *";
  CHECK_THAT(analyse_three(record, {"--annotate"}).out,
             ContainsSubstring("{win in 3 plies, I thought}") && ContainsSubstring("{draw?}"));
}

TEST_CASE("a refused record is not given rules") {
  CHECK(analyse_three("[Variant \"Custom\"] 1. g7 *", {"--annotate"}).out ==
        "[Variant \"Custom\"] 1. g7 *\n");
}

TEST_CASE("a mistake in a variation is reported, and is not one of the game's") {
  const std::string record = "1. a7 (1. g7 b4 (1... g4 2. d7 a7 3. a1) 2. g4) *";
  const nlohmann::json alone = review_of("1. g7 g4 2. d7 a7 3. a1 *");
  REQUIRE(alone["decisive_ply"] == 5);
  const nlohmann::json review = review_of(record);
  CHECK(review["decisive_ply"].is_null());
  CHECK(review["plies"].size() == 1);
  const nlohmann::json& inner = review["variations"].at(1);
  CHECK(inner["ply"] == 2);
  CHECK(inner["depth"] == 2);
  CHECK(inner["plies"].at(3) == alone["plies"].at(4));
  CHECK_THAT(analyse_three(record).out,
             ContainsSubstring("In the variation from 1... g4: 3. a1 gives away the win") &&
                 !ContainsSubstring("No move gave anything away"));
  CHECK_THAT(analyse_three(record, {"--annotate"}).out,
             ContainsSubstring("3. a1 {loss") && ContainsSubstring("gives away the win"));
}

TEST_CASE("a variation that cannot be played is reported") {
  const auto [record, reason] = GENERATE(table<std::string, std::string>(
      {{"1. g7 (1. a7 a7) *", "illegal move 'a7' at ply 2: a7 is occupied"},
       {"1. g7 (2. a7) *", "its number is not that of the move"},
       {"1. g7 (1... a7) *", "its number is not that of the move"},
       {"1. g7 (1. a7 2. d7) *", "its number does not fit"}}));
  const Result result = analyse_three(record);
  CHECK_THAT(result.out, ContainsSubstring(reason) && !ContainsSubstring("No move gave"));
  CHECK_THAT(result.err, ContainsSubstring(reason));
  CHECK_THAT(analyse_three(record, {"--annotate"}).out, ContainsSubstring(reason));
  CHECK_THAT(review_of(record)["variations"].at(0)["error"]["reason"], ContainsSubstring(reason));
}

TEST_CASE("the FENs of a review have the move numbers that the record tells") {
  const std::string set_up = "[FEN \"O**@*O**/@*@*****/******O* w m s 3 0 3 0";
  const auto [record, number] = GENERATE_COPY(
      table<std::string, std::string>({{"g7 b4 a1 d3 d6 f4 a1-a4 b4-b2 a4-a1 b2-b4", " 6"},
                                       {set_up + "\"] 17. a4-a7 d6-b6 18. a7-a4", " 18"},
                                       {set_up + " 0 0 0 0 0 0 0 0 30\"] 1. a4-a7 d6-b6", " 31"},
                                       {set_up + "\"] a4-a7 d6-b6", " 5"}}));
  CHECK_THAT(review_of(record)["position"], EndsWith(number));
}

}  // namespace
}  // namespace merels

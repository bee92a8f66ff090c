// Tests what `probe` says of each move besides its value: mirror images and losing replies.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

nlohmann::json probed_moves(const std::string& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"probe", "--json", "--db", folder});
  return nlohmann::json::parse(merels(arguments).out)["moves"];
}

TEST_CASE("the start has four different moves") {
  std::map<std::string, int> images;
  for (const auto& move : probed_moves(five_stones(), {"start"})) {
    CHECK_FALSE(move.contains("pressure"));
    ++images[move[move["same_as"].is_null() ? "move" : "same_as"].get<std::string>()];
  }
  CHECK(images == std::map<std::string, int>{{"a7", 8}, {"d7", 8}, {"b6", 4}, {"d6", 4}});
  CHECK_THAT(merels({"probe", "start", "--db", five_stones()}).out,
             ContainsSubstring("4 different") && ContainsSubstring(" d6 = f4 = d2 = b4\n"));
}

TEST_CASE("ends_game marks the moves that end the game, which come first") {
  const nlohmann::json moves = probed_moves(three_stones(), {"--moves", "g7 b4 g4 d3"});
  for (std::size_t i = 0; i < moves.size(); ++i) CHECK(moves[i]["ends_game"] == (i < 2));
}

TEST_CASE("a drawing move's replies are those that probe lists after it") {
  const std::string text =
      merels({"probe", "--moves", "d6 f4 d2 b4", "--pressure", "--db", five_stones()}).out;
  CHECK_THAT(text, ContainsSubstring("18 of 19 replies lose (all but f6)"));
  int losing_in_all = 0;
  for (const auto& move : probed_moves(five_stones(), {"--moves", "d6 f4 d2 b4", "--pressure"})) {
    REQUIRE(move.contains("pressure") == (move["value"] == "draw"));
    if (move["value"] != "draw" || !move["same_as"].is_null()) continue;
    const nlohmann::json replies =
        probed_moves(five_stones(), {move["position"].get<std::string>()});
    std::set<std::string> named;
    for (const auto& reply : replies) {
      if (reply["value"] == "loss") named.insert(reply["move"].get<std::string>());
    }
    const int losing = static_cast<int>(named.size());
    CHECK(move["replies"] == replies.size());
    CHECK(move["losing_replies"] == losing);
    CHECK(move["losing"].get<std::set<std::string>>() == named);
    CHECK_THAT(text, ContainsSubstring(" " + std::to_string(losing) + " of " +
                                       std::to_string(replies.size()) + " replies lose"));
    losing_in_all += losing;
  }
  CHECK(losing_in_all > 0);
}

TEST_CASE("a line with --pressure plays the moves that are listed first with it") {
  const auto probed = [](const std::string& moves, const char* option) {
    return nlohmann::json::parse(
        merels({"probe", "--json", "--pressure", option, "--moves", moves, "--db", five_stones()})
            .out);
  };
  const nlohmann::json line = probed("d6 f4", "--line")["line"];
  std::string played = "d6 f4";
  for (std::size_t ply = 0; ply < 3; ++ply) {
    CHECK(line.at(ply) == probed(played, "--all")["moves"][0]["move"]);
    played += " " + line.at(ply).get<std::string>();
  }
}

TEST_CASE("a count of replies is never split between rows") {
  CHECK_THAT(merels({"probe", "start", "--pressure", "--db", five_stones()}).out,
             !ContainsSubstring("of 23\n") && ContainsSubstring(" of 23 replies lose"));
}

TEST_CASE("a folder and its compact file rank moves alike") {
  const TempFolder temp;
  const std::string folder = temp / "folder";
  const std::string file = temp / "three.mrlz";
  REQUIRE(merels({"solve", "--stones", "3", "--db", folder}).status == 0);
  REQUIRE(merels({"pack", "--db", folder, "--to", file, "--with-distance"}).status == 0);
  for (const char* moves : {"d6", "d6 a7", "a7 d6", "a7 d6 g1"}) {
    const std::vector<std::string> arguments = {"--moves", moves, "--pressure"};
    CHECK(probed_moves(folder, arguments) == probed_moves(file, arguments));
  }
}

}  // namespace
}  // namespace merels

// Tests `merels openings` against a plain walk through the legal moves and their values.
#include <cstdlib>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "db/index/symmetry.hpp"
#include "db/query/database.hpp"
#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

Result openings(const std::string& database, std::vector<std::string> options) {
  options.insert(options.begin(), {"openings", "--db", database});
  return merels(options);
}

void count_plainly(const Database& database, const Position& position,
                   std::span<std::uint64_t> lines) {
  if (lines.empty()) return;
  for (const Move& move : database.keeping_moves(position)) {
    ++lines.front();
    count_plainly(database, play(position, move), lines.subspan(1));
  }
}

void check_total(const std::string& folder, const std::string& moves, std::size_t depth) {
  const Database database(open_store(folder));
  std::vector<std::uint64_t> lines(depth);
  count_plainly(database, play_moves(database.rules(), start_position(database.rules()), moves),
                lines);
  std::string expected;
  for (std::size_t ply = 0; ply < depth; ++ply) {
    expected += std::to_string(ply + 1).append(",").append(std::to_string(lines[ply])).append("\n");
  }
  CHECK(openings(folder, {"--total", "--moves", moves, "--depth", std::to_string(depth)}).out ==
        expected);
}

std::string solved_as(const TempFolder& folder, const std::string& rules) {
  REQUIRE(merels({"solve", "--db", folder.path(), "--rules", rules}).status == 0);
  return folder.path();
}

class TreeJudge {
 public:
  TreeJudge(const std::string& folder, std::vector<std::string> options)
      : database_(open_store(folder)), rules_(database_.rules()) {
    options.emplace_back("--json");
    const Result result = openings(folder, options);
    INFO(result.err);
    REQUIRE(result.status == 0);
    const json tree = json::parse(result.out);
    if (!tree["for"].is_null()) side_ = parse_colour(tree["for"].get<std::string>());
    check_branches(position_of(tree), tree["branches"], tree["depth"]);
    for (const Place& target : transposed_) CHECK(expanded_.contains(target));
    CHECK(tree["size"] == moves + refutations);
  }

  int moves = 0;
  int refutations = 0;
  [[nodiscard]] std::size_t transpositions() const { return transposed_.size(); }

 private:
  using Place = std::pair<std::uint64_t, Colour>;

  [[nodiscard]] Position position_of(const json& node) const {
    return parse_position(rules_, node["position"].get<std::string>());
  }
  [[nodiscard]] Place place_at(const Position& position) const {
    return {symmetry_key(rules_.board(), position), position.turn};
  }

  void check_branches(const Position& position, const json& branches, int depth) {
    if (depth == 0) {
      CHECK(branches.empty());
      return;
    }
    std::set<Place> wanted;
    for (const Move& move : side_ == opponent(position.turn) ? legal_moves(rules_, position)
                                                             : database_.keeping_moves(position)) {
      wanted.insert(place_at(play(position, move)));
    }
    CHECK(branches.size() ==
          (side_ == position.turn ? std::min<std::size_t>(1, wanted.size()) : wanted.size()));
    if (side_ != position.turn) CHECK(expanded_.insert(place_at(position)).second);
    for (const json& branch : branches) {
      const Position next = play_moves(rules_, position, branch["move"].get<std::string>());
      CHECK(wanted.erase(place_at(next)) == 1);
      for (const json& mirror : branch["mirrors"]) {
        CHECK(place_at(play_moves(rules_, position, mirror.get<std::string>())) == place_at(next));
      }
      // One position has one answer, however it was reached.
      if (side_ == position.turn) {
        CHECK(answers_.emplace(place_at(position), place_at(next)).first->second == place_at(next));
      }
      check_branch(position, next, branch, depth);
    }
  }

  void check_branch(const Position& position, const Position& next, const json& branch, int depth) {
    ++moves;
    CHECK(position_of(branch) == next);
    const Outcome outcome = opposite(database_.value(next).outcome);
    CHECK(branch["value"] == to_string(outcome));
    CHECK(branch.contains("refutation") ==
          (outcome == Outcome::loss && database_.value(position).outcome != outcome));
    if (branch.contains("refutation")) {
      ++refutations;
      const Position refuted =
          play_moves(rules_, next, branch["refutation"].at(0).get<std::string>());
      CHECK(database_.value(refuted).outcome == Outcome::loss);
    } else if (branch.contains("transposes_to")) {
      Position target = start_position(rules_);
      for (const json& move : branch["transposes_to"])
        target = play_moves(rules_, target, move.get<std::string>());
      CHECK(place_at(target) == place_at(next));
      transposed_.push_back(place_at(target));
    } else {
      check_branches(next, branch["branches"], depth - 1);
    }
  }

  Database database_;
  Rules rules_;
  std::optional<Colour> side_;
  std::set<Place> expanded_;
  std::map<Place, Place> answers_;
  std::vector<Place> transposed_;
};

// Reads the record back, and returns its moves and those of them that are mistakes.
std::pair<int, int> moves_and_mistakes(const std::string& folder,
                                       const std::vector<std::string>& options) {
  const Result review =
      merels({"analyse", "-", "--json", "--db", folder}, {openings(folder, options).out});
  CHECK(review.err.empty());
  const json game = json::parse(review.out);
  json lines = game["variations"];
  lines.push_back(game);
  std::pair<int, int> counts;
  for (const json& line : lines) {
    for (const json& ply : line["plies"]) {
      ++counts.first;
      counts.second += ply["before"] == ply["after"] ? 0 : 1;
    }
  }
  return counts;
}

TEST_CASE("--total counts the lines that keep the value") {
  check_total(five_stones(), "d6 f4", 3);
  check_total(three_stones(), "", 4);
  const TempFolder centre;
  check_total(solved_as(centre, "three-mens"), "c5", 9);
  const TempFolder limited;
  check_total(solved_as(limited, "five-mens --stones 3 --draw-after 4"), "d6 f4 d2 b4 c4", 6);
}

TEST_CASE("a count that 64 bits cannot hold is refused after those that they can") {
  const TempFolder folder;
  const Result result =
      openings(solved_as(folder, "five-mens --stones 3"), {"--total", "--depth", "100"});
  CHECK(result.status == 2);
  CHECK_THAT(result.out, StartsWith("1,16\n"));
  CHECK_THAT(result.err, ContainsSubstring("too many for 64 bits"));
}

TEST_CASE("a repertoire answers every reply soundly, and its record reads back") {
  const std::string side = GENERATE("white", "black");
  const TempFolder temp;
  const std::string folder = solved_as(temp, "five-mens");
  const std::vector<std::string> options = {"--for", side, "--depth", "7"};
  const TreeJudge tree(folder, options);
  CHECK(tree.refutations > 0);
  CHECK(tree.transpositions() > 0);
  const auto [moves, mistakes] = moves_and_mistakes(folder, options);
  CHECK(moves >= tree.moves + tree.refutations);
  CHECK(mistakes == tree.refutations);
}

TEST_CASE("a tree for neither side has every sound move, and one may begin anywhere") {
  const std::string sliding = "d6 f4 d2 b4 a7 g1 g7 d7 a1 a4";
  const std::vector<std::string> options = {"--moves", sliding, "--depth", "4"};
  const TreeJudge both(five_stones(), options);
  CHECK(both.transpositions() > 0);
  CHECK(moves_and_mistakes(five_stones(), options).first == 10 + both.moves);
  for (const char* side : {"white", "black"}) {
    CHECK(TreeJudge(three_stones(), {"--for", side, "--depth", "3", "--moves", "d6 a7"}).moves >
          20);
  }
  CHECK(TreeJudge(five_stones(), {"--for", "black", "--depth", "6", "--moves", sliding}).moves >
        20);
}

TEST_CASE("the sheet links each answer to its diagram") {
  const std::string page = openings(five_stones(), {"--for", "black", "--html"}).out;
  CHECK_THAT(page, ContainsSubstring("<title>A repertoire for Black</title>") &&
                       ContainsSubstring("<a href=\"#5\">See (5).</a>") &&
                       ContainsSubstring("<article id=\"5\">") && !ContainsSubstring("id=\"6\""));
}

TEST_CASE("a mirrored reply has the mirrored answer") {
  CHECK_THAT(openings(three_stones(), {"--for", "white", "--moves", "d6", "--depth", "2"}).out,
             ContainsSubstring("(1... d1 {Likewise d3 (answer d5).} 2. d7)") &&
                 ContainsSubstring("(1... d7 {Likewise d5.} 2. b6)"));
}

TEST_CASE("a tree says if its first position is not a draw") {
  CHECK_THAT(openings(three_stones(), {}).out, ContainsSubstring("{White wins with best play."));
  CHECK_THAT(openings(three_stones(), {"--moves", "a7 d6 d7 f4 g7xd6"}).out,
             EndsWith("{The game is over.} *\n"));
}

TEST_CASE("openings refuses what it cannot do, and says why") {
  const std::string& folder = five_stones();
  check_failed(openings(folder, {"--depth", "9"}), 2, "moves by ply 9, and a record holds 10000");
  check_failed(openings(folder, {"--moves", "d6 d6"}), 2, "d6 is occupied");
  check_failed(openings(folder, {"--moves", "a7 d6 d7 f4 g7"}), 2, "name the stone");
  check_failed(openings(folder, {"--for", "red"}), 2, "'red'");
  check_failed(openings(folder, {"--total"}), 2, "--depth");
  check_failed(merels({"openings"}), 3, "not solved yet");
}

TEST_CASE("the whole game's repertoires of six plies are sound", "[.whole-game]") {
  const char* const folder = std::getenv("MERELS_TEST_DB");
  REQUIRE(folder != nullptr);
  CHECK(openings(folder, {"--total", "--depth", "4"}).out == "1,24\n2,552\n3,11376\n4,209760\n");
  check_total(folder, "d6 f4 d2 b4", 4);
  for (const char* side : {"white", "black"}) {
    const std::vector<std::string> options = {"--for", side, "--depth", "6"};
    CHECK(moves_and_mistakes(folder, options).second == TreeJudge(folder, options).refutations);
  }
}

}  // namespace
}  // namespace merels

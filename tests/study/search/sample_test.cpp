// Tests which positions `sample` chooses and how evenly, and the labels that it and `probe` print.
#include <cmath>
#include <map>

#include "db/query/open.hpp"
#include "db/query/reachable.hpp"
#include "game/notation/notation.hpp"
#include "study/search/sample/sampler.hpp"
#include "study/search/sample/self_play.hpp"
#include "study/search/sample/uniform.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

Database database_for(const std::string& path) { return Database(open_store(path)); }

Filter whole_game(const Rules& rules) {
  const std::vector<Subspace> all = subspaces(rules);
  return {{all.begin(), all.end()}};
}

Result sample(const std::string& path, std::vector<std::string> options) {
  options.insert(options.end(), {"--db", path});
  options.insert(options.begin(), "sample");
  return merels(options);
}

// Checks that a sample holds every match and nothing else, each about equally often (chi-square).
void check_even(const Database& database, const Filter& filter) {
  constexpr int each = 25;
  UniformSampler sampler(database, filter, 1);
  std::map<std::pair<Subspace, Stones>, int> seen;
  for (const Position& position : sampler.next(each * sampler.matches())) {
    if (++seen[{subspace_of(position), stones_by_role(position, attacker)}] > 1) continue;
    REQUIRE(filter.admits(database.value(position)));
    if (filter.only_reachable)
      REQUIRE(is_reachable(database.store(), database.rules(), position) == true);
  }
  REQUIRE(seen.size() == sampler.matches());
  double chi_square = 0;
  for (const auto& [position, times] : seen)
    chi_square += (times - each) * (times - each) / double{each};
  const auto cells = static_cast<double>(seen.size());
  CHECK(chi_square < cells + 5 * std::sqrt(2 * cells));
}

enum class Tried : std::uint8_t { longest_distance, every_distance };

// Tries distances in each subspace, and returns how many had at most `most_matches`.
int check_rare_distances(const std::string& path, Metric metric, Tried which,
                         std::uint64_t most_matches) {
  const Database database = database_for(path);
  int tried = 0;
  for (const Subspace& subspace : subspaces(database.rules())) {
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
      for (int plies = 40; plies >= 0; --plies) {
        const Filter filter = {{subspace}, outcome, DistanceRange{metric, plies, plies}};
        const std::uint64_t matches = UniformSampler(database, filter, 1).matches();
        if (matches == 0) continue;
        CAPTURE(path, to_string(subspace), plies);
        if (matches <= most_matches) {
          check_even(database, filter);
          ++tried;
        }
        if (which == Tried::longest_distance) break;
      }
    }
  }
  return tried;
}

TEST_CASE("all positions at the longest distance are found, and are equally likely") {
  CHECK(check_rare_distances(three_stones(), Metric::dtw, Tried::longest_distance, 50) > 3);
  CHECK(check_rare_distances(small_game(), Metric::dtw, Tried::longest_distance, 50) > 3);
  CHECK(check_rare_distances(small_game(), Metric::dtc, Tried::longest_distance, 50) > 1);
}

TEST_CASE("all positions at a rare distance are found, and are equally likely", "[.slow-sample]") {
  CHECK(check_rare_distances(three_stones(), Metric::dtw, Tried::every_distance, 100) > 10);
  CHECK(check_rare_distances(small_game(), Metric::dtw, Tried::every_distance, 100) > 10);
  CHECK(check_rare_distances(small_game(), Metric::dtc, Tried::every_distance, 100) > 3);
}

TEST_CASE("subspaces and values have their true shares") {
  const Database database = database_for(three_stones());
  check_even(database, {{{0, 1, 3, 2}, {1, 1, 2, 2}}});
  check_even(database, {{{1, 1, 2, 2}, {1, 2, 2, 1}}, Outcome::loss});
  check_even(database, {{{1, 1, 2, 2}}, Outcome::win, DistanceRange{Metric::dtc, 1, 1}});
  check_even(database, {{{2, 2, 1, 1}}, Outcome::draw});
}

TEST_CASE("samples on small boards are even, among all positions or the reachable ones") {
  const TempFolder temp;
  const std::string path = temp / "game";
  merels({"solve", "--board", GENERATE("three", "six"), "--stones", "3,4", "--flying", "no",
          "--distance", "end", "--reachable", "--db", path});
  const Database database = database_for(path);
  for (const bool only_reachable : {false, true}) {
    check_even(database, {.subspaces = {{1, 1, 2, 3}, {0, 1, 4, 2}, {0, 1, 3, 2}},
                          .only_reachable = only_reachable});
    check_even(
        database,
        {.subspaces = {{1, 1, 2, 3}}, .outcome = Outcome::loss, .only_reachable = only_reachable});
  }
  CHECK(check_rare_distances(path, Metric::dtw, Tried::longest_distance, 100) > 3);
}

TEST_CASE("the keeping moves are those that the ranking gives the position's outcome") {
  const TempFolder temp;
  const std::string limited = temp / "limited";
  const std::string compact = temp / "compact";
  merels({"solve", "--stones", "3", "--draw-after", "7", "--db", limited});
  merels({"pack", "--db", three_stones(), "--to", compact, "--without-distance"});
  for (const std::string& path : {five_stones(), limited, compact}) {
    const Database database = database_for(path);
    RandomPositions random;
    std::set<Outcome> outcomes;
    for (Position position : UniformSampler(database, whole_game(database.rules()), 1).next(300)) {
      if (subspace_of(position).moving_phase())
        position.quiet_plies = static_cast<int>(random.below(7));
      const Outcome outcome = database.value(position).outcome;
      const std::vector<Move> keeping = database.keeping_moves(position);
      for (const RankedMove& ranked : database.moves(position)) {
        REQUIRE(std::count(keeping.begin(), keeping.end(), ranked.move) ==
                (ranked.value.outcome == outcome ? 1 : 0));
      }
      outcomes.insert(outcome);
    }
    CHECK(outcomes.size() > 1);
  }
}

TEST_CASE("in play each row follows from the last, and only the careless give value away") {
  const Database database = database_for(three_stones());
  const Rules& rules = database.rules();
  for (const int careless : {0, 30}) {
    const std::vector<Labelled> rows =
        SelfPlay(database, whole_game(rules), 1, careless).play_games(40);
    int games = 1;
    int mistakes = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
      if (rows[i].position == start_position(rules)) {
        ++games;
        continue;
      }
      const std::vector<Move> moves = legal_moves(rules, rows[i - 1].position);
      REQUIRE(std::any_of(moves.begin(), moves.end(), [&](const Move& move) {
        return play(rows[i - 1].position, move) == rows[i].position;
      }));
      mistakes += rows[i].value.outcome != opposite(rows[i - 1].value.outcome) ? 1 : 0;
    }
    CHECK(games == 40);
    CHECK((mistakes > 0) == (careless > 0));
  }
}

TEST_CASE("a sample depends on its seed, and not on the threads") {
  for (const std::string from : {"uniform", "play"}) {
    const std::vector<std::string> command = {"sample",  "--db", small_game(), "--from", from,
                                              "--count", "500",  "--value",    "win"};
    const Result result = merels(command, {.shell = "export OMP_NUM_THREADS=1"});
    CHECK(words(result.out, "\n").size() == 501);
    CHECK(result.out == merels(command, {.shell = "export OMP_NUM_THREADS=3"}).out);
    CHECK(sample(small_game(), {"--from", from, "--seed", "2"}).out !=
          sample(small_game(), {"--from", from}).out);
  }
}

TEST_CASE("a batch adds the columns that a sample has") {
  const Result rows = sample(small_game(), {"--count", "50", "--subspace", "*-*-0-0,2-*-*-*"});
  CHECK_THAT(rows.out, StartsWith("position,white,black,turn,white_hand,black_hand,value,dtc,"));
  std::string questions;
  std::string answers;
  for (const std::string_view line : words(rows.out, "\n")) {
    const std::string_view rest = line.substr(line.find(',') + 1);
    std::size_t end = 0;
    for (int cell = 0; cell < 5; ++cell) end = rest.find(',', end) + 1;
    questions += std::string(rest.substr(0, end - 1)) + "\n";
    answers += std::string(rest) + (answers.empty() ? ",error\n" : ",\n");
  }
  const std::vector<std::string> batch = {"probe",    "--batch", "-",
                                          "--labels", "--db",    small_game()};
  CHECK(merels(batch, {.input = questions}).out == answers);
  CHECK_THAT(merels(batch, {.input = "moves\ng7 g7\n"}).out, ContainsSubstring("g7,,,,,,illegal"));
}

TEST_CASE("a sample tells its progress within a batch") {
  const Database database(open_store(three_stones()));
  const Filter wins = {subspaces_named(database.rules(), every_subspace), Outcome::win};
  for (const bool from_play : {false, true}) {
    std::vector<double> shares;
    Sampler sampler(database, {wins, 3000, 1, from_play}, on_this_thread);
    while (!sampler.done())
      sampler.next({.report = [&](double share) { shares.push_back(share); }});
    CHECK(std::is_sorted(shares.begin(), shares.end()));
    CHECK(shares.back() == 1);
    CHECK(std::adjacent_find(shares.begin(), shares.end(),
                             [](double a, double b) { return b - a > 0.5; }) == shares.end());
    CHECK(shares.front() < 0.5);
  }
}

TEST_CASE("a sample that cannot be taken is refused with the reason") {
  const std::string& path = three_stones();
  check_failed(sample(path, {"--subspace", "3-3-0"}), 2, "two or four counts");
  check_failed(sample(path, {"--subspace", "3--3"}), 2, "two or four counts");
  check_failed(sample(path, {"--subspace", "4-3-0-0"}), 2, "no subspace '4-3-0-0'");
  check_failed(sample(path, {"--dtw", "9-3"}), 2, "takes a range");
  check_failed(sample(path, {"--dtw", "500-"}), 2, "no position");
  check_failed(sample(path, {"--dtc", "3", "--value", "draw"}), 2, "no position");
  check_failed(sample(path, {"--careless", "5"}), 2, "needs a sample from play");
  check_failed(sample(path, {"--from", "play", "--careless", "0", "--value", "draw"}), 2,
               "no such position arose");

  const TempFolder endgames;
  check_failed(sample(endgames.path(), {}), 3, "merels solve");
  merels({"solve", "--max-total", "6", "--db", endgames.path()});
  CHECK_THAT(sample(endgames.path(), {}).err, ContainsSubstring("545 of the 546 subspaces"));
  check_failed(sample(endgames.path(), {"--subspace", "4-3-0-0"}), 3, "4 stones against 3 is");
  check_failed(sample(endgames.path(), {"--subspace", "3-3,4-3"}), 3, "--partial");
  check_failed(sample(endgames.path(), {"--subspace", "*-3"}), 3, "--partial");
  CHECK(sample(endgames.path(), {"--subspace", "3-3,4-3", "--partial"}).out ==
        sample(endgames.path(), {"--subspace", "3-3"}).out);
  check_failed(sample(endgames.path(), {"--dtw", "3"}), 3, "--distance end");
  check_failed(sample(endgames.path(), {"--from", "play"}), 3, "with 9 and 9 in hand");
}

TEST_CASE("a sample that only the missing tables could give names one of them") {
  const TempFolder folder;
  REQUIRE(merels({"solve", "--db", folder.path(), "--stones", "4"}).status == 0);
  REQUIRE(
      merels({"solve", "--db", folder.path(), "--distance", "end", "--max-total", "6"}).status ==
      0);
  check_failed(merels({"sample", "--db", folder.path(), "--dtw", "27-"}), 3, "--distance end");
}

}  // namespace
}  // namespace merels

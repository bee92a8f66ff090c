// Compares searches with a plain enumeration of small games, and runs `find` as a user would.
#include <algorithm>
#include <climits>
#include <map>
#include <set>

#include "db/query/open.hpp"
#include "db/query/reachable.hpp"
#include "game/notation/notation.hpp"
#include "game/unmoves.hpp"
#include "study/search/find/finder.hpp"
#include "study/search/find/value_changes.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// What single lookups say of one class of positions.
struct ClassFacts {
  Position position;
  std::uint64_t key;
  Value value;
  bool zugzwang;
  bool reachable;
};

// Puts the stones on the board in every way, and keeps the least image of each arrangement. It uses
// neither the index nor the search's own code.
std::vector<ClassFacts> enumerate_classes(const Database& database, const Subspace& subspace) {
  const Board& board = database.rules().board();
  std::vector<ClassFacts> classes;
  for_each_subset(board.points(), subspace.mover_board, [&](Points mover) {
    std::vector<int> fixing;
    for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
      if (image_of(board, symmetry, mover) < mover) return;
      if (image_of(board, symmetry, mover) == mover) fixing.push_back(symmetry);
    }
    for_each_subset(board.points() ^ mover, subspace.other_board, [&](Points other) {
      const auto lessens = [&](int symmetry) { return image_of(board, symmetry, other) < other; };
      if (std::any_of(fixing.begin(), fixing.end(), lessens)) return;
      const Position position = {{mover, other}, {subspace.mover_hand, subspace.other_hand}};
      const Position passed = {position.stones, position.hands, black};
      const Value value = database.value(position);
      classes.push_back(
          {position, symmetry_key(board, position), value,
           subspace.moving_phase() && value.outcome < opposite(database.store().outcome(passed)),
           is_reachable(database.store(), database.rules(), position) == true});
    });
  });
  return classes;
}

bool shows_pattern(const Position& position, const StonePattern& pattern) {
  return (pattern.mover & ~position.stones[position.turn]) == 0 &&
         (pattern.other & ~position.stones[opponent(position.turn)]) == 0 &&
         (pattern.empty & position.occupied()) == 0;
}

bool has_pattern(const Board& board, const Position& position, const StonePattern& pattern) {
  Position image = position;
  for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
    image.stones = image_of(board, symmetry, position.stones);
    if (shows_pattern(image, pattern)) return true;
  }
  return false;
}

bool is_plain_match(const Database& database, const ClassFacts& facts, const FindQuery& query) {
  if (!query.filter.admits(facts.value) || (query.zugzwang && !facts.zugzwang) ||
      (query.filter.only_reachable && !facts.reachable) ||
      !has_pattern(database.rules().board(), facts.position, query.pattern)) {
    return false;
  }
  if (query.differs_from) {
    const Outcome other = query.differs_from->store().outcome(facts.position);
    if (query.other_outcome.value_or(other) != other) return false;
    if (other == facts.value.outcome && !query.equal_too) return false;
  }
  if (!query.best_moves) return true;
  const auto moves = static_cast<int>(database.keeping_moves(facts.position).size());
  return query.best_moves->first <= moves && moves <= query.best_moves->second;
}

std::vector<std::uint64_t> plain_keys(const Database& database,
                                      const std::vector<ClassFacts>& classes,
                                      const FindQuery& query) {
  std::map<int, std::vector<std::uint64_t>> by_distance;
  for (const ClassFacts& facts : classes) {
    if (!is_plain_match(database, facts, query)) continue;
    const bool by_dtc = query.longest && query.filter.distance.value().metric == Metric::dtc;
    const std::optional<int> plies = by_dtc ? facts.value.dtc : facts.value.dtw;
    by_distance[query.longest ? plies.value() : 0].push_back(facts.key);
  }
  if (by_distance.empty()) return {};
  std::vector<std::uint64_t> keys = by_distance.rbegin()->second;
  std::sort(keys.begin(), keys.end());
  return keys;
}

// The keys of the matches, in their order. Labelling takes longer than searching, so the queries
// with many matches go without it.
std::vector<std::uint64_t> found_keys(const Database& database, FindQuery query, Loop loop) {
  const Board& board = database.rules().board();
  std::vector<std::uint64_t> keys;
  if (!query.longest && query.pattern.mover == 0) {
    prepare_query(database, query);
    for (MatchCursor cursor(database, query, loop); !cursor.done();) {
      for (const Position& match : cursor.next()) keys.push_back(symmetry_key(board, match));
    }
    return keys;
  }
  bool all_show_pattern = true;
  for (Finder finder(database, query, loop); !finder.done();) {
    for (const Labelled& row : finder.next({})) {
      all_show_pattern = all_show_pattern && shows_pattern(row.position, query.pattern);
      keys.push_back(symmetry_key(board, row.position));
    }
  }
  CHECK(all_show_pattern);
  return keys;
}

std::uint64_t counted_matches(const Database& database, const FindQuery& query) {
  Finder finder(database, query, on_this_thread);
  while (!finder.done()) finder.count_next();
  return finder.found();
}

// Each kind of condition alone, and in the combinations that take different ways through a search.
std::vector<FindQuery> queries_to_try(const Database& other, Metric metric) {
  const DistanceRange any = {metric, 0, INT_MAX};
  const Board& board = other.rules().board();
  const StonePattern pattern =
      board == standard_board
          ? StonePattern{parse_points("a7,d6"), parse_points("d5"), parse_points("g4")}
          : StonePattern{parse_points("d6"), parse_points("c5,d4") & board.points(),
                         parse_points("f4")};
  return {{.filter = {.outcome = Outcome::loss}},
          {.filter = {.outcome = Outcome::draw}, .pattern = pattern},
          {.filter = {.outcome = Outcome::win}, .pattern = {.other = parse_points("b6,c4")}},
          {.filter = {.distance = DistanceRange{metric, 0, 1}}, .pattern = pattern},
          {.filter = {.distance = DistanceRange{metric, 4, 5}}},
          {.filter = {.distance = DistanceRange{metric, 9, INT_MAX}}},
          {.filter = {.distance = any}, .longest = true},
          {.filter = {.distance = any}, .zugzwang = true, .longest = true},
          {.filter = {.distance = any}, .pattern = pattern, .longest = true},
          {.filter = {.outcome = Outcome::win, .distance = DistanceRange{metric, 3, 30}},
           .best_moves = std::pair(2, 3),
           .pattern = pattern},
          {.best_moves = std::pair(0, 1), .pattern = pattern},
          {.zugzwang = true},
          {.zugzwang = true, .differs_from = other},
          {.pattern = pattern},
          {.pattern = pattern, .differs_from = other},
          {.pattern = pattern, .differs_from = other, .other_outcome = Outcome::draw},
          {.differs_from = other, .other_outcome = Outcome::win},
          {.filter = {.outcome = Outcome::draw},
           .pattern = pattern,
           .differs_from = other,
           .other_outcome = Outcome::draw,
           .equal_too = true}};
}

void check_value_changes(const Database& database, const std::vector<ClassFacts>& classes,
                         FindQuery query) {
  std::map<std::tuple<Subspace, Outcome, Outcome>, std::uint64_t> plain;
  std::map<std::tuple<Subspace, Outcome, Outcome>, std::uint64_t> counted;
  for (const ValueChange& row : count_value_changes(database, query, on_all_cores()).rows) {
    counted[{row.subspace, row.outcome, row.other_outcome}] = row.classes;
  }
  query.equal_too = true;
  for (const ClassFacts& facts : classes) {
    if (!is_plain_match(database, facts, query)) continue;
    ++plain[{subspace_of(facts.position), facts.value.outcome,
             query.differs_from.value().store().outcome(facts.position)}];
  }
  CHECK((counted == plain));
}

// Checks every query on a folder, and on a compact file of it if one is given. Returns how many of
// the queries had a match.
int check_searches(const std::string& folder, const std::string& compact, const std::string& other,
                   const std::string& subspace_list, Metric metric, bool only_reachable = false) {
  const Database database(open_store(folder));
  const std::set<Subspace> chosen = subspaces_named(database.rules(), subspace_list);
  std::vector<ClassFacts> classes;
  for (const Subspace& subspace : chosen) {
    for (const ClassFacts& facts : enumerate_classes(database, subspace)) classes.push_back(facts);
  }
  std::optional<Database> packed;
  if (!compact.empty()) packed.emplace(open_store(compact));
  int number = 0;
  int with_matches = 0;
  for (FindQuery query : queries_to_try(Database(open_store(other)), metric)) {
    CAPTURE(subspace_list, number);
    query.filter.subspaces = chosen;
    query.filter.only_reachable = only_reachable;
    std::vector<std::uint64_t> keys = found_keys(database, query, on_all_cores());
    if (packed) CHECK((found_keys(*packed, query, on_this_thread) == keys));
    std::sort(keys.begin(), keys.end());
    CHECK((keys == plain_keys(database, classes, query)));
    CHECK(counted_matches(database, query) == keys.size());
    with_matches += keys.empty() ? 0 : 1;
    ++number;
  }
  for (const bool zugzwang : {false, true}) {
    check_value_changes(database, classes,
                        {.filter = {.subspaces = chosen, .only_reachable = only_reachable},
                         .zugzwang = zugzwang,
                         .differs_from = Database(open_store(other))});
  }
  return with_matches;
}

std::string solved_game(const TempFolder& temp, const std::string& name,
                        std::vector<std::string> options) {
  options.insert(options.begin(), {"solve", "--db", temp / name});
  REQUIRE(merels(options).status == 0);
  return temp / name;
}

std::string packed_game(const std::string& folder, const std::string& file) {
  REQUIRE(merels({"pack", "--with-distance", "--db", folder, "--to", file}).status == 0);
  return file;
}

Result find_in(const std::string& path, std::vector<std::string> options,
               const Launch& launch = {}) {
  options.insert(options.begin(), {"find", "--db", path});
  return merels(options, launch);
}

TEST_CASE("a search finds what an enumeration finds") {
  const TempFolder temp;
  const std::string sliding = solved_game(temp, "sliding", {"--stones", "3", "--flying", "no"});
  CHECK(check_searches(sliding, "", three_stones(), "3-3,2-2-1-1", Metric::dtc) >= 13);
}

TEST_CASE("a search on a small board finds what an enumeration finds, or the reachable part") {
  const TempFolder temp;
  const std::string board = GENERATE("six", "seven");
  const std::string game = solved_game(
      temp, "game", {"--board", board, "--stones", "4,3", "--flying", "no", "--reachable"});
  const std::string other = solved_game(temp, "other", {"--board", board, "--stones", "4,3"});
  for (const bool only_reachable : {false, true}) {
    CHECK(check_searches(game, "", other, "3-3,2-2-2-1", Metric::dtc, only_reachable) >= 12);
  }
}

TEST_CASE("stats, find, sample and probe say what play can reach") {
  const TempFolder temp;
  const std::string path = solved_game(temp, "game", {"--rules", "three-mens"});
  for (const char* command : {"stats", "find", "sample"}) {
    const Result lacking = merels({command, "--reachable", "--db", path});
    CHECK(lacking.status == 3);
    CHECK_THAT(lacking.err, ContainsSubstring("--rules three-mens --reachable"));
  }
  const auto probe = [&](const std::string& whites) {
    return merels({"probe", "--white", whites, "--black", "c3,d3,e4", "--json", "--db", path}).out;
  };
  CHECK_THAT(probe("c5,d5,e5"), !ContainsSubstring("reachable"));

  solved_game(temp, "game", {"--rules", "three-mens", "--reachable"});
  // A mill ends this game, so no side has one while both have three stones.
  CHECK_THAT(probe("c5,d5,e5"), ContainsSubstring("\"reachable\":false"));
  CHECK_THAT(probe("c5,d5,c4"), ContainsSubstring("\"reachable\":true"));
  const std::string all = find_in(path, {"--total"}).out;
  const std::string reachable = find_in(path, {"--total", "--reachable"}).out;
  CHECK(std::stoi(reachable) < std::stoi(all));
  const std::string csv = merels({"stats", "--reachable", "--classes", "--csv", "--db", path}).out;
  int total = 0;
  for (const std::string_view row : words(csv, "\r\n")) {
    for (const int column : {4, 5, 6})
      total += parse_integer(words(row, ",").at(column)).value_or(0);
  }
  CHECK(total == std::stoi(reachable));
}

TEST_CASE("searches of other databases find what an enumeration finds", "[.slow-ci]") {
  const TempFolder temp;
  const std::string sliding = solved_game(temp, "sliding", {"--stones", "3", "--flying", "no"});
  const std::string limited =
      solved_game(temp, "limited",
                  {"--stones", "3", "--rules", "lasker", "--flying", "no", "--draw-after", "9"});
  const std::string flying = solved_game(temp, "flying", {"--stones", "3,4"});
  const std::string compact = packed_game(sliding, temp / "file");
  CHECK(check_searches(sliding, compact, three_stones(), "3-3,2-2-1-1", Metric::dtc) >= 13);
  CHECK(check_searches(limited, "", three_stones(), "3-3,2-2-1-1", Metric::dtc) >= 12);
  CHECK(check_searches(small_game(), "", flying, "3-4,2-3-1-1", Metric::dtw) >= 14);
}

TEST_CASE("find prints the same rows on any number of threads, and can stop early") {
  const std::vector<std::string> options = {"--subspace", "4-3,3-4", "--zugzwang"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.end(), options.begin(), options.end());
    return find_in(small_game(), more).out;
  };
  const std::string all = find_in(small_game(), options, {.shell = "export OMP_NUM_THREADS=1"}).out;
  CHECK(all == find_in(small_game(), options, {.shell = "export OMP_NUM_THREADS=3"}).out);
  CHECK_THAT(all, StartsWith("position,white,black,turn,white_hand,black_hand,value,dtc,dtw,best,"
                             "key\n"));
  CHECK(with({"--total"}) == std::to_string(words(all, "\n").size() - 1) + "\n");
  const std::string first = with({"--first", "7"});
  CHECK(words(first, "\n").size() == 8);
  CHECK_THAT(all, StartsWith(first));
  CHECK(with({"--first", "7", "--total"}) == "7\n");
}

TEST_CASE("find adds the other value, and ends quietly when its reader does") {
  const Result differing =
      find_in(three_stones(), {"--differs", small_game(), "--value", "loss", "--first", "1"});
  CHECK_THAT(differing.out, ContainsSubstring(",key,other_value\n"));
  CHECK_THAT(differing.out, ContainsSubstring(",loss,") && !EndsWith(",loss\n"));

  const Result piped = find_in(small_game(), {}, {.shell = "\"$@\" | head -n 2; exit"});
  CHECK(words(piped.out, "\n").size() == 2);
  CHECK_THAT(piped.err, !ContainsSubstring("merels:"));
}

TEST_CASE("find says when nothing matches, when tables are missing and what is wrong") {
  const std::string& path = three_stones();
  const Result none = find_in(path, {"--dtw", "500-"});
  CHECK(none.status == 0);
  CHECK(words(none.out, "\n").size() == 1);
  CHECK_THAT(none.err, ContainsSubstring("No position"));
  CHECK(find_in(path, {"--value", "draw", "--longest", "--total"}).out == "0\n");

  check_failed(find_in(path, {"--mover", "a7", "--empty", "d7,a7"}), 2, "two things on a7");
  check_failed(find_in(path, {"--other", "d4"}), 2, "no point 'd4'");
  check_failed(find_in(path, {"--subspace", "4-3"}), 2, "no subspace '4-3'");
  check_failed(find_in(small_game(), {"--subspace", "4-3", "--differs", path}), 2,
               "none of these subspaces");

  const TempFolder temp;
  check_failed(find_in(path, {"--differs", temp / "nothing"}), 3, "there are no tables");
  const std::string endgames = solved_game(temp, "endgames", {"--max-total", "6"});
  check_failed(find_in(endgames, {"--zugzwang", "--total"}), 3, "48 of the 49 subspaces");
  check_failed(find_in(endgames, {"--subspace", "3-3,4-3,5-5"}), 3, "--max-total 10");
  const Result partial = find_in(endgames, {"--zugzwang", "--total", "--partial"});
  CHECK(partial.out == find_in(endgames, {"--zugzwang", "--total", "--subspace", "3-3"}).out);
  CHECK_THAT(partial.err, ContainsSubstring("48 of the 49 subspaces"));
  check_failed(find_in(small_game(), {"--differs", endgames}), 3, "--partial");
  CHECK_THAT(find_in(small_game(), {"--differs", path, "--total"}).err,
             ContainsSubstring("cannot be compared"));
  check_failed(find_in(endgames, {"--subspace", "4-3"}), 3, "4 stones against 3 is");
  check_failed(find_in(endgames, {"--dtw", "3"}), 3, "--distance end");
  check_failed(find_in(small_game(), {"--subspace", "4-3", "--differs", endgames}), 3,
               "is not in " + endgames);
}

TEST_CASE("distances for a part of the game change no answer about the whole") {
  const TempFolder temp;
  std::vector<std::string> options = {"--stones", "3,4", "--flying", "no"};
  const std::string path = solved_game(temp, "game", options);
  const std::vector<std::string> longest = {"--longest", "--total"};
  const std::string before = find_in(path, longest).out;
  options.insert(options.end(), {"--distance", "end", "--max-total", "6"});
  solved_game(temp, "game", options);
  CHECK(find_in(path, longest).out == before);
  CHECK(find_in(path, {"--longest", "--total", "--partial"}).out == before);
  check_failed(find_in(path, {"--dtw", "30-", "--total"}), 3, "--distance end");
  check_failed(find_in(path, {"--dtw", "1-"}), 3, "--partial");
}

TEST_CASE("a table that only the rows' moves need is missed before the first row") {
  const TempFolder temp;
  std::filesystem::copy(small_game(), temp.path());
  std::filesystem::remove(temp / "3-3-0-0.losses.mrl");
  const std::string path = temp.path();
  check_failed(find_in(path, {"--subspace", "3-4,4-3"}), 3, "3 stones against 3 is");
  CHECK(find_in(path, {"--subspace", "3-4,4-3", "--total"}).status == 0);
  CHECK(find_in(path, {"--zugzwang", "--partial"}).status == 0);
}

}  // namespace
}  // namespace merels

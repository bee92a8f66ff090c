// Games as OpenSpiel and Ludii write them.
#include <random>

#include "system/text.hpp"
#include "tests/game/records/games_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

const std::string trial_head =
    "game=C:\\lud\\Nine Men's Morris.lud\nSTART GAME OPTIONS\nEND GAME "
    "OPTIONS\nMove=[Move:mover=0,from=24,to=24,actions=[Add:to=24,count=9]]\n";

std::string trial_line(int mover, int from, int to, const std::string& action = "Move") {
  return "Move=[Move:mover=" + std::to_string(mover) + ",from=" + std::to_string(from) +
         ",to=" + std::to_string(to) + ",actions=[" + action + ":decision=true]]\n";
}

// Both programs number the points along the ranks, OpenSpiel from the top and Ludii from below.
int number_by_ranks(Point point, bool from_top) {
  const auto key = [&](Point of) {
    const std::string name = point_name(of);
    return std::pair(from_top ? -name[1] : +name[1], name[0]);
  };
  int number = 0;
  for (const Point other : Each(ring_points)) number += key(other) < key(point) ? 1 : 0;
  return number;
}

struct WrittenThreeWays {
  std::string names;
  std::string actions;
  std::string trial = trial_head;

  void add(const Position& before, const Move& move) {
    names += move_name({}, before, move) + " ";
    const bool places = move.from == no_point;
    const int origin = places ? 0 : 24 + 24 * number_by_ranks(move.from, true);
    actions +=
        (actions.empty() ? "" : ", ") + std::to_string(origin + number_by_ranks(move.to, true));
    const int mover = before.turn + 1;
    trial += trial_line(mover, places ? 23 + mover : number_by_ranks(move.from, false),
                        number_by_ranks(move.to, false));
    for (const Point victim : Each(move.taken)) {
      actions += ", " + std::to_string(number_by_ranks(victim, true));
      trial += trial_line(mover, number_by_ranks(victim, false), number_by_ranks(victim, false),
                          "Remove");
    }
  }
};

TEST_CASE("random games read back from OpenSpiel's and Ludii's formats") {
  std::mt19937 random(15);
  for (int game = 0; game < 20; ++game) {
    WrittenThreeWays written;
    Position position = start_position({});
    for (int ply = 0; ply < 200 && ending({}, position) == Ending::none; ++ply) {
      const std::vector<Move> moves = legal_moves({}, position);
      const Move move = moves[random() % moves.size()];
      written.add(position, move);
      position = play(position, move);
    }
    for (const std::string& text : {written.actions, written.trial}) {
      CHECK(games_in(text) == written.names + "|");
      CHECK(games_in(records_in(text).at(0).text) == written.names + "|");
    }
  }
}

TEST_CASE("a list of OpenSpiel's actions may be laid out in many ways") {
  const std::string list =
      GENERATE("21, 3, 22, 5, 23, 3, 4", "[21,3,22,5,23,3,4]", "21\n3\n22\n5\n23\n3\n4\n",
               "21, 3, 22,\r\n5, 23, 3, 4\r\n", "[21  3 22\n  5 23  3  4]",
               "[\n  21,\n  3,\n 22, 5, 23, 3,\n  4\n]", "21;3;22;5;23;3;4;;",
               "Self-play, run 7\n```\n# seed [1]\n21, 3, 22, 5, 23, 3, 4（完）\n```");
  CAPTURE(list);
  CHECK(games_in(list) == "a1 b6 d1 f6 g1xb6 d6 |");
  CHECK(games_in(list + "\n\n[1, 2]\n") == "a1 b6 d1 f6 g1xb6 d6 |d7 g7 |");
}

TEST_CASE("each list of actions is a game, and a bad one does not spoil the next") {
  CHECK(games_in("1, 2\n0, 3\n") == "d7 g7 |a7 b6 |");
  CHECK(games_in("[[1, 2], [0, 3]]") == "d7 g7 |a7 b6 |");
  CHECK(games_in("[\n [\n  1,\n  2\n ],\n [\n  0,\n  3\n ]\n]\n") == "d7 g7 |a7 b6 |");
  CHECK(games_in("0,1,\n2,3,4\n") == "a7 d7 |g7 b6 d6 |");
  CHECK_THAT(games_in("0, 1\n2, 3, 600\n4, 5"),
             ContainsSubstring("game 2, line 2: OpenSpiel's actions") && EndsWith("|d6 f6 |"));
  CHECK_THAT(games_in("0, 1\nrun: 2, 3, 4, 5\n"),
             ContainsSubstring("line 2: 'run: 2, 3, 4, 5' is not a game"));
  CHECK_THAT(games_in("[0, 1, 2\n[3, 4]"), ContainsSubstring("never closed|b6 d6 |"));
  CHECK_THAT(games_in("0, 1, 1", {}, Format::openspiel), ContainsSubstring("no mill was closed"));
  CHECK_THAT(games_in(repeated("0, ", longest_record) + "\n\n1, 2", {}, Format::openspiel),
             ContainsSubstring("1048576 bytes|d7 g7 |"));
}

TEST_CASE("numbers that may count from 0 or from 1 need the format's name") {
  const std::string list =
      GENERATE("21, 3, 22", "[21, 3, 22]", "21 3 22", "21\n3\n22", "Final\n21,3,22\n");
  CAPTURE(list);
  CHECK(error_from([&] { records_in(list); }).remedy() == Remedy::name_format);
  CHECK(games_in(list, {}, Format::openspiel) == "a1 b6 d1 |");
  CHECK(games_in(list, {}, Format::playok) == "f2 g7 a1 |");
}

TEST_CASE("tags alone do not show that numbers count from 1") {
  for (const char* text : {"[White \"Eva\"]\n21 3 22", "[Event \"OpenSpiel\"]\n1. 21 3 2. 22"}) {
    CHECK(error_from([&] { records_in(text); }).remedy() == Remedy::name_format);
  }
  CHECK(games_in("[Site \"PlayOK\"]\n22 4 23") == "a1 b6 d1 |");
}

TEST_CASE("numbers that only PlayOK can have written are read as its own") {
  CHECK(games_in("1. 22, 4 2. 23") == "a1 b6 d1 |");
  CHECK(games_in("22 4 24") == "a1 b6 g1 |");
  CHECK(games_in("22 4\n23 6\n24x4") == "a1 b6 d1 f6 g1xb6 |");
  CHECK(games_in("2024\n\n[Round \"1\"]\n1. a1") == "a1 |");
}

TEST_CASE("a position of Malom's is not taken for a list of actions") {
  for (const std::string stones : {"0,1,", "1,0,", "-1,-1,"}) {
    const std::string position = stones + repeated("-1,", 22) + "0,0,0,1,1,1,1,1,False,malom\n";
    CHECK_THAT(error_from([&] { records_in(position); }).what(), ContainsSubstring("a position"));
  }
}

TEST_CASE("a list of moves may be OpenSpiel's, from any position") {
  const Position start = play_moves({}, start_position({}), "22 4 23 6");
  CHECK(replay_list({}, start, "23, 3", Format::openspiel).positions.back() ==
        play_moves({}, start, "g1xb6"));
  CHECK(error_from([&] { replay_list({}, start, "23, 3"); }).remedy() == Remedy::name_format);
}

TEST_CASE("a Ludii trial has a result, and its faults are found") {
  const std::string first = trial_head + trial_line(1, 24, 0);
  CHECK(records_in(first + "winner=2\n").at(0).result() == "0-1");
  CHECK(games_in("Trials\n" + first + trial_head + trial_line(2, 25, 1)) == "a1 |d1 |");
  CHECK(games_in(first + "> " + trial_line(2, 25, 1) + "Legal" + trial_line(1, 24, 2)) ==
        "a1 d1 |");
  CHECK_THAT(games_in(first + trial_line(1, 24, 1)),
             StartsWith("a1 game 1, line 6: White moves twice"));
  CHECK_THAT(games_in(first + trial_line(2, 25, 24)), ContainsSubstring("0 to 23"));
  CHECK_THAT(games_in(first + "Move=[Move:mover=2,from=25,to=1"),
             ContainsSubstring("a Ludii move begins"));
  CHECK_THAT(games_in("game=/lud/Morabaraba.lud\n" + trial_line(1, 24, 0)),
             ContainsSubstring("not 'Morabaraba.lud'"));
}

TEST_CASE("a file that is not in the named format is refused") {
  for (const Format format : {Format::openspiel, Format::ludii, Format::mfen}) {
    CHECK_THAT(error_from([&] { records_in("1. a1 b6", format); }).what(),
               ContainsSubstring("format " + format_name(format)));
  }
}

}  // namespace
}  // namespace merels

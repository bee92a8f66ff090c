// Whole games against merels-engine, by a client that behaves as the GBGP interfaces do. It gives
// no arguments, sets no option, keeps the draw rules itself, and asks for a move after the end.
#include <sys/stat.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <tuple>

#include "db/query/database.hpp"
#include "game/notation/notation.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

std::string named_pipe(const std::string& path) {
  REQUIRE(::mkfifo(path.c_str(), 0600) == 0);
  return path;
}

class EngineConnection {
 public:
  explicit EngineConnection(const std::string& database)
      : process_({},
                 {.shell = "export MERELS_DB='" + database + "'; exec \"$1-engine\" <'" +
                           named_pipe(pipes_ / "to") + "' >'" + named_pipe(pipes_ / "from") + "'"}),
        to_(pipes_ / "to"),
        from_(pipes_ / "from") {
    ask("gbgp", "gbgpok");
  }

  // The rest of the line that begins with `reply`. Only what GBGP allows may come before it.
  std::string ask(const std::string& commands, const std::string& reply) {
    to_ << commands << '\n' << std::flush;
    std::string line;
    while (std::getline(from_, line) && !line.starts_with(reply)) {
      REQUIRE_THAT(line, StartsWith("id ") || StartsWith("option ") || StartsWith("info "));
      REQUIRE_THAT(line, !ContainsSubstring("error"));
    }
    REQUIRE_THAT(line, StartsWith(reply));
    return line.substr(reply.size());
  }

 private:
  TempFolder pipes_;
  Process process_;
  std::ofstream to_;
  std::ifstream from_;
};

// What the client knows of a game.
class Referee {
 public:
  Referee(const Rules& rules, const std::string& start)
      : rules_(rules),
        position_(parse_position(rules, start)),
        command_("position " + (start == "startpos" ? start : "pos " + start)) {
    ++seen_[key(position_)];
  }

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] std::string go() const { return command_ + moves_ + "\ngo movetime 100"; }
  [[nodiscard]] int times_seen(const Position& position) { return seen_[key(position)]; }

  // Empty while the game goes on.
  [[nodiscard]] std::string result() {
    if (ending(rules_, position_) != Ending::none) return colour_name(position_.turn) + " loses";
    if (times_seen(position_) == 3) return "repetition";
    return position_.quiet_plies == 100 ? "100 plies" : "";
  }

  void make(const std::string& name) {
    const std::vector<Move> legal = legal_moves(rules_, position_);
    const auto move = std::find_if(legal.begin(), legal.end(), [&](const Move& candidate) {
      return move_name(rules_, position_, candidate) == name;
    });
    INFO(go() << " gave " << name);
    REQUIRE(move != legal.end());
    moves_ += (moves_.empty() ? " moves " : " ") + name;
    position_ = play(position_, *move);
    ++seen_[key(position_)];
  }

 private:
  using Key = std::tuple<std::array<Points, 2>, std::array<int, 2>, Colour>;
  static Key key(const Position& at) { return {at.stones, at.hands, at.turn}; }

  Rules rules_;
  Position position_;
  std::string command_;
  std::string moves_;
  std::map<Key, int> seen_;
};

// The engine plays White, and `black_move` Black, unless it gives "" to leave that to the engine.
template <class Player>
std::string play_whole_game(EngineConnection& engine, Referee game, const Player& black_move) {
  engine.ask("newgame\nisready", "readyok");
  while (game.result().empty()) {
    const std::string own = game.position().turn == black ? black_move(game) : "";
    game.make(own.empty() ? engine.ask(game.go(), "bestmove ") : own);
  }
  CHECK(engine.ask(game.go(), "bestmove ") == "none");
  return game.result();
}

std::string left_to_the_engine(const Referee& /*game*/) { return ""; }

TEST_CASE("merels-engine wins whole games for a GBGP client") {
  const Rules rules = {.stones = {3, 3}};
  EngineConnection engine(three_stones());
  CHECK(play_whole_game(engine, {rules, "startpos"}, left_to_the_engine) == "Black loses");
  RandomPositions random;
  const auto at_random = [&](const Referee& game) {
    const std::vector<Move> moves = legal_moves(rules, game.position());
    return move_name(rules, game.position(), moves[random.below(moves.size())]);
  };
  for (int round = 0; round < 3; ++round) {
    CHECK(play_whole_game(engine, {rules, "startpos"}, at_random) == "Black loses");
  }
}

TEST_CASE("merels-engine ends drawn games exactly when a GBGP client does") {
  const Database database{Folder(small_game())};
  const Referee drawn(database.rules(), "w:wb4,d2,e5:bf4,d6,c3:10");
  REQUIRE(database.value(drawn.position()).outcome == Outcome::draw);
  EngineConnection engine(small_game());
  CHECK(play_whole_game(engine, drawn, left_to_the_engine) == "repetition");

  RandomPositions random;
  const auto avoiding_repetition = [&](Referee& game) {
    std::vector<Move> moves = database.keeping_moves(game.position());
    std::swap(moves.front(), moves[random.below(moves.size())]);
    const auto seen = [&](const Move& move) {
      return game.times_seen(play(game.position(), move));
    };
    const auto rarer = [&](const Move& a, const Move& b) { return seen(a) < seen(b); };
    return move_name(database.rules(), game.position(),
                     *std::min_element(moves.begin(), moves.end(), rarer));
  };
  // Forced moves can still repeat, so it may take a few games to reach the limit.
  std::string result = "repetition";
  for (int round = 0; round < 20 && result == "repetition"; ++round) {
    result = play_whole_game(engine, drawn, avoiding_repetition);
  }
  CHECK(result == "100 plies");
}

}  // namespace
}  // namespace merels

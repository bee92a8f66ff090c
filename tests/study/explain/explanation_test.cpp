// Checks the explanations of sampled mistakes against the manual's definitions, with nothing but
// the legal moves and the values of positions.
#include "study/explain/explanation.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>

#include "db/query/open.hpp"
#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "game/search.hpp"
#include "solver/solve.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using MotifCounts = std::map<Motif, int>;

class LineJudge {
 public:
  // `hero` is the side that wins, or that holds the draw.
  LineJudge(const Database& database, const Position& start, const ExplainedLine& line, Colour hero)
      : database_(database), rules_(database.rules()), line_(line), hero_(hero), positions_{start} {
    for (const Move& move : line.moves) {
      const std::vector<Move> legal = moves_in(positions_.back());
      REQUIRE(std::ranges::count(legal, move) == 1);
      positions_.push_back(play(positions_.back(), move));
    }
  }

  void check_win(const Position& before_mistake) const {
    for (const Position& position : positions_) CHECK(outcome_for_hero(position) == Outcome::win);
    REQUIRE(!line_.moves.empty());
    CHECK(positions_.back().turn != hero_);
    if (!moves_in(positions_.back()).empty()) {
      const int aim = std::max(lead(before_mistake), 0) + 1;
      CHECK(line_.moves.back().taken != 0);
      CHECK(lead(positions_.back()) >= aim);
    }
    check_reason();
  }

  void check_draw() const {
    for (const Position& position : positions_) CHECK(outcome_for_hero(position) == Outcome::draw);
    CHECK(line_.moves.empty() == moves_in(positions_.front()).empty());
    for (std::size_t ply = 2; ply < line_.moves.size(); ply += 2) {
      for (const Move& other : holding_moves(positions_[ply])) {
        CHECK(other.to == line_.moves[ply].to);
      }
    }
    check_reason();
  }

 private:
  void check_reason() const {
    const auto& [motif, sentence, ply] = line_.reason;
    CHECK(sentence.empty() == (motif == Motif::none));
    if (motif == Motif::none) return;
    REQUIRE(positions_.at(ply).turn == hero_);
    says(colour_name(hero_));
    const Move& move = line_.moves.at(ply);
    if (motif != Motif::squeeze && motif != Motif::open_mill) {
      says(move_name(rules_, positions_[ply], move));
    }
    if (motif >= Motif::saving_mill) return check_defence(motif, move);
    check_attack(motif, ply, move);
    check_story(ply);
  }

  // The sentence may begin with what has happened before the motif.
  void check_story(std::size_t ply) const {
    std::array<int, 2> taken = {};
    for (std::size_t at = 0; at < ply; ++at) {
      taken.at(positions_[at].turn) += count(line_.moves[at].taken);
      const bool should_threaten =
          sentence_has("threatens with") || sentence_has("threats in a row");
      if (should_threaten && positions_[at].turn == hero_) {
        CHECK(threatened(positions_[at + 1], hero_) != 0);
      }
    }
    const std::pair has_taken(taken.at(hero_) > 0, taken.at(opponent(hero_)) > 0);
    if (sentence_has("a sacrifice")) CHECK(has_taken == std::pair(false, true));
    if (sentence_has("an exchange")) CHECK(has_taken == std::pair(true, true));
    if (sentence_has("a first mill") || sentence_has(" mills, ")) {
      CHECK(has_taken == std::pair(true, false));
    }
    if (sentence_has("wins a stone")) CHECK(!legal_moves(rules_, positions_.back()).empty());
    if (sentence_has("wins the game")) CHECK(legal_moves(rules_, positions_.back()).empty());
    if (sentence_has(" takes ")) CHECK(line_.moves[ply].taken != 0);
  }

  void check_attack(Motif motif, std::size_t ply, const Move& move) const {
    const Position& next = positions_[ply + 1];
    const std::size_t plies = line_.moves.size();
    const int moves = static_cast<int>(plies + 1) / 2;
    if (motif == Motif::open_mill) {
      CHECK(plies == 1);
      says("mill on " + point_name(move.to));
    } else if (motif == Motif::two_threats) {
      CHECK(count(threatened(next, hero_)) >= 2);
      for (const Point point : Each(threatened(next, hero_))) says(point_name(point));
      CHECK(loses_stone(next, 1));
    } else if (motif == Motif::unstoppable_mill) {
      CHECK(plies - ply <= 7);
      CHECK(loses_stone(next, static_cast<int>(plies - ply) / 2));
      says(point_name(line_.moves.back().to));
      if (sentence_has("no stone that can reach")) {
        CHECK(contains(threatened(next, hero_), line_.moves.back().to));
        for (const Move& reply : moves_in(next)) CHECK(reply.to != line_.moves.back().to);
      }
    } else if (motif == Motif::running_mill) {
      check_running_mill(move, next);
    } else if (motif == Motif::zugzwang) {
      CHECK(next.hands == std::array{0, 0});
      CHECK(outcome_for_hero({next.stones, next.hands, hero_, 0, next.quiet_plies}) !=
            Outcome::win);
    } else if (motif == Motif::blockade) {
      CHECK(moves_in(next).empty());
      CHECK(next.stones_left(next.turn) >= 3);
      says(moves == 1 ? "at once" : "in " + std::to_string(moves) + " moves");
    } else {
      CHECK(moves >= 8);
      CHECK(std::ranges::count_if(line_.moves, [](const Move& it) { return it.taken != 0; }) == 1);
      says("of " + std::to_string(moves) + " moves");
    }
  }

  void check_running_mill(const Move& move, const Position& next) const {
    CHECK(move.taken != 0);
    for (const Move& reply : moves_in(next)) {
      CHECK(std::ranges::any_of(moves_in(play(next, reply)), [&](const Move& back) {
        return back.from == move.to && back.to == move.from && back.taken != 0;
      }));
    }
  }

  void check_defence(Motif motif, const Move& move) const {
    if (motif == Motif::saving_mill) {
      CHECK(move.taken != 0);
    } else if (motif == Motif::block) {
      CHECK(contains(threatened(positions_[0], opponent(hero_)), move.to));
      CHECK(threatened(positions_[1], opponent(hero_)) == 0);
    } else {
      CHECK(holding_moves(positions_[0]).size() == 1);
    }
  }

  // Whether the side to move loses a stone within so many of the other side's moves.
  [[nodiscard]] bool loses_stone(const Position& position, int moves) const {
    const std::vector<Move> replies = moves_in(position);
    return !replies.empty() && std::ranges::all_of(replies, [&](const Move& reply) {
      const Position next = play(position, reply);
      if (threatened(next, hero_) != 0) return true;
      return moves > 1 && std::ranges::any_of(moves_in(next), [&](const Move& move) {
               return loses_stone(play(next, move), moves - 1);
             });
    });
  }

  [[nodiscard]] Points threatened(Position position, Colour side) const {
    position.turn = side;
    Points points = 0;
    for (const Move& move : legal_moves(rules_, position)) {
      if (move.taken != 0) points |= only(move.to);
    }
    return points;
  }

  [[nodiscard]] std::vector<Move> holding_moves(const Position& position) const {
    std::vector<Move> moves = moves_in(position);
    std::erase_if(moves, [&](const Move& move) {
      return outcome_for_hero(play(position, move)) == Outcome::loss;
    });
    return moves;
  }

  [[nodiscard]] std::vector<Move> moves_in(const Position& position) const {
    return drawn_by_limit(rules_, position) ? std::vector<Move>() : legal_moves(rules_, position);
  }

  [[nodiscard]] Outcome outcome_for_hero(const Position& position) const {
    const Outcome outcome = database_.value(position, Metric::outcome).outcome;
    return position.turn == hero_ ? outcome : opposite(outcome);
  }

  [[nodiscard]] int lead(const Position& position) const {
    return position.stones_left(hero_) - position.stones_left(opponent(hero_));
  }

  [[nodiscard]] bool sentence_has(const char* words) const {
    return line_.reason.sentence.find(words) != std::string::npos;
  }

  void says(const std::string& words) const {
    CHECK_THAT(line_.reason.sentence, ContainsSubstring(words));
  }

  const Database& database_;
  const Rules& rules_;
  const ExplainedLine& line_;
  Colour hero_;
  std::vector<Position> positions_;
};

void check_mistake(const Database& database, const Position& position, const Move& move,
                   MotifCounts& counts) {
  const Position next = play(position, move);
  const auto [refutation, win] = explain(database, position, move);
  INFO(fen(database.rules(), position) << " " << move_name(database.rules(), position, move));
  INFO(refutation.reason.sentence << " / " << win.reason.sentence);
  const LineJudge judge(database, next, refutation, next.turn);
  if (database.value(next, Metric::outcome).outcome == Outcome::win) {
    judge.check_win(position);
  } else {
    judge.check_draw();
  }
  ++counts[refutation.reason.motif];
  const bool was_won = database.value(position, Metric::outcome).outcome == Outcome::win;
  CHECK(win.moves.empty() != was_won);
  if (!was_won) return;
  LineJudge(database, position, win, position.turn).check_win(position);
  ++counts[win.reason.motif];
}

// The mistakes come from games between players who look two plies ahead, or are careless.
MotifCounts check_mistakes(const Database& database, int wanted) {
  const Rules& rules = database.rules();
  std::mt19937 random(26);
  Search search(rules);
  MotifCounts counts;
  for (Position position = start_position(rules); wanted > 0;) {
    std::vector<Move> moves = legal_moves(rules, position);
    if (moves.empty() || position.quiet_plies > 20 || drawn_by_limit(rules, position)) {
      position = start_position(rules);
      continue;
    }
    if (random() % 4 != 0) moves = search.best_moves(position, moves, 2);
    const Move move = moves[random() % moves.size()];
    const Outcome before = database.value(position, Metric::outcome).outcome;
    if (database.keeps(position, before, move) == false) {
      check_mistake(database, position, move, counts);
      --wanted;
    }
    position = play(position, move);
  }
  return counts;
}

void check_every_motif_occurs(MotifCounts counts, int least) {
  for (auto motif = static_cast<int>(Motif::open_mill); motif <= static_cast<int>(Motif::only_move);
       ++motif) {
    INFO(motif_name(static_cast<Motif>(motif)));
    CHECK(counts[static_cast<Motif>(motif)] >= least);
  }
}

Database solved_database(const TempFolder& folder, const std::string& rules, Metric detail) {
  solve({.folder = folder.path(), .rules = parse_rules(rules), .detail = detail});
  return Database(open_store(folder.path()));
}

TEST_CASE("explanations are true, and a small board has every motif") {
  const TempFolder folder;
  check_every_motif_occurs(check_mistakes(solved_database(folder, "six-mens", Metric::dtc), 2000),
                           1);
}

TEST_CASE("explanations are true under other rules") {
  const std::string rules = GENERATE("standard --stones 4", "lasker --stones 4",
                                     "five-mens --capture may --double-mill two",
                                     "six-mens --mill-stones never --draw-after 12", "three-mens");
  CAPTURE(rules);
  const TempFolder folder;
  CHECK(check_mistakes(solved_database(folder, rules, Metric::dtc), 150).size() >= 3);
}

TEST_CASE("a line without distances keeps the win, and has a reason only if it makes its point") {
  const TempFolder folder;
  const Database database = solved_database(folder, "six-mens", Metric::outcome);
  const Database guided = [&] {
    static const TempFolder other;
    return solved_database(other, "six-mens", Metric::dtc);
  }();
  // This win takes longer than an unguided line goes on.
  const Position start =
      parse_position(database.rules(), "O@@OO*@O/O******@/******** w m s 5 0 4 0");
  REQUIRE(guided.value(start).dtc > 41);
  const ExplainedLine line = explained_win(database, start);
  Position position = start;
  for (const Move& move : line.moves) {
    position = play(position, move);
    CHECK(database.value(position).outcome ==
          (position.turn == start.turn ? Outcome::win : Outcome::loss));
  }
  CHECK(line.reason.sentence.empty() ==
        (line.moves.back().taken == 0 && !legal_moves(database.rules(), position).empty()));
}

TEST_CASE("explanations of thousands of mistakes in the whole game are true", "[.whole-game]") {
  const char* const folder = std::getenv("MERELS_TEST_DB");
  REQUIRE(folder != nullptr);
  check_every_motif_occurs(check_mistakes(Database(open_store(folder)), 6000), 30);
}

}  // namespace
}  // namespace merels

#include "study/search/sample/self_play.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "study/search/sample/random_positions.hpp"
#include "system/require.hpp"

namespace merels {

struct SelfPlay::Game {
  RandomPositions random;
  Position position = {};
  Outcome outcome = Outcome::unknown;  // of that position, if its last move has told
  bool over = false;
  std::vector<Labelled> rows = {};
};

SelfPlay::SelfPlay(Database database, Filter filter, std::uint64_t seed, int careless_percent,
                   Loop loop)
    : database_(std::move(database)),
      filter_(std::move(filter)),
      seed_(seed),
      careless_percent_(careless_percent),
      loop_(loop) {
  MERELS_REQUIRE(0 <= careless_percent && careless_percent <= 100);
}

// All games go through the stages together, the earliest first, so that each table is decoded once.
std::vector<Labelled> SelfPlay::play_games(std::size_t count, const ReportRows& report) {
  std::vector<Game> games;
  games.reserve(count);
  std::map<GameStage, std::vector<Game*>> waiting;
  while (games.size() < count) {
    games.push_back(
        {RandomPositions(seed_ << 32 | games_played_++), start_position(database_.rules())});
    waiting[stage_of(subspace_of(games.back().position))].push_back(&games.back());
  }
  std::atomic<std::size_t> found = 0;
  while (!waiting.empty()) {
    const auto earliest = waiting.extract(waiting.begin());
    loop_.in_ranges(earliest.mapped().size(), 2, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) found += play_stage(*earliest.mapped()[i]);
      if (report) report(found);
    });
    for (Game* game : earliest.mapped()) {
      if (!game->over) waiting[stage_of(subspace_of(game->position))].push_back(game);
    }
  }
  std::vector<Labelled> rows;
  for (Game& game : games) {
    for (Labelled& row : std::exchange(game.rows, {})) rows.push_back(std::move(row));
  }
  return rows;
}

// Plays until the game ends or leaves its stage, and returns how many rows that added.
std::size_t SelfPlay::play_stage(Game& game) const {
  const GameStage stage = stage_of(subspace_of(game.position));
  const std::size_t before = game.rows.size();
  while (!game.over && stage_of(subspace_of(game.position)) == stage) play_ply(game);
  return game.rows.size() - before;
}

void SelfPlay::play_ply(Game& game) const {
  const Rules& rules = database_.rules();
  const Position position = game.position;
  game.over = rules.limit_for(subspace_of(position).weaker_side()) == 0 &&
              position.quiet_plies >= self_play_limit;
  if (game.over) return;
  const Outcome outcome = game.outcome != Outcome::unknown
                              ? game.outcome
                              : database_.value(position, Metric::outcome).outcome;
  const std::vector<Move> keeping = database_.keeping_moves(position, outcome);
  game.over = keeping.empty();
  if (game.over) return;

  const bool careless = static_cast<int>(game.random.below(100)) < careless_percent_;
  const auto any_of = [&](const std::vector<Move>& moves) {
    return moves[game.random.below(moves.size())];
  };
  const Move move = careless ? any_of(legal_moves(rules, position)) : any_of(keeping);
  const bool kept = std::ranges::find(keeping, move) != keeping.end();
  game.position = play(position, move);
  game.outcome = kept ? opposite(outcome) : Outcome::unknown;

  if (!filter_.subspaces.contains(subspace_of(position)) || !filter_.admits(outcome)) return;
  if (filter_.distance && !filter_.admits(database_.value(position, filter_.distance->metric)))
    return;
  game.rows.push_back({position, {outcome}, keeping});
}

}  // namespace merels

// Samples of the positions that arise in games.
#pragma once

#include <vector>

#include "study/search/filter.hpp"
#include "study/search/row_source.hpp"

namespace merels {

// Under rules without a no-progress limit, a game is broken off after this many quiet plies.
inline constexpr int self_play_limit = 50;

// Plays games in which both players choose at random among the moves that keep the value or, for
// `careless_percent` of the moves, among all. A game depends only on the seed and its number.
class SelfPlay {
 public:
  SelfPlay(Database database, Filter filter, std::uint64_t seed, int careless_percent,
           Loop loop = on_this_thread);

  // Plays the next games, and returns the positions that pass the filter and have a move, in order.
  // They have their outcomes and keeping moves, but no distances.
  std::vector<Labelled> play_games(std::size_t count, const ReportRows& report = {});

 private:
  struct Game;

  std::size_t play_stage(Game& game) const;
  void play_ply(Game& game) const;

  Database database_;
  Filter filter_;
  std::uint64_t seed_;
  int careless_percent_;
  Loop loop_;
  std::uint64_t games_played_ = 0;
};

}  // namespace merels

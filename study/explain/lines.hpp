// Lines of play that show a player why a position is won, or why it is only drawn.
#pragma once

#include <vector>

#include "db/query/database.hpp"

namespace merels {

// A line together with its positions: move i leads from position i to position i + 1.
struct PlayedLine {
  std::vector<Position> positions;
  std::vector<Move> moves = {};

  explicit PlayedLine(const Position& start) : positions{start} {}

  void add(const Move& move) {
    moves.push_back(move);
    positions.push_back(play(positions.back(), move));
  }

  void shorten_to(std::size_t plies) {
    moves.resize(plies);
    positions.resize(plies + 1);
  }
};

// What the winner plays for: the end of the game, or this lead in stones, board plus hand.
struct Aim {
  Colour winner = white;
  int lead = 1;

  // A player is convinced by one stone more than here, and only if that puts the winner ahead.
  static Aim from(const Position& position, Colour winner);

  bool operator==(const Aim&) const = default;
};

// Plays the `first` moves, and then the winner's against the most natural defence. The line ends
// with the game, or with a capture that reaches the aim for good, even among the `first` moves.
// Returns false if it stops short of that, for lack of a table or of distances.
bool play_to_aim(const Database& database, const Aim& aim, const std::vector<Move>& first,
                 PlayedLine& line);

// The defender's most natural way to keep a draw. It goes on while the other side's most natural
// try leaves only one move that does so.
PlayedLine holding_line(const Database& database, const Position& start, Colour defender_side);

}  // namespace merels

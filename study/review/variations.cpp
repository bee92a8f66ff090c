#include "study/review/variations.hpp"

#include <string>

#include "system/text.hpp"

namespace merels {
namespace {

class VariationFinder {
 public:
  VariationFinder(const Rules& rules, const Record& record, const Game& game)
      : rules_(rules),
        first_turn_(game.positions.front().turn),
        written_number_(first_written_number(record)),
        fen_number_(first_move_number(rules, record, game.positions.front())) {
    add_variations_of(record.moves, game, 0, 1);
  }

  std::vector<ReviewedVariation> found;

 private:
  // `line` is as much of `moves` as could be played, and begins `first_ply` plies into the game.
  void add_variations_of(const std::vector<WrittenMove>& moves, const Game& line, int first_ply,
                         int depth) {
    for (int at = 0; at < std::ssize(moves) && at < std::ssize(line.positions); ++at) {
      for (const Variation& variation : moves[at].variations) {
        add(variation.moves, moves[at], line.positions[at], first_ply + at, depth);
      }
    }
  }

  void add(const std::vector<WrittenMove>& moves, const WrittenMove& replaced,
           const Position& start, int ply, int depth) {
    Game line = {.positions = {start}};
    if (stands_in_place(moves.front(), replaced, ply)) {
      line = replay_variation(rules_, start, moves);
    } else {
      line.error = {"its number is not that of the move that it follows and should replace"};
    }
    ReviewedVariation& reviewed = found.emplace_back();
    reviewed.first_ply = ply;
    reviewed.depth = depth;
    reviewed.plies = unvalued_plies(line, fen_number_ + (first_turn_ + ply) / 2);
    reviewed.last = line.positions.back();
    for (const WrittenMove& move : moves) {
      reviewed.ends.push_back(move.end);
      reviewed.comments.push_back(move.comment);
    }
    if (line.error) {
      const WrittenMove& move = moves[line.moves.size()];
      const int faulty = ply + static_cast<int>(line.moves.size()) + 1;
      reviewed.error = {"illegal move " + quote(move.text) + " at ply " + std::to_string(faulty) +
                            ": " + line.error->reason,
                        move.line, faulty};
    }
    add_variations_of(moves, line, ply, depth + 1);
  }

  // A line that has another number belongs elsewhere, and would be valued for the wrong side here.
  [[nodiscard]] bool stands_in_place(const WrittenMove& first, const WrittenMove& replaced,
                                     int ply) const {
    const int half = first_turn_ + ply;
    if (!first.number) return !first.marked_black || half % 2 == 1;
    if (first.number == replaced.number && first.marked_black == replaced.marked_black) return true;
    return first.number == written_number_ + half / 2 && first.marked_black == (half % 2 == 1);
  }

  Rules rules_;
  Colour first_turn_;
  int written_number_;
  int fen_number_;
};

}  // namespace

std::vector<ReviewedPly> unvalued_plies(const Game& line, int number) {
  std::vector<ReviewedPly> plies;
  for (std::size_t ply = 0; ply < line.moves.size(); ++ply) {
    plies.push_back({.position = line.positions[ply], .move = line.moves[ply], .number = number});
    if (line.positions[ply].turn == black) ++number;
  }
  if (!plies.empty()) plies.back().stops = line.positions.back().pending_captures > 0;
  return plies;
}

std::vector<ReviewedVariation> unvalued_variations(const Rules& rules, const Record& record,
                                                   const Game& game) {
  return VariationFinder(rules, record, game).found;
}

}  // namespace merels

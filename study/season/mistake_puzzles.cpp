#include "study/season/mistake_puzzles.hpp"

#include <algorithm>

#include "db/index/symmetry.hpp"
#include "study/puzzles/appeal.hpp"
#include "system/io/names.hpp"

namespace merels {
namespace {

// The try is the move that was played, unless the record stops before that move's capture.
SheetPuzzle rated_entry(const Database& database, SheetPuzzle entry, const Move& played) {
  entry.puzzle = rated(database, entry.puzzle);
  const std::vector<Move> legal = legal_moves(entry.rules, entry.puzzle.position);
  if (std::find(legal.begin(), legal.end(), played) == legal.end()) {
    entry.player.clear();
  } else {
    entry.puzzle.tempting = try_of(database, entry.puzzle.position, played);
  }
  return entry;
}

}  // namespace

void MistakePuzzles::add(const Review& review, std::size_t ply, std::string source) {
  const ReviewedPly& made = review.plies[ply];
  const auto [place, is_new] = places_.try_emplace(
      {describe(review.rules), symmetry_key(review.rules.board(), made.position)}, misses_.size());
  if (is_new) {
    const Puzzle puzzle = {.position = made.position,
                           .game = review.moves_before(ply).value_or(std::vector<Move>())};
    const std::string player = tidy_name(review.record.player(made.position.turn));
    misses_.push_back(
        {review.database, {review.rules, puzzle, std::move(source), player}, made.move});
  }
  ++misses_[place->second].times;
}

void MistakePuzzles::solve(const ReportShare& report,
                           const std::function<void(const MissingTable&)>& on_missing) {
  for (std::size_t i = 0; i < misses_.size(); ++i) {
    report(static_cast<double>(i) / static_cast<double>(misses_.size()));
    Miss miss = misses_[i];
    try {
      std::optional<Puzzle> puzzle = unrated_puzzle_at(*miss.database, miss.entry.puzzle.position);
      if (!puzzle) continue;
      puzzle->game = miss.entry.puzzle.game;
      miss.appeal = appeal_of(miss.entry.rules, *puzzle);
      miss.entry.puzzle = std::move(*puzzle);
      solved_.push_back(std::move(miss));
    } catch (const MissingTableError& error) {
      on_missing(error.table());
    }
  }
  std::stable_sort(solved_.begin(), solved_.end(), [](const Miss& a, const Miss& b) {
    return std::pair(a.times, a.appeal) > std::pair(b.times, b.appeal);
  });
}

Sheet MistakePuzzles::sheet(const PuzzleFilter& filter, std::size_t count,
                            const ReportShare& report) const {
  Sheet chosen;
  for (std::size_t i = 0; i < solved_.size() && chosen.size() < count; ++i) {
    report(std::max(static_cast<double>(i) / static_cast<double>(solved_.size()),
                    static_cast<double>(chosen.size()) / static_cast<double>(count)));
    const Miss& miss = solved_[i];
    SheetPuzzle entry = rated_entry(*miss.database, miss.entry, miss.played);
    if (filter.admits(entry.puzzle.difficulty)) chosen.push_back(std::move(entry));
  }
  return chosen;
}

}  // namespace merels

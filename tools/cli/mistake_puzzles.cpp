#include "tools/cli/mistake_puzzles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "db/index/symmetry.hpp"
#include "study/puzzles/appeal.hpp"
#include "system/io/names.hpp"
#include "system/io/progress.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/season/openings.hpp"

namespace merels {
namespace {

// A position in which a player went wrong, as in the first game that had it.
struct Miss {
  const Database* database = nullptr;
  SheetPuzzle entry = {};
  Move played = {};
  int times = 0;
  int appeal = 0;
};

class Misses {
 public:
  void add(const Review& review, std::size_t ply, const std::string& file) {
    const ReviewedPly& made = review.plies[ply];
    const Record& record = review.record;
    const auto [place, is_new] =
        places_.try_emplace({describe(review.rules), symmetry_key(made.position)}, list_.size());
    if (is_new) {
      const std::string number = move_number(review, ply);
      const std::string source = fmt::format(
          "{} - {}, move {} ({}, game {})", player_name(record, white), player_name(record, black),
          number.substr(0, number.find('.')), file, record.number);
      const Puzzle puzzle = {.position = made.position,
                             .game = moves_before(review, ply).value_or(std::vector<Move>())};
      list_.push_back({review.database,
                       {review.rules, puzzle, source, tidy_name(record.player(made.position.turn))},
                       made.move});
    }
    ++list_[place->second].times;
  }

  [[nodiscard]] const std::vector<Miss>& list() const { return list_; }

 private:
  std::vector<Miss> list_;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> places_;  // by rules and key
};

// Those misses at which a puzzle starts, with their solutions, in the order of the sheet.
std::vector<Miss> with_solutions(const std::vector<Miss>& misses, GameFiles& files) {
  std::vector<Miss> sound;
  ProgressMeter progress("Finding solutions", ProgressMeter::Shown::on_terminal);
  for (std::size_t i = 0; i < misses.size(); ++i) {
    progress.update(static_cast<double>(i) / static_cast<double>(misses.size()));
    Miss miss = misses[i];
    try {
      std::optional<Puzzle> puzzle = unrated_puzzle_at(*miss.database, miss.entry.puzzle.position);
      if (!puzzle) continue;
      puzzle->game = miss.entry.puzzle.game;
      miss.appeal = appeal_of(miss.entry.rules, *puzzle);
      miss.entry.puzzle = std::move(*puzzle);
      sound.push_back(std::move(miss));
    } catch (const MissingTableError& error) {
      progress.clear();
      files.complain_of_table(with_advice(error));
    }
  }
  std::stable_sort(sound.begin(), sound.end(), [](const Miss& a, const Miss& b) {
    return std::pair(a.times, a.appeal) > std::pair(b.times, b.appeal);
  });
  return sound;
}

// The try is the move that was played, unless the record stops before that move's capture.
SheetPuzzle rated_entry(const Miss& miss) {
  SheetPuzzle entry = miss.entry;
  entry.puzzle = rated(*miss.database, entry.puzzle);
  const std::vector<Move> legal = legal_moves(entry.rules, entry.puzzle.position);
  if (std::find(legal.begin(), legal.end(), miss.played) == legal.end()) {
    entry.player.clear();
  } else {
    entry.puzzle.tempting = try_of(*miss.database, entry.puzzle.position, miss.played);
  }
  return entry;
}

}  // namespace

Sheet mistake_puzzles(GameFiles& files, const PlayerChoice& players, const PuzzleFilter& filter,
                      std::size_t count) {
  Misses misses;
  const bool any = players.review(files, [&](const Review& review, const std::string& file) {
    for (std::size_t i = 0; i < review.plies.size(); ++i) {
      const ReviewedPly& ply = review.plies[i];
      if (ply.mistake() && players.includes(review.record, ply.position.turn) &&
          filter.admits(ply.position, ply.before.outcome)) {
        misses.add(review, i, file);
      }
    }
  });
  if (!any) return {};
  const std::vector<Miss> sound = with_solutions(misses.list(), files);
  Sheet sheet;
  ProgressMeter progress("Rating puzzles", ProgressMeter::Shown::on_terminal);
  for (std::size_t i = 0; i < sound.size() && sheet.size() < count; ++i) {
    progress.update(std::max(static_cast<double>(i) / static_cast<double>(sound.size()),
                             static_cast<double>(sheet.size()) / static_cast<double>(count)));
    SheetPuzzle entry = rated_entry(sound[i]);
    if (filter.admits(entry.puzzle.difficulty)) sheet.push_back(std::move(entry));
  }
  progress.clear();
  tell_message(
      fmt::format("merels: {}, from {} with a mistake, {} of them with only one right move",
                  counted(sheet.size(), "puzzle", "puzzles"),
                  counted(misses.list().size(), "position", "positions"), sound.size()));
  return sheet;
}

}  // namespace merels

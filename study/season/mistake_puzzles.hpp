// Turns the mistakes of recorded games into puzzles, no two alike up to symmetry.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "study/puzzles/generator.hpp"
#include "study/review/review.hpp"

namespace merels {

// Its functions are called in the order in which they stand here.
class MistakePuzzles {
 public:
  // Notes the mistake at this index of the plies. `source` names the game for the sheet.
  void add(const Review& review, std::size_t ply, std::string source);

  // Keeps only the positions at which a puzzle starts, and at which no table is missing.
  void solve(const ReportShare& report, const std::function<void(const MissingTable&)>& on_missing);

  // Up to `count` puzzles of a difficulty that is wanted. The mistakes that were made most often
  // come first, and among equals the most appealing.
  [[nodiscard]] Sheet sheet(const PuzzleFilter& filter, std::size_t count,
                            const ReportShare& report) const;

  [[nodiscard]] std::size_t positions() const { return places_.size(); }
  [[nodiscard]] std::size_t solved() const { return solved_.size(); }

 private:
  // A position in which a player went wrong, as in the first game that had it.
  struct Miss {
    const Database* database = nullptr;
    SheetPuzzle entry = {};
    Move played = {};
    int times = 0;
    int appeal = 0;
  };

  std::vector<Miss> misses_;
  std::map<std::pair<std::string, std::uint64_t>, std::size_t> places_;  // by rules and key
  std::vector<Miss> solved_;                                             // in the sheet's order
};

}  // namespace merels

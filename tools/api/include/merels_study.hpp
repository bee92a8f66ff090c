// Searches, samples, statistics, reviews and puzzles for C++17 and later, on top of merels_study.h,
// whose comments say what each call does. Every failure throws merels::Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "merels.hpp"
#include "merels_study.h"

namespace merels {
inline namespace v1 {

using Search = merels_search;
using Sampling = merels_sampling;
using Progress = merels_progress;
using PuzzleOptions = merels_puzzle_options;

struct Row {
  Position position = {};
  Value value;
  std::vector<Move> best;  // the moves that keep the outcome
  std::uint64_t key = 0;
  Outcome other_outcome = Outcome::unknown;
};

// The rows of a search or a sample, which are made as they are asked for.
class Rows {
 public:
  Rows(const Database& database, const Search& search)
      : Rows(internal::result_of<merels_rows*>(merels_find, database.handle(), &search)) {}
  Rows(const Database& database, const Sampling& sampling)
      : Rows(internal::result_of<merels_rows*>(merels_sample, database.handle(), &sampling)) {}

  [[nodiscard]] Progress progress() const {
    return internal::result_of<Progress>(merels_rows_progress, handle_.get());
  }

  // Returns nothing after the last row.
  std::optional<Row> next() {
    while (waiting_ == 0) {
      if (progress().done != 0) return std::nullopt;
      internal::check(merels_next_rows(handle_.get(), &next_, &waiting_));
    }
    --waiting_;
    const merels_row& row = *next_++;
    return Row{row.position,
               internal::unpack(row.value),
               {row.best, row.best + row.best_count},
               row.key,
               Outcome{row.other_outcome}};
  }

  // Skips the rest of the rows, and returns how many there were in all.
  std::uint64_t total() {
    waiting_ = 0;
    while (progress().done == 0) internal::check(merels_skip_rows(handle_.get()));
    return progress().found;
  }

 private:
  explicit Rows(merels_rows* rows) : handle_(rows, merels_free_rows) {}

  internal::Owner<merels_rows> handle_;
  const merels_row* next_ = nullptr;
  std::size_t waiting_ = 0;  // the rows of the latest step that have not been returned
};

struct Puzzle {
  Position position = {};
  Outcome outcome = Outcome::win;  // that the side to move must keep
  int difficulty = 0;
  std::vector<Move> solution;
};

class Puzzles {
 public:
  explicit Puzzles(const Database& database, const PuzzleOptions& options = {})
      : handle_(
            internal::result_of<merels_puzzles*>(merels_make_puzzles, database.handle(), &options),
            merels_free_puzzles) {}

  // Returns nothing if a long search finds no more.
  std::optional<Puzzle> next() {
    const auto* found =
        internal::result_of<const merels_puzzle*>(merels_next_puzzle, handle_.get());
    if (found == nullptr) return std::nullopt;
    return Puzzle{found->position,
                  Outcome{found->outcome},
                  found->difficulty,
                  {found->solution, found->solution + found->length}};
  }

 private:
  internal::Owner<merels_puzzles> handle_;
};

// These two point to the structs of merels_study.h, and own them.
using Statistics = internal::Owner<const merels_statistics>;
using Review = internal::Owner<const merels_review>;

inline Statistics statistics(const Database& database,
                             merels_counting counting = MERELS_POSITIONS) {
  return {internal::result_of<const merels_statistics*>(merels_gather_statistics, database.handle(),
                                                        counting),
          merels_free_statistics};
}

inline Review review(const Database& database, const std::string& text,
                     const std::string& format = "") {
  return {internal::result_of<const merels_review*>(merels_review_games, database.handle(),
                                                    text.data(), text.size(), format.c_str()),
          merels_free_review};
}

}  // namespace v1
}  // namespace merels

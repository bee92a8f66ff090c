// Finds positions that are too rare to come across by chance, by reading whole tables.
#pragma once

#include <vector>

#include "study/search/filter.hpp"
#include "study/search/sample/random_positions.hpp"
#include "system/loop.hpp"

namespace merels {

// A way to list candidates: all the matches of one subspace and outcome, and few other positions.
struct CandidateSearch {
  enum class Kind : std::uint8_t {
    marked,         // the slots that `table` marks; for losses, only at the right distances
    unmarked,       // the slots that it does not mark, which include the draws
    before_losses,  // for win distances, which are not stored: the predecessors of losses
  };

  Kind kind = Kind::marked;
  TableId table = {};
  std::optional<DistanceRange> distance = {};
  std::uint64_t length = 0;  // an estimate of the number of candidates
};

// Returns the search that is expected to give the fewest candidates.
CandidateSearch best_search(const Store& store, const Rules& rules, const Filter& filter,
                            const Subspace& subspace, Outcome outcome);

// The slots that a search finds, from which positions are then drawn.
class CandidateList {
 public:
  struct Pick {
    std::size_t entry = 0;  // its index in positions()
    Position position = {};
  };

  CandidateList(const Store& store, const CandidateSearch& search, Loop loop);

  [[nodiscard]] std::size_t size() const { return slots_.size(); }

  // Returns one position for each entry of the list. The entry also stands for its images.
  [[nodiscard]] std::vector<Position> positions(const Rules& rules) const;

  // How many calls of pick() it takes, on average, to get one given position.
  [[nodiscard]] std::uint64_t chances() const;

  // Draws an entry and one of the board's symmetries, with White to move. A position that several
  // such draws lead to is returned for only one of them, so that all positions are equally likely.
  [[nodiscard]] std::optional<Pick> pick(RandomPositions& random) const;

 private:
  TableId table_;
  Index index_;
  std::vector<Slot> slots_;
};

}  // namespace merels

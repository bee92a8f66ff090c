// Finds positions that are too rare to come across by chance, by reading whole tables.
#pragma once

#include <vector>

#include "db/query/sample/filter.hpp"
#include "db/query/sample/random_positions.hpp"
#include "db/table/folder.hpp"

namespace merels {

// A way to list every match of one subspace and outcome, and few other positions.
struct Search {
  enum class Kind : std::uint8_t {
    marked,         // the slots that `table` marks; for losses, only at the right distances
    unmarked,       // those that it does not, which include the draws
    before_losses,  // wins, whose distances are not stored: one move before losses of a ply less
  };

  Kind kind = Kind::marked;
  TableId table = {};
  std::optional<DistanceRange> distance = {};
  std::uint64_t length = 0;  // of the list, roughly
};

// The one that gives the shortest list.
Search best_search(const Store& store, const Rules& rules, const Filter& filter,
                   const Subspace& subspace, Outcome outcome);

class Shortlist {
 public:
  Shortlist(const Folder& folder, const Search& search);

  // How many calls of pick() it takes, on average, to get one given position.
  [[nodiscard]] std::uint64_t chances() const;

  // Every arrangement on the list is equally likely, with White to move. Now and then there is
  // none, which makes up for those that symmetry would otherwise bring up more often.
  [[nodiscard]] std::optional<Position> pick(RandomPositions& random) const;

 private:
  TableId table_;
  Index index_;
  std::vector<Slot> slots_;
};

}  // namespace merels

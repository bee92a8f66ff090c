// Counts of a database's wins, draws, losses and distances. They come from the summaries at the
// front of the tables, so no block is read.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "db/table/store.hpp"

namespace merels {

// The longest distance in a histogram, and a position that has it.
struct Longest {
  int plies = 0;
  Position example = {};
};

// How many wins, or losses, there are at each distance.
struct DistanceHistogram {
  std::vector<std::uint64_t> counts = {};  // by plies, up to the longest
  std::optional<Longest> longest = {};     // nothing if there are no such positions

  [[nodiscard]] std::uint64_t at(std::size_t plies) const {
    return plies < counts.size() ? counts[plies] : 0;
  }
};

// The histograms of one metric.
struct DistanceTally {
  DistanceHistogram wins = {};
  DistanceHistogram losses = {};

  // The sum of the distances of all wins and losses.
  [[nodiscard]] std::uint64_t total_plies() const;

  // One more than the longest distance.
  [[nodiscard]] std::size_t size() const;
};

// The counts of one subspace, or the sum of several.
struct Tally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  std::optional<DistanceTally> dtc = {};  // nothing if its tables are not stored
  std::optional<DistanceTally> dtw = {};
};

struct SubspaceTally {
  Subspace subspace = {};
  Tally tally = {};
};

// How many solved subspaces have, and how many lack, the tables of one metric.
struct DistanceCoverage {
  std::size_t present = 0;
  std::size_t missing = 0;

  [[nodiscard]] bool partial() const { return present > 0 && missing > 0; }
};

struct Statistics {
  Rules rules = {};
  bool by_classes = false;
  bool only_reachable = false;
  std::vector<SubspaceTally> solved = {};  // in the order of subspaces()
  std::size_t unsolved = 0;
  Tally total = {};  // has a distance only if every solved subspace that can have it does
  DistanceCoverage dtc = {};
  DistanceCoverage dtw = {};
};

// With `by_classes`, positions that are equal under the symmetries of the board count once. With
// `only_reachable`, it throws MissingTableError unless every solved subspace has such counts.
Statistics gather_statistics(const Store& store, const Rules& rules, bool by_classes,
                             bool only_reachable = false);

// How many positions a subspace has in all, or how many of them play can reach.
Count subspace_size(const Store& store, const Rules& rules, const Subspace& subspace,
                    bool only_reachable);

}  // namespace merels

// What `stats` reports. It all comes from the summaries at the front of the tables.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "db/table/store.hpp"

namespace merels {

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

struct DistanceTally {
  DistanceHistogram wins = {};
  DistanceHistogram losses = {};

  [[nodiscard]] std::uint64_t total_plies() const;

  // One more than the longest distance.
  [[nodiscard]] std::size_t size() const;
};

struct Tally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  std::optional<DistanceTally> dtc = {};  // nothing without tables
  std::optional<DistanceTally> dtw = {};
};

struct SubspaceTally {
  Subspace subspace = {};
  Tally tally = {};
};

struct DistanceCoverage {
  std::size_t present = 0;
  std::size_t missing = 0;

  [[nodiscard]] bool partial() const { return present > 0 && missing > 0; }
};

struct Statistics {
  Rules rules = {};
  bool by_classes = false;
  std::vector<SubspaceTally> solved = {};  // in the order of subspaces()
  std::size_t unsolved = 0;
  Tally total = {};  // has a distance only if every solved subspace that can have it does

  // How many solved subspaces have, and how many lack, the tables of each distance.
  DistanceCoverage dtc = {};
  DistanceCoverage dtw = {};
};

Statistics gather_statistics(const Store& store, const Rules& rules, bool by_classes);

// A sentence for each way in which the totals fall short of the whole game.
std::vector<std::string> incompleteness_notes(const Statistics& statistics);

// What is counted and how, in a few sentences, followed by the notes above.
std::vector<std::string> counting_notes(const Statistics& statistics);

}  // namespace merels

// Labels positions for machine learning, with their values and the moves that keep those values.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

// The block cache of `sample` and `find`. Games and searches come back to the tables of a few
// subspaces again and again, and it should hold those. The size is an estimate.
inline constexpr std::size_t label_cache_bytes = std::size_t{384} << 20;

struct Labelled {
  Position position = {};
  Value value = {};
  std::vector<Move> keeping_moves = {};
};

// Which labels to work out. The keeping moves need the outcome.
struct Labels {
  std::optional<Metric> value = Metric::dtw;
  bool keeping_moves = true;
};

// An outcome is unknown if the position needs a missing table, or if one of its moves does and they
// are wanted.
std::vector<Labelled> label(const Database& database, std::span<const Position> positions,
                            Labels labels, Loop loop, const ReportShare& report = {});

// The same, but throws MissingTableError for the first row that lacks a label.
std::vector<Labelled> label_all(const Database& database, std::span<const Position> positions,
                                Labels labels, Loop loop, const ReportShare& report = {});

}  // namespace merels

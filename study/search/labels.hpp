// Labels positions for machine learning, with their values and the moves that keep those values.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

// The block cache for labelling. It should hold the tables of a subspace and of those that its
// moves lead to, or blocks are decoded repeatedly. The size is an estimate.
inline constexpr std::size_t label_cache_bytes = std::size_t{768} << 20;

struct Labelled {
  Position position = {};
  Value value = {};
  std::vector<Move> keeping_moves = {};
};

// Receives the number of rows that have been found so far. Any thread may call it.
using ReportRows = std::function<void(std::size_t rows)>;

// Labels the positions. An outcome is unknown if the position or one of its moves
// needs a missing table. Several threads may call `report` at once.
std::vector<Labelled> label(const Database& database, std::span<const Position> positions,
                            const std::function<void(double share_done)>& report = {},
                            Loop loop = on_all_cores);

// Throws MissingTableError for the first row whose outcome is unknown.
void require_labelled(const Database& database, std::span<const Labelled> rows);

}  // namespace merels

// What a learner is told of a position.
#pragma once

#include <span>
#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Enough for the tables of a subspace and of those that its moves lead to.
inline constexpr std::size_t label_cache_bytes = std::size_t{768} << 20;

struct Labelled {
  Position position = {};
  Value value = {};
  std::vector<Move> keeping_moves = {};
};

// On all cores. An outcome is unknown if the position or one of its moves needs a missing table.
std::vector<Labelled> label(const Database& database, std::span<const Position> positions);

}  // namespace merels

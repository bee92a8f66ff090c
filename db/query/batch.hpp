// Looks many positions up at once, through the routine of look_up.hpp. Each function gives what
// Database gives for one position, and calls `take` once for each row, on the loop's threads.
#pragma once

#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

// The positions of a batch, in whatever form the caller keeps them.
struct Batch {
  Batch(std::size_t count, std::function<Position(std::size_t row)> position_at)
      : size(count), at(std::move(position_at)) {}

  // NOLINTNEXTLINE(google-explicit-constructor): a list of positions is the plainest batch
  Batch(const std::vector<Position>& positions)
      : Batch(positions.size(), [&positions](std::size_t row) { return positions[row]; }) {}

  std::size_t size;
  std::function<Position(std::size_t row)> at;
};

// As Database::try_value(), but with distances beyond `wanted` only if the game is over.
void for_each_value(const Database& database, const Batch& batch, Metric wanted,
                    const std::function<void(std::size_t row, const Value& value)>& take, Loop loop,
                    const ReportShare& report = {});

std::vector<Value> try_values(const Database& database, const Batch& batch, Metric wanted,
                              Loop loop, const ReportShare& report = {});

// The moves come in the order of legal_moves(), and `before` counts those of all earlier rows.
using TakeMoves =
    std::function<void(std::size_t row, std::size_t before, std::span<const RankedMove> moves)>;

// As Database::moves_by_value(), but never with distances beyond `wanted`.
void for_each_move_values(const Database& database, const Batch& batch, Metric wanted,
                          const TakeMoves& take, Loop loop);

// `certain` is false if a move is left out because it needs a missing table.
using TakeKeeping = std::function<void(std::size_t row, std::span<const Move> moves, bool certain)>;

// The legal moves that are known to keep each position's own outcome, which `outcome_at` gives. A
// row has none if that is unknown.
void for_each_keeping_moves(const Database& database, const Batch& batch,
                            const std::function<Outcome(std::size_t row)>& outcome_at,
                            const TakeKeeping& take, Loop loop, const ReportShare& report = {});

}  // namespace merels

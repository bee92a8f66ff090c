// A plain retrograde solver on game/ alone: the tests' oracle and the benchmarks' baseline.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "game/position.hpp"
#include "game/value.hpp"

namespace merels {

// Solves each subspace when it is first needed and keeps it, at 8 bytes a position up to symmetry.
// It is not thread-safe, and is meant for games of up to about five stones a side.
class ReferenceSolver {
 public:
  // `images` is how many different positions the board's symmetries make of this one.
  using Visit = std::function<void(const Position&, const Value&, int images)>;

  explicit ReferenceSolver(const Rules& rules);
  ReferenceSolver(const ReferenceSolver&) = delete;
  ReferenceSolver& operator=(const ReferenceSolver&) = delete;
  ~ReferenceSolver();

  // The position must have no pending captures, and the side not to move three stones or more.
  // Under a no-progress limit this is the value at a count of 0, and has no dtw.
  Value value(const Position& position);

  // Visits one image of every position with these counts, the mover's first. White is to move.
  void for_each(std::array<int, 2> board, std::array<int, 2> hands, const Visit& visit);

 private:
  struct Entry;
  struct Table;

  const Entry& entry(const Position& position);
  Table& solved(std::array<int, 2> board, std::array<int, 2> hands);
  std::unique_ptr<Table>& table_for(std::array<int, 2> board, std::array<int, 2> hands);
  void look_ahead(Table& table, bool cyclic);
  void work_back(const Table& table, int kind, int plies, Table& earlier) const;
  [[nodiscard]] Value value(const Entry& entry) const;

  Rules rules_;
  std::vector<std::unique_ptr<Table>> tables_;
};

}  // namespace merels

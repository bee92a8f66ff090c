// Feeds the values of conversions (placements and captures) into the retrograde iterations.
//
// A conversion leads into a subspace that is already solved, so its value is known in advance. An
// attacker's position is scheduled for the iteration in which its best conversion wins. A
// defender's is scheduled for the iteration by which all its conversions lose; from then on it is
// lost as soon as its quiet moves all lose too. To seed a position is to hand it to its iteration.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// The positions of one matrix that are seeded together, in at most one of two forms.
struct Seeds {
  // A bit for each cell, which the caller may overwrite. Some may be decided or seeded already.
  std::span<std::uint8_t> bits = {};
  // Just the tiles that have seeds. None of these is decided or seeded already.
  std::span<const TileBits> tiles = {};
};

class Conversions {
 public:
  Conversions() = default;
  Conversions(const Conversions&) = delete;
  Conversions& operator=(const Conversions&) = delete;
  virtual ~Conversions() = default;

  // The earliest iteration for which a position may be scheduled, or nothing if none is left.
  [[nodiscard]] virtual std::optional<int> next_iteration() const = 0;

  // Returns the matrix's positions that are scheduled for next_iteration(), and may use `list` to
  // hold them. Call it before that iteration decides any position of the matrix. Threads may seed
  // different matrices at once.
  virtual Seeds seed(MatrixId matrix, TileList& list) = 0;

  // Moves on to the next scheduled iteration. Call it after seeding every matrix.
  virtual void end_iteration() = 0;
};

// For outcomes and dtc: a plane of bits for each iteration. Each matrix is handed over whole.
class BitConversions : public Conversions {
 public:
  explicit BitConversions(Role mover) : flip_(outcome_flip(mover)) {}

  // Schedules `plane`, which is what the mover's plane would be if the only moves were the
  // conversions that count by `iteration`.
  void add(int iteration, Plane plane) { planes_.emplace(iteration, std::move(plane)); }

  [[nodiscard]] std::optional<int> next_iteration() const override;
  Seeds seed(MatrixId matrix, TileList& list) override;
  void end_iteration() override { planes_.erase(planes_.begin()); }

 private:
  std::uint8_t flip_;
  std::map<int, Plane> planes_;
};

// For dtw: each cell of a plane of bytes holds the distance through its conversions, which gives
// its iteration. The recorder writes to the same plane, but only distances that have already been
// reached, so it never schedules a position again.
class ByteConversions : public Conversions {
 public:
  ByteConversions(const Kernels& kernels, const Plane& distances, Role mover);

  [[nodiscard]] std::optional<int> next_iteration() const override;
  Seeds seed(MatrixId matrix, TileList& list) override;
  void end_iteration() override;

 private:
  [[nodiscard]] std::span<std::uint8_t> next_in_tiles(MatrixId matrix);

  const Kernels& kernels_;
  const Plane& distances_;
  Role mover_;
  // An iteration seeds few of the cells, so each tile and each matrix remembers its next distance,
  // and is not read until then.
  std::vector<std::uint8_t> next_in_tile_;
  std::vector<std::uint8_t> next_in_matrix_;
  std::uint8_t next_;
};

}  // namespace merels

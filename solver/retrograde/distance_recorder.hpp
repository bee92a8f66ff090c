// Records the iteration in which each position is decided, which is its distance.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <span>

#include "solver/moves/context.hpp"

namespace merels {

// The base class records nothing, and serves when only outcomes are wanted. Threads may call note()
// at once.
class DistanceRecorder {
 public:
  DistanceRecorder() = default;
  DistanceRecorder(const DistanceRecorder&) = delete;
  DistanceRecorder& operator=(const DistanceRecorder&) = delete;
  virtual ~DistanceRecorder() = default;

  // Called before each iteration, by one thread.
  virtual void begin(int /*iteration*/) {}

  // Records the positions of a matrix whose bits are set.
  virtual void note(MatrixId /*matrix*/, std::span<const std::uint8_t> /*bits*/) {}

  // Records positions that are given by their canonical cells.
  virtual void note(std::span<const Cell> /*cells*/) {}
};

// Writes distances to the end into a plane of bytes, as numbers of the attacker's moves.
class DtwRecorder : public DistanceRecorder {
 public:
  DtwRecorder(const Kernels& kernels, Plane& distances, Role mover)
      : kernels_(kernels), distances_(distances), mover_(mover) {}

  void begin(int iteration) override;
  void note(MatrixId matrix, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

 private:
  const Kernels& kernels_;
  Plane& distances_;
  Role mover_;
  std::uint8_t byte_ = 0;
};

// Counts the positions at each distance to the next capture, and keeps the distances of losses.
class DtcRecorder : public DistanceRecorder {
 public:
  DtcRecorder(SolverContext& context, TaskLoop& tasks, const Layout& layout, Role mover);

  void begin(int iteration) override;
  void note(MatrixId matrix, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

  [[nodiscard]] Summary summary() const;

  // The defender's distances as two digits in base 255, since one byte value means "not lost": a
  // dtc of 700 has the high digit 2 and the low digit 190. The low digits are stored as in any
  // defender's plane. The high digits are plain numbers, and null until iteration 255.
  [[nodiscard]] const Plane* low_digits() const { return low_digits_ ? &*low_digits_ : nullptr; }
  [[nodiscard]] const Plane* high_digits() const { return high_digits_ ? &*high_digits_ : nullptr; }

 private:
  void add(Count count, Cell first);
  [[nodiscard]] Cell first_cell(MatrixId matrix, ConstTiles tiles) const;
  Plane blank_plane();
  [[nodiscard]] std::uint8_t low_digit_byte() const;
  [[nodiscard]] std::uint8_t high_digit_byte() const;

  SolverContext& context_;
  TaskLoop& tasks_;
  const Layout& layout_;
  std::optional<Plane> low_digits_;
  std::optional<Plane> high_digits_;
  int iteration_ = 0;
  std::mutex mutex_;
  std::vector<Count> counts_;
  Cell example_;
  std::atomic<int> lowest_matrix_ = 0;  // so far in this iteration
};

}  // namespace merels

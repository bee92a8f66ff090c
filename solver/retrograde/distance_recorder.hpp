// Records the iteration in which each position is decided, which is its distance.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <span>

#include "solver/retrograde/loss_log.hpp"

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
  DtcRecorder(SolverContext& context, const Layout& layout, Role mover);

  void begin(int iteration) override;
  void note(MatrixId matrix, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

  [[nodiscard]] Summary summary() const;

  // Only the defender's recorder has these.
  [[nodiscard]] const LossLog& losses() const { return losses_.value(); }

 private:
  void add(Tally count, Cell first);
  [[nodiscard]] Cell first_cell(MatrixId matrix, ConstTiles tiles) const;

  SolverContext& context_;
  const Layout& layout_;
  std::optional<LossLog> losses_;
  int iteration_ = 0;
  std::mutex mutex_;
  std::vector<Tally> counts_;
  Cell example_;
  std::atomic<int> lowest_matrix_ = 0;  // so far in this iteration
};

}  // namespace merels

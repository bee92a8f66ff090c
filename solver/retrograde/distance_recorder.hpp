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

// Counts the positions at each distance to the next capture.
class DtcCounter : public DistanceRecorder {
 public:
  DtcCounter(SolverContext& context, const Layout& layout) : context_(context), layout_(layout) {}

  void begin(int iteration) override;
  void note(MatrixId matrix, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

  [[nodiscard]] Summary summary() const;

 private:
  void add(BurnsideSum count, Cell first);
  [[nodiscard]] Cell first_cell(MatrixId matrix, ConstTiles tiles) const;

  SolverContext& context_;
  const Layout& layout_;
  int iteration_ = 0;
  std::mutex mutex_;
  std::vector<BurnsideSum> counts_;
  Cell example_;
  std::atomic<int> lowest_matrix_ = 0;  // so far in this iteration
};

// Counts all positions and, if it is given their plane, the reachable ones. For the defender, it
// also keeps the distances.
class DtcRecorder : public DistanceRecorder {
 public:
  DtcRecorder(SolverContext& context, const Layout& layout, Role mover, SharedPlane reachable);

  void begin(int iteration) override;
  void note(MatrixId matrix, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

  [[nodiscard]] Summary summary() const { return all_.summary(); }
  [[nodiscard]] Summary reachable_summary() const { return among_reachable_.summary(); }
  [[nodiscard]] const LossLog& losses() const { return losses_.value(); }

 private:
  const BitKernels& kernels_;
  SharedPlane reachable_;
  DtcCounter all_;
  DtcCounter among_reachable_;
  std::optional<LossLog> losses_;
  int iteration_ = 0;
};

}  // namespace merels

// Ledgers note the iteration at which each position is decided, which is its distance.
#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "solver/moves/context.hpp"

namespace merels {

// This one notes nothing, for when only outcomes are wanted. Threads may write to a recorder at
// once.
class DistanceRecorder {
 public:
  DistanceRecorder() = default;
  DistanceRecorder(const DistanceRecorder&) = delete;
  DistanceRecorder& operator=(const DistanceRecorder&) = delete;
  virtual ~DistanceRecorder() = default;

  // Called before each iteration, by one thread.
  virtual void begin(int /*iteration*/) {}

  // `bits` start at byte `offset` of the matrix.
  virtual void note(MatrixId /*matrix*/, std::size_t /*offset*/,
                    std::span<const std::uint8_t> /*bits*/) {}

  // The first cell of each position.
  virtual void note(std::span<const Cell> /*cells*/) {}
};

// Writes plies to the end into a plane of bytes.
class DtwRecorder : public DistanceRecorder {
 public:
  DtwRecorder(const Kernels& kernels, Plane& distances, Role mover)
      : kernels_(kernels), distances_(distances), mover_(mover) {}

  void begin(int iteration) override;
  void note(MatrixId matrix, std::size_t offset, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

 private:
  const Kernels& kernels_;
  Plane& distances_;
  Role mover_;
  std::uint8_t byte_ = 0;
};

// Counts the positions at each distance to the next capture, and keeps the distances of losses.
// Needs each matrix noted whole.
class DtcRecorder : public DistanceRecorder {
 public:
  DtcRecorder(SolverContext& context, TaskLoop& tasks, const Layout& layout, Role mover);

  void begin(int iteration) override;
  void note(MatrixId matrix, std::size_t offset, std::span<const std::uint8_t> bits) override;
  void note(std::span<const Cell> cells) override;

  [[nodiscard]] Summary summary() const;

  // A defender's plane that holds dtc % 255, and, if any dtc is that long, one of plain dtc / 255.
  [[nodiscard]] const Plane* remainders() const { return remainders_ ? &*remainders_ : nullptr; }
  [[nodiscard]] const Plane* laps() const { return laps_ ? &*laps_ : nullptr; }

 private:
  void add(Count count, Cell first);
  Plane blank_plane();
  [[nodiscard]] std::uint8_t remainder_byte() const;
  [[nodiscard]] std::uint8_t lap_byte() const;

  SolverContext& context_;
  TaskLoop& tasks_;
  const Layout& layout_;
  std::optional<Plane> remainders_;
  std::optional<Plane> laps_;
  int iteration_ = 0;
  std::mutex mutex_;
  std::vector<Count> counts_;
  Cell example_;
};

}  // namespace merels

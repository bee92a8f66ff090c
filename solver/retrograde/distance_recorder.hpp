// Ledgers note the step at which each position is decided, which is its distance.
#pragma once

#include <mutex>
#include <optional>
#include <span>

#include "solver/moves/context.hpp"

namespace merels {

// This one notes nothing, for when only outcomes are wanted. Threads may write to a ledger at once.
class Ledger {
 public:
  Ledger() = default;
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;
  virtual ~Ledger() = default;

  // Called before each step, by one thread.
  virtual void begin(int /*step*/) {}

  // `bits` start at byte `offset` of the matrix.
  virtual void note(MatrixId /*matrix*/, std::size_t /*offset*/,
                    std::span<const std::uint8_t> /*bits*/) {}

  // The first cell of each position.
  virtual void note(std::span<const Cell> /*cells*/) {}
};

// Writes plies to the end into a plane of bytes.
class DtwLedger : public Ledger {
 public:
  DtwLedger(const Kernels& kernels, Plane& distances, Role mover)
      : kernels_(kernels), distances_(distances), mover_(mover) {}

  void begin(int step) override;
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
class DtcLedger : public Ledger {
 public:
  DtcLedger(Workshop& workshop, Crew& crew, const Layout& layout, Role mover);

  void begin(int step) override;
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

  Workshop& workshop_;
  Crew& crew_;
  const Layout& layout_;
  std::optional<Plane> remainders_;
  std::optional<Plane> laps_;
  int step_ = 0;
  std::mutex mutex_;
  std::vector<Count> counts_;
  Cell example_;
};

}  // namespace merels

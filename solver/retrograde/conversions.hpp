// Tells the retrograde steps when a position's exits begin to count.
//
// An attacker's position is *due* at the step at which its best exit wins. A defender's is due at
// the step by which all its exits have lost: from then on it is cornered, and falls as soon as its
// other moves lose too.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

class Exits {
 public:
  // Gets bits that start at a byte offset into the matrix, and may change them.
  using Take = std::function<void(std::size_t offset, std::span<std::uint8_t> bits)>;

  Exits() = default;
  Exits(const Exits&) = delete;
  Exits& operator=(const Exits&) = delete;
  virtual ~Exits() = default;

  // No position is due before this step. Nothing if none is left.
  [[nodiscard]] virtual std::optional<int> next_step() const = 0;

  // Hands over the matrix's positions that are due at next_step(), which is `step`. Threads may
  // release different matrices at once.
  virtual void release(int step, MatrixId matrix, const Take& take) = 0;

  // Every matrix has been released.
  virtual void end_step() = 0;
};

// For outcomes and dtc: a plane of bits for each step. Each matrix is handed over whole.
class BitExits : public Exits {
 public:
  explicit BitExits(Role mover) : flip_(outcome_flip(mover)) {}

  // `plane` is the mover's plane if only the exits up to `step` counted.
  void add(int step, Plane plane) { planes_.emplace(step, std::move(plane)); }

  [[nodiscard]] std::optional<int> next_step() const override;
  void release(int step, MatrixId matrix, const Take& take) override;
  void end_step() override { planes_.erase(planes_.begin()); }

 private:
  std::uint8_t flip_;
  std::map<int, Plane> planes_;
};

// For dtw: each cell of the mover's plane of bytes names its own step. The plane is shared with the
// ledger, which only ever writes distances that have been reached.
class ByteExits : public Exits {
 public:
  ByteExits(const Kernels& kernels, const Plane& distances, Role mover);

  [[nodiscard]] std::optional<int> next_step() const override;
  void release(int step, MatrixId matrix, const Take& take) override;
  void end_step() override;

 private:
  // Most steps concern few cells, so each piece of the plane remembers the next distance in it.
  static constexpr std::size_t piece = Layout::alignment;  // in bytes of each layer

  const Kernels& kernels_;
  const Plane& distances_;
  Role mover_;
  std::vector<std::uint8_t> next_in_piece_;
  std::uint8_t next_;
};

}  // namespace merels

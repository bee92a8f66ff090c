// Tells the retrograde iterations when a position's conversions begin to count.
//
// An attacker's position is *due* at the iteration at which its best exit wins. A defender's is due
// at the iteration by which all its conversions have lost: from then on it is cornered, and falls
// as prefetch next as its other moves lose too.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

class Conversions {
 public:
  // Gets bits that start at a byte offset into the matrix, and may change them.
  using Take = std::function<void(std::size_t offset, std::span<std::uint8_t> bits)>;

  Conversions() = default;
  Conversions(const Conversions&) = delete;
  Conversions& operator=(const Conversions&) = delete;
  virtual ~Conversions() = default;

  // No position is due before this iteration. Nothing if none is left.
  [[nodiscard]] virtual std::optional<int> next_iteration() const = 0;

  // Hands over the matrix's positions that are due at next_iteration(), which is `iteration`.
  // Threads may release different matrices at once.
  virtual void release(int iteration, MatrixId matrix, const Take& take) = 0;

  // Every matrix has been released.
  virtual void end_iteration() = 0;
};

// For outcomes and dtc: a plane of bits for each iteration. Each matrix is handed over whole.
class BitConversions : public Conversions {
 public:
  explicit BitConversions(Role mover) : flip_(outcome_flip(mover)) {}

  // `plane` is the mover's plane if only the conversions up to `iteration` counted.
  void add(int iteration, Plane plane) { planes_.emplace(iteration, std::move(plane)); }

  [[nodiscard]] std::optional<int> next_iteration() const override;
  void release(int iteration, MatrixId matrix, const Take& take) override;
  void end_iteration() override { planes_.erase(planes_.begin()); }

 private:
  std::uint8_t flip_;
  std::map<int, Plane> planes_;
};

// For dtw: each cell of the mover's plane of bytes names its own iteration. The plane is shared
// with the recorder, which only ever writes distances that have been reached.
class ByteConversions : public Conversions {
 public:
  ByteConversions(const Kernels& kernels, const Plane& distances, Role mover);

  [[nodiscard]] std::optional<int> next_iteration() const override;
  void release(int iteration, MatrixId matrix, const Take& take) override;
  void end_iteration() override;

 private:
  // Most iterations concern few cells, so each piece of the plane remembers the next distance in
  // it.
  static constexpr std::size_t piece = Layout::alignment;  // in bytes of each layer

  const Kernels& kernels_;
  const Plane& distances_;
  Role mover_;
  std::vector<std::uint8_t> next_in_piece_;
  std::uint8_t next_;
};

}  // namespace merels

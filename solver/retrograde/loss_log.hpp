// Keeps the distance to the next capture of each of the defender's losses, until it is encoded.
//
// Each iteration would have to fetch much of a plane of bytes from memory. So the iterations only
// append their losses to lists, and each matrix of bytes is made once, within the cache.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "solver/moves/context.hpp"

namespace merels {

class LossLog {
 public:
  LossLog(SolverContext& context, const Layout& layout)
      : context_(context), matrices_(layout.matrix_count()) {}

  // These add the set bits of a matrix, or positions by their canonical cells. Threads may call
  // them at once.
  void add(int distance, MatrixId matrix, std::span<const std::uint8_t> bits);
  void add(int distance, std::span<const Cell> cells);

  // One byte value means "not lost", so a distance has two digits in base 255: 700 has the high
  // digit 2 and the low digit 190.
  enum Digit : std::uint8_t { low_digit, high_digit };

  [[nodiscard]] bool has_high_digits() const { return longest_ >= unwinnable; }

  // Shows one digit of the distances as if they were a defender's plane of bytes. Each thread needs
  // its own.
  class Digits {
   public:
    // `lost` must hold exactly the positions that were added to the log.
    Digits(const LossLog& log, const Plane& lost, Digit digit);

    [[nodiscard]] const Layout& layout() const { return lost_.layout(); }
    [[nodiscard]] static CellWidth cell_width() { return CellWidth::byte; }
    [[nodiscard]] Uniformity uniformity(MatrixId matrix) const {
      return lost_.uniformity(matrix) == Uniformity::zeros ? Uniformity::zeros : Uniformity::mixed;
    }

    // The result lasts until the next call.
    ConstTiles tiles(MatrixId matrix);

   private:
    struct alignas(byte_tile_size) Scratch : std::array<std::uint8_t, largest_byte_matrix> {};

    [[nodiscard]] std::uint8_t byte_of(int distance) const;

    const LossLog& log_;
    const Plane& lost_;
    Digit digit_;
    std::unique_ptr<Scratch> scratch_;
    std::optional<MatrixId> in_scratch_;
  };

 private:
  struct DenseLosses {
    int distance;
    std::span<const TileBits> tiles;
  };
  struct SparseLoss {
    int distance;
    Cell cell;
  };
  struct MatrixLosses {
    std::vector<DenseLosses> dense;
    std::vector<SparseLoss> sparse;
  };

  std::span<TileBits> add_room(int distance, MatrixId matrix, std::size_t tiles);

  SolverContext& context_;
  std::mutex mutex_;
  std::vector<MatrixLosses> matrices_;
  std::vector<Pages> pages_;  // These hold the tiles.
  std::span<TileBits> room_;  // what is left of the last page
  int longest_ = 0;
};

}  // namespace merels

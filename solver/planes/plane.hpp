// A plane has a cell for each position of a subspace, and says *where the side to move fails*:
//
//                            bit set            byte
//     attacker to move       cannot win         moves needed to win; 255 for never
//     defender to move       cannot hold        255 - the attacker's moves left; 0 for never
//
// Either way a higher cell is worse for the mover, and so better for whoever moves into it. That
// makes every step of the solver the same: plane = not (join of the other plane over all moves).
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "db/system/pages.hpp"
#include "solver/planes/layout.hpp"

namespace merels {

// The distance, in the attacker's moves, of a position that the attacker does not win.
inline constexpr std::uint8_t unwinnable = 255;

inline constexpr const char* too_long_for_dtw =
    "a game under these rules lasts over 506 plies, too long to store distances to the end";

// XOR with this symmetries a plane's byte into a distance, and back.
constexpr std::uint8_t distance_flip(Role mover) { return mover == attacker ? 0 : 255; }

// XOR with this symmetries a plane's bits into "the attacker wins", and back.
constexpr std::uint8_t outcome_flip(Role mover) { return mover == attacker ? 255 : 0; }

// Lets a whole matrix be passed over. `mixed` promises nothing.
enum class Uniformity : std::uint8_t { zeros, ones, mixed };

void fill_tiles(Tiles tiles, CellWidth cell_width, std::uint8_t byte);

// May hold anything at first. Threads may work on different matrices at once, or on single bits.
class Plane {
 public:
  Plane(PagePool& pool, const Layout& layout, CellWidth cell_width)
      : layout_(&layout),
        cell_width_(cell_width),
        pages_(pool, layer_count(cell_width) * layout.size()),
        uniformities_(layout.matrix_count(), Uniformity::mixed) {}

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] CellWidth cell_width() const { return cell_width_; }

  [[nodiscard]] ConstTiles tiles(MatrixId matrix) const { return place(matrix).view(); }
  [[nodiscard]] Tiles tiles(MatrixId matrix) { return place(matrix); }

  // A matrix of bits, as one stretch.
  [[nodiscard]] std::span<const std::uint8_t> bits(MatrixId matrix) const {
    return {place(matrix).data, place(matrix).layer_size()};
  }
  [[nodiscard]] std::span<std::uint8_t> bits(MatrixId matrix) {
    return {place(matrix).data, place(matrix).layer_size()};
  }

  // Whoever writes to a matrix keeps this true.
  [[nodiscard]] Uniformity uniformity(MatrixId matrix) const { return uniformities_[matrix]; }
  void set_uniformity(MatrixId matrix, Uniformity uniformity) {
    __atomic_store(&uniformities_[matrix], &uniformity, __ATOMIC_RELAXED);
  }
  void update_uniformity(MatrixId matrix);
  void make_uniform(MatrixId matrix, Uniformity uniformity);

  // One cell of bytes.
  [[nodiscard]] std::uint8_t& byte(Cell cell) {
    return place(cell.matrix).byte(cell.row, cell.column, cell.column % 8);
  }

  // Single bits, by Layout::bit(). These are atomic.
  [[nodiscard]] bool test(Bit bit) const {
    return (__atomic_load_n(byte_of(bit), __ATOMIC_RELAXED) & mask_of(bit)) != 0;
  }
  void set(Bit bit) { __atomic_fetch_or(byte_of(bit), mask_of(bit), __ATOMIC_RELAXED); }
  // True for the one thread that found the bit set.
  bool clear(Bit bit) {
    return (__atomic_fetch_and(byte_of(bit), ~mask_of(bit), __ATOMIC_RELAXED) & mask_of(bit)) != 0;
  }
  void prefetch(Bit bit) const { __builtin_prefetch(byte_of(bit)); }

 private:
  // The layers of a matrix lie one after another.
  [[nodiscard]] Tiles place(MatrixId matrix) const {
    const Layout::Extent& at = layout_->extent(matrix);
    return {pages_.data() + std::size_t{at.start} * layer_count(cell_width_), at.bands, at.stride,
            std::size_t{at.bands} * at.stride};
  }
  [[nodiscard]] std::uint8_t* byte_of(Bit bit) const { return pages_.data() + bit / 8; }
  static std::uint8_t mask_of(Bit bit) { return static_cast<std::uint8_t>(1 << bit % 8); }

  const Layout* layout_;
  CellWidth cell_width_;
  Pages pages_;
  std::vector<Uniformity> uniformities_;
};

// Null stands for a plane of all ones, as when the side to move has too few stones.
using SharedPlane = std::shared_ptr<const Plane>;

}  // namespace merels

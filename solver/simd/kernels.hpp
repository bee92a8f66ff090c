// The vector loops. Each is written once, and compiled for every instruction set.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "db/table/zero_suppression.hpp"
#include "solver/planes/tiles.hpp"
#include "solver/simd/image_shuffles.hpp"

namespace merels {

// A move of the outer ring, for a whole orbit.
struct BandMove {
  std::uint8_t before = 0;  // orbits, counted within their materials
  std::uint8_t after = 0;
  std::uint8_t order = 0;              // which images go where: see shuffle_number()
  ImageSet spoke_images = all_images;  // those in which this ring does its part of a spoke mill
};

// Picks the cells in which a move does, or does not, close a mill along a spoke.
struct SpokeFilter {
  const std::uint8_t* inner = nullptr;  // a band of bits: where the inner ring does its part
  ImageSet middle = 0;                  // the outer images for which the middle ring does
  bool closing = false;
};

// What is done to each cell of a result.
enum class Finish : std::uint8_t {
  keep,
  invert,
  invert_and_count,  // bytes only: invert, then add one unless that gives 255
};

// The eight rows of one band, as a file has them.
struct alignas(32) PlainRows {
  std::array<std::array<std::uint8_t, widest_band + 32>, image_count> rows;
};

// Kernels that differ by cell width. To *join* two cells is OR for bits and maximum for bytes.
struct MatrixKernels {
  // Joins the cells that `moves` lead to, in `source` seen through `symmetry`, into `target`.
  // Without filter.inner, all cells count.
  void (*pull)(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
               Symmetry symmetry, SpokeFilter filter);

  // Exchanges the outer and the inner ring.
  void (*transpose)(ConstTiles from, Tiles to);

  // to = finish(join(front, transpose(back))). This is bound by arithmetic, so on the side it
  // fetches `prefetch next`, a matrix of the same size, into the cache.
  void (*combine)(ConstTiles front, ConstTiles back, Finish finish, Tiles to,
                  const std::uint8_t* prefetch_next);

  // Between a band and its rows, each byte XOR `flip`.
  void (*untile)(ConstTiles from, int band, std::uint8_t flip, PlainRows& to);
  void (*retile)(const PlainRows& from, Tiles to, int band);
};

// Spans of bits are whole vectors of tiles, and `cells` are the layers that go with them.
struct Kernels {
  const char* name;
  MatrixKernels bits;
  MatrixKernels bytes;

  // How many bits are set in the chosen images of each outer and each inner orbit.
  std::uint64_t (*count)(ConstTiles matrix, const ImageSet* rows, const ImageSet* columns);

  // bits &= among ^ flip. Returns how many are left.
  std::uint64_t (*and_count)(std::span<std::uint8_t> bits, const std::uint8_t* among,
                             std::uint8_t flip);

  // target ^= bits
  void (*toggle)(std::uint8_t* target, std::span<const std::uint8_t> bits);

  // Writes `value` into each cell whose bit is set.
  void (*masked_store)(std::span<const std::uint8_t> bits, std::uint8_t value, Tiles cells);

  // With cells XOR `flip`: sets just the bits of those that equal `value`, and returns the least
  // that is above it, or 255.
  std::uint8_t (*match)(ConstTiles cells, std::uint8_t flip, std::uint8_t value,
                        std::span<std::uint8_t> bits);

  // Copies the bytes that are not 255, and returns how many. Both lengths are multiples of 8.
  std::size_t (*compress)(std::span<const std::uint8_t> from, std::uint8_t* to);

  ZeroSuppressor suppress_zeros;

  [[nodiscard]] const MatrixKernels& at(CellWidth cell_width) const {
    return cell_width == CellWidth::bit ? bits : bytes;
  }
};

// Those that this machine can run, best first.
std::vector<const Kernels*> available_kernels();

// By name ("avx2"), or the best if `name` is empty. Throws Error if the machine lacks it.
const Kernels& choose_kernels(std::string_view name);

}  // namespace merels

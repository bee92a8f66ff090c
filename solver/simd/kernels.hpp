// The solver's vector loops, or *kernels*, as a table of function pointers for each instruction
// set. Each kernel is written once, in one of the *-inl.hpp files, and Highway compiles it for
// every set.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "db/table/zero_suppression.hpp"
#include "solver/planes/tiles.hpp"
#include "solver/simd/image_shuffles.hpp"

namespace merels {

// One move on the rows' ring, made from all images of an orbit and for every column at once.
struct BandMove {
  std::uint8_t before = 0;             // the band that the move starts from
  std::uint8_t after = 0;              // the band that it leads to
  std::uint8_t shuffle = 0;            // which image leads to which: see shuffle_number()
  ImageSet spoke_images = all_images;  // the images in which this ring has its stone on the spoke
};

// Selects the cells in which a move does, or does not, close a mill along a spoke. Such a mill
// needs a stone on the spoke in all three rings. `inner` says where the columns' ring has one,
// `middle` where the middle ring has, and BandMove::spoke_images where the rows' ring has. In a
// transposed matrix the columns' ring is the outer one, despite the name.
struct SpokeFilter {
  const std::uint8_t* inner = nullptr;  // a band of bits; null selects every cell
  ImageSet middle = 0;                  // by the image of the row
  bool closing = false;                 // whether to select the cells with the mill, or the others
};

// What is done to each cell of a result before it is stored.
enum class Finish : std::uint8_t {
  keep,
  invert,
  invert_and_count,  // for bytes only: invert, then add one move unless the byte is 255
};

// The eight rows of one band, each as consecutive cells, which is the order of a table file. A row
// has room for one more vector, since kernels write whole vectors.
struct alignas(32) PlainRows {
  std::array<std::array<std::uint8_t, widest_band + 32>, image_count> rows;
};

// The kernels that differ by cell width. To *join* two cells is OR for bits and maximum for bytes.
struct MatrixKernels {
  // For each move, joins band `after` of `source` into band `before` of `target`, in the cells that
  // `filter` selects. `source` shows the board through `symmetry`.
  void (*pull)(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
               Symmetry symmetry, SpokeFilter filter);

  // Exchanges the outer and the inner ring.
  void (*transpose)(ConstTiles from, Tiles to);

  // to = finish(join(outer, transpose(inner))). This leaves the memory bus idle, so meanwhile it
  // fetches a matrix's worth of bytes at `prefetch_next` into the cache.
  void (*combine)(ConstTiles outer, ConstTiles inner, Finish finish, Tiles to,
                  const std::uint8_t* prefetch_next);

  // Copies a band into plain rows, with each byte XOR `flip`.
  void (*untile)(ConstTiles from, int band, std::uint8_t flip, PlainRows& to);
  // Copies plain rows into a band.
  void (*retile)(const PlainRows& from, Tiles to, int band);
};

// The kernels of one instruction set. Each span of bits must be whole vectors of tiles, and `cells`
// are the eight layers of bytes for the same cells.
struct Kernels {
  const char* name;
  MatrixKernels bits;
  MatrixKernels bytes;

  // Counts the set bits in the chosen images. `rows` has a set of images for each band, and
  // `columns` has one for each tile of a band.
  std::uint64_t (*count)(ConstTiles matrix, const ImageSet* rows, const ImageSet* columns);

  // bits &= among ^ flip. Returns how many bits are still set.
  std::uint64_t (*and_count)(std::span<std::uint8_t> bits, const std::uint8_t* among,
                             std::uint8_t flip);

  // target ^= bits
  void (*toggle)(std::uint8_t* target, std::span<const std::uint8_t> bits);

  // Writes `value` into each cell whose bit is set.
  void (*masked_store)(std::span<const std::uint8_t> bits, std::uint8_t value, Tiles cells);

  // Sets just the bits of the cells that equal `value`, and returns the least cell above `value`,
  // or 255 if there is none. Each cell is read XOR `flip`.
  std::uint8_t (*match)(ConstTiles cells, std::uint8_t flip, std::uint8_t value,
                        std::span<std::uint8_t> bits);

  // Copies the bytes that are not 255, and returns how many. The length of `from` must be a
  // multiple of 8, and `to` must be as long.
  std::size_t (*compress)(std::span<const std::uint8_t> from, std::uint8_t* to);

  ZeroSuppressor suppress_zeros;

  [[nodiscard]] const MatrixKernels& at(CellWidth cell_width) const {
    return cell_width == CellWidth::bit ? bits : bytes;
  }
};

// The kernels that this machine can run, best first.
std::vector<const Kernels*> available_kernels();

// The kernels with this name, such as "avx2", or the best if `name` is empty. Throws Error if the
// machine cannot run them.
const Kernels& choose_kernels(std::string_view name);

}  // namespace merels

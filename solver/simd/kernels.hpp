// The solver's vector loops, or *kernels*, as a table of function pointers for each instruction
// set. Each kernel is written once, in one of the *-inl.hpp files, and Highway compiles it for
// every set.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "db/table/zero_suppression.hpp"
#include "solver/planes/byte_tiles.hpp"
#include "solver/simd/image_shuffles.hpp"
#include "solver/simd/prefetcher.hpp"

namespace merels {

// One move on the rows' ring, made from all images of an orbit and for every column at once.
struct BandMove {
  std::uint8_t before = 0;             // the band that the move starts from
  std::uint8_t after = 0;              // the band that it leads to
  std::uint8_t shuffle = 0;            // which image leads to which: see shuffle_number()
  ImageSet spoke_images = all_images;  // the images in which this ring has its stone on the spoke
};

// Selects cells by the stones on a spoke, on which a move's mills depend. Usually `columns` says
// where the columns' ring has one, `middle_images` where the middle ring has, and
// BandMove::spoke_images where the rows' ring has. A mill then closes where all three meet.
struct SpokeFilter {
  const std::uint8_t* columns = nullptr;  // a band of bits; null selects every cell
  ImageSet middle_images = 0;             // by the image of the row
  ImageSet flipped_images = 0;            // for conditions that ask for a gap, or for nothing
  bool closing = false;  // whether to select the cells that meet the condition, or the others

  [[nodiscard]] ImageSet images(const BandMove& move) const {
    return (move.spoke_images & middle_images) ^ flipped_images;
  }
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

inline constexpr std::size_t row_stride = sizeof(PlainRows) / image_count;

// What find_due_cells() found.
struct DueCells {
  std::size_t count = 0;  // of tiles
  std::uint8_t next = 0;  // the least distance that is left
};

// One move for a whole band of bytes. `from` is the first tile of the band that it leads to.
struct BytePull {
  const std::uint8_t* from = nullptr;
  const TileShuffle* shuffle = nullptr;
  const std::uint8_t* columns = nullptr;  // as in SpokeFilter
  int step = 0;                           // bytes from one tile of `from` to the next
  ImageSet spoke_images = 0;              // from SpokeFilter::images()
  bool closing = false;                   // as in SpokeFilter
};

// For each band of a matrix, all the moves from it.
using BytePulls = std::span<const std::vector<BytePull>>;

// Where the pull kernel for bytes writes.
struct ByteTarget {
  OrientedTiles out;
  int tiles = 0;  // in a band of that view, without padding
  // Cells to join with the pulls, which lie in memory as `out` does, and may be `out` itself.
  const std::uint8_t* start = nullptr;
  // With this, the result is final: it is padded, and bypasses the cache. `out` must then be
  // aligned to a cache line, not transposed, and not `start`.
  std::optional<Finish> finish = {};
};

// The kernels for matrices of bits. Each span of bits must be whole vectors of tiles.
struct BitKernels {
  // For each move, ORs band `after` of `source` into band `before` of `target`, in the cells that
  // `filter` selects. `source` shows the board through `symmetry`.
  void (*pull)(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
               Symmetry symmetry, const SpokeFilter& filter, Prefetcher& prefetcher);

  // Exchanges the outer and the inner ring.
  void (*transpose)(ConstTiles from, Tiles to);

  // to = finish(outer | transpose(inner))
  void (*combine)(ConstTiles outer, ConstTiles inner, Finish finish, Tiles to);

  // Copies a band into plain rows, with each byte XOR `flip`.
  void (*untile)(ConstTiles from, int band, std::uint8_t flip, PlainRows& to);
  // Copies plain rows into a band.
  void (*retile)(const PlainRows& from, Tiles to, int band);

  // Counts the set bits in the chosen images. `rows` has a set of images for each band, and
  // `columns` has one for each tile of a band.
  std::uint64_t (*count)(ConstTiles matrix, const ImageSet* rows, const ImageSet* columns);

  // bits &= among ^ flip. Returns how many bits are still set.
  std::uint64_t (*mask_and_count)(std::span<std::uint8_t> bits, const std::uint8_t* among,
                                  std::uint8_t flip);

  // Keeps those of `bits` that are set in `from`, and clears them there. Returns how many.
  std::uint64_t (*extract)(std::span<std::uint8_t> bits, std::uint8_t* from);

  // target ^= bits
  void (*toggle)(std::uint8_t* target, std::span<const std::uint8_t> bits);

  // The same for listed tiles. Returns how many bits they have.
  std::uint64_t (*toggle_tiles)(std::uint8_t* target, std::span<const TileBits> tiles);

  // Writes the tiles that are not zero to `list`, and returns that part of it.
  std::span<const TileBits> (*list_tiles)(std::span<const std::uint8_t> bits, TileList& list);

  ZeroSuppressor suppress_zeros;
};

// The kernels for matrices of bytes. Where one takes a `flip`, it reads each cell XOR that.
struct ByteKernels {
  // Makes each cell of the target the maximum of its pulls. Returns the uniformity of a final
  // result, which could otherwise be found only by fetching it from memory again.
  Uniformity (*pull)(BytePulls pulls, const ByteTarget& target, Prefetcher& prefetcher);

  // The same as for bits.
  void (*untile)(ConstTiles from, int band, std::uint8_t flip, PlainRows& to);
  void (*retile)(const PlainRows& from, Tiles to, int band);

  // Writes `value` into each cell whose bit is set. `cells` are the same tiles as `bits`.
  void (*masked_store)(std::span<const std::uint8_t> bits, std::uint8_t value, std::uint8_t* cells);

  // The same for listed tiles.
  void (*store_in_tiles)(std::span<const TileBits> tiles, std::uint8_t value, std::uint8_t* cells);

  // Writes `value` into each cell whose bit is set, and 0 into the others.
  void (*bytes_of_bits)(std::span<const std::uint8_t> bits, std::uint8_t value,
                        std::uint8_t* cells);

  // Writes a bit for each cell, which is set if the cell is 255. The bits are XOR `flip` too.
  void (*bits_of_unwinnable)(const std::uint8_t* cells, std::uint8_t flip,
                             std::span<std::uint8_t> bits);

  // `next` has a distance for each tile of `cells`. For each tile where that is `value`, this lists
  // the cells that equal `value` in `found`, and raises the distance to the least cell above it, or
  // to 255. A vector of 255s must follow `next`.
  DueCells (*find_due_cells)(const std::uint8_t* cells, std::uint8_t flip, std::uint8_t value,
                             std::span<std::uint8_t> next, TileBits* found);

  // Copies the cells of a band that are in the chosen images and are not `left_out`, in any order,
  // and returns how many. `columns` has a set of images for each tile. `to` must be as long as the
  // band.
  std::size_t (*select)(const std::uint8_t* band, std::uint8_t left_out, ImageSet rows,
                        std::span<const ImageSet> columns, std::uint8_t* to);

  // Copies the bytes that are not 255, and returns how many. `to` must be as long as `from`.
  std::size_t (*compress)(std::span<const std::uint8_t> from, std::uint8_t* to);

  // The inverse: writes a byte for each bit of `marks`, which is the next of `from` if the bit is
  // set and 255 if not, XOR `flip`. Returns how many it took, and may read eight more.
  std::size_t (*expand)(ByteSpan marks, const std::uint8_t* from, std::uint8_t flip,
                        std::uint8_t* to);
};

// The kernels of one instruction set.
struct Kernels {
  const char* name;
  BitKernels bits;
  ByteKernels bytes;
};

// The kernels that this machine can run, best first.
std::vector<const Kernels*> available_kernels();

// The kernels with this name, such as "avx2", or the best if `name` is empty. Throws Error if the
// machine cannot run them.
const Kernels& choose_kernels(std::string_view name);

}  // namespace merels

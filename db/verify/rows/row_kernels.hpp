// The innermost loops of the full check, compiled for several instruction sets. They move and
// combine rows of scores, and know nothing of the rules. The solver's kernels are separate.
//
// A *group* is the scores of the eight images of one orbit, which are adjacent in a row.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace merels::verification {

// Rows are worked on in chunks of this many bytes, so that no loop has a remainder. It is the width
// of the widest vectors that are used (AVX2). A row of bits has at most 76 bytes, so wider ones
// would mostly hold padding.
inline constexpr int chunk_bytes = 32;

// A transposition reads and writes up to this many rows at once, whether or not they all exist.
inline constexpr int tile_rows = 32;

// Where a row of a matrix is stored in a plane.
struct RowLocation {
  std::uint16_t rank = 0;     // among the stored rows
  std::uint8_t symmetry = 0;  // its column c is column map_image(symmetry, c) of the stored row
};

// The rows of a matrix. Without `locations`, they all lie in order, padded to whole chunks.
struct Rows {
  std::uint8_t* first = nullptr;
  std::ptrdiff_t stride = 0;  // in bytes
  const RowLocation* locations = nullptr;
  bool has_symmetries = true;  // If not, every location has the identity, which is quicker.
};

// A row of a matrix, and the row of another that a move leads to from it.
struct RowPair {
  std::uint16_t row = 0;
  std::uint16_t next_row = 0;
};

// Says which scores tally() counts, and where. A score's bin is `score ^ flip`.
struct Tally {
  const std::uint8_t* columns = nullptr;  // a row with all ones in the columns that count
  int flip = 0;
  std::uint64_t weight = 0;       // what each score adds to its bin
  std::span<std::uint64_t> bins;  // fewer than there are scores; higher bins are not counted
};

// The kernels for scores of one size. Those that read a plane may read a chunk past its end.
struct ScoreKernels {
  int slot_bits;

  // For each pair, sets best[row] = max(best[row], next[next_row] & mask). Only `next` may have
  // locations.
  void (*keep_higher)(const Rows& best, const Rows& next, std::span<const RowPair> pairs,
                      const std::uint8_t* mask);

  // Copies the first `rows` rows of a matrix out of a plane.
  void (*copy)(Rows to, Rows stored, int rows);

  // Writes the transpose of `from`, which has `rows` rows and `columns` columns, to `to`. Neither
  // matrix may have locations.
  void (*transpose)(Rows to, Rows from, int rows, int columns);

  // Raises row i of `stored` to row images[i] of `best`, and touches nothing beyond those rows.
  void (*merge)(Rows stored, Rows best, std::span<const std::uint16_t> images);

  // Sets each score whose bit is set in `marks` to `marked`, and leaves the others as they are.
  void (*assign)(std::span<const std::uint8_t> marks, int marked, void* scores);

  // Writes a score for each bit of `marks`: the next of `marked` if it is set, and otherwise
  // `unmarked`. It may read a group past the end of `marked`. It is null for scores of one bit.
  void (*expand)(std::span<const std::uint8_t> marks, const void* marked, int unmarked,
                 void* scores);

  // Counts the scores of the first `rows` rows by their value. It is null for scores of one bit.
  void (*tally)(Rows stored, int rows, const Tally& tally);

  // Returns whether each bit of `marks` is set exactly if its score is not 0. It is null for scores
  // of one bit.
  bool (*marks_nonzero)(std::span<const std::uint8_t> marks, const void* scores);
};

struct RowKernels {
  std::array<ScoreKernels, 3> by_size;  // for 1, 8 and 16 bits

  // Counts the bits that are set in `mask` and in the `rows` rows of `width` bytes at `first`.
  // `mask` must be padded with zeros to whole 64-bit words, and each row is read as far.
  std::uint64_t (*count)(const std::uint8_t* first, int width, int rows, const std::uint8_t* mask);

  [[nodiscard]] const ScoreKernels& for_bits(int slot_bits) const { return by_size[slot_bits / 8]; }
};

// Returns the sets of kernels that this processor can run, the fastest first.
std::vector<const RowKernels*> available_row_kernels();

// Returns the first of those.
const RowKernels& row_kernels();

}  // namespace merels::verification

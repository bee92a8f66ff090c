// Compares the row kernels of each instruction set with plain loops, on random rows.
#include "db/verify/rows/row_kernels.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "db/index/rings.hpp"
#include "tests/support/catch.hpp"

namespace merels::verification {
namespace {

// A matrix of random scores, with spare rows for the kernels that work on whole tiles.
class RandomMatrix {
 public:
  RandomMatrix(int slot_bits, int row_count, int stride, std::mt19937& random)
      : slot_bits_(slot_bits),
        stride_(stride),
        bytes_((row_count + tile_rows) * stride + chunk_bytes) {
    std::generate(bytes_.begin(), bytes_.end(), [&] { return random(); });
  }

  [[nodiscard]] Rows rows(const RowLocation* locations = nullptr) {
    return {bytes_.data(), stride_, locations};
  }

  [[nodiscard]] int at(int row, int column) const {
    const std::uint8_t* first = &bytes_[row * stride_ + column * slot_bits_ / 8];
    return (first[0] | first[1] << 8) >> column * slot_bits_ % 8 & ((1 << slot_bits_) - 1);
  }

 private:
  int slot_bits_;
  int stride_;
  std::vector<std::uint8_t> bytes_;
};

// Each test runs for every set, every size of score, and widths from one group to over a chunk.
struct KernelCase {
  [[nodiscard]] RandomMatrix stored(int row_count) {
    return {bits, row_count, columns * bits / 8, random};
  }

  [[nodiscard]] RandomMatrix padded(int row_count, int column_count) {
    const int chunks = (column_count * bits / 8 + chunk_bytes - 1) / chunk_bytes;
    return {bits, row_count, chunks * chunk_bytes, random};
  }

  // Whether `matrix` holds expected(row, column) in its first `row_count` rows.
  template <class Expected>
  [[nodiscard]] bool holds(const RandomMatrix& matrix, int row_count,
                           const Expected& expected) const {
    for (int i = 0; i < row_count * columns; ++i) {
      if (matrix.at(i / columns, i % columns) != expected(i / columns, i % columns)) return false;
    }
    return true;
  }

  const RowKernels* set = GENERATE(from_range(available_row_kernels()));
  int bits = GENERATE(1, 8, 16);
  int columns = GENERATE(8, 24, 72, 280, 608);
  const ScoreKernels* kernels = &set->for_bits(bits);
  std::mt19937 random = std::mt19937(columns);
};

constexpr std::array<RowLocation, 8> scattered_rows = {
    {{3, 0}, {0, 1}, {1, 2}, {1, 3}, {2, 4}, {0, 5}, {3, 6}, {2, 7}}};

int located_score(const RandomMatrix& stored, int row, int column) {
  const RowLocation& location = scattered_rows.at(row);
  return stored.at(location.rank, map_image(Symmetry{location.symmetry}, column));
}

TEST_CASE_METHOD(KernelCase, "the row kernels copy and raise rows", "[kernels]") {
  CAPTURE(bits, columns);
  RandomMatrix source = stored(4);
  RandomMatrix copy = padded(8, columns);
  kernels->copy(copy.rows(), source.rows(scattered_rows.data()), 8);
  CHECK(holds(copy, 8, [&](int row, int column) { return located_score(source, row, column); }));

  RandomMatrix mask = padded(1, columns);
  const RandomMatrix before = padded(3, columns);
  constexpr std::array<RowPair, 3> pairs = {{{0, 7}, {1, 2}, {2, 5}}};
  for (const Rows& next : {copy.rows(), source.rows(scattered_rows.data())}) {
    RandomMatrix best = before;
    kernels->keep_higher(best.rows(), next, pairs, mask.rows().first);
    CHECK(holds(best, 3, [&](int row, int column) {
      return std::max(before.at(row, column),
                      copy.at(pairs.at(row).next_row, column) & mask.at(0, column));
    }));
  }
}

TEST_CASE_METHOD(KernelCase, "the row kernels transpose and merge matrices", "[kernels]") {
  CAPTURE(bits, columns);
  RandomMatrix from = padded(columns, 24);
  RandomMatrix best = padded(24, columns);
  kernels->transpose(best.rows(), from.rows(), columns, 24);
  CHECK(holds(best, 24, [&](int i, int j) { return from.at(j, i); }));

  const RandomMatrix before = stored(4);
  RandomMatrix merged = before;
  constexpr std::array<std::uint16_t, 3> images = {1, 2, 23};
  kernels->merge(merged.rows(), best.rows(), images);
  CHECK(holds(merged, 4, [&](int row, int column) {
    return std::max(before.at(row, column), row < 3 ? best.at(images.at(row), column) : 0);
  }));
}

TEST_CASE_METHOD(KernelCase, "the row kernels turn marks into scores", "[kernels]") {
  CAPTURE(bits, columns);
  RandomMatrix marks(1, 1, columns / 8, random);
  const std::span<const std::uint8_t> marks_row(marks.rows().first, columns / 8);
  const RandomMatrix before = stored(2);
  RandomMatrix scores = before;
  const int marked = bits == 1 ? 0xFF : 0xA5C3;
  kernels->assign(marks_row, marked, scores.rows().first);
  CHECK(holds(scores, 2, [&](int row, int column) {
    return row == 0 && marks.at(0, column) == 1 ? marked % (1 << bits) : before.at(row, column);
  }));
  if (bits == 1) return;

  RandomMatrix list = stored(1);
  kernels->expand(marks_row, list.rows().first, 77, scores.rows().first);
  int next = 0;
  CHECK(holds(scores, 2, [&](int row, int column) {
    if (row == 1) return before.at(row, column);
    return marks.at(0, column) == 1 ? list.at(0, next++) : 77;
  }));
}

TEST_CASE_METHOD(KernelCase, "the row kernels find any mark that differs from its score",
                 "[kernels]") {
  CAPTURE(bits, columns);
  if (bits == 1) return;
  RandomMatrix marks(1, 1, columns / 8, random);
  const std::span marks_row(marks.rows().first, columns / 8);
  std::vector<std::uint16_t> scores(columns + chunk_bytes);
  kernels->assign(marks_row, 1 << (bits - 1), scores.data());
  CHECK(kernels->marks_nonzero(marks_row, scores.data()));
  int unnoticed = 0;
  for (int column = 0; column < columns; ++column) {
    marks_row[column / 8] ^= 1 << column % 8;
    unnoticed += kernels->marks_nonzero(marks_row, scores.data()) ? 1 : 0;
    marks_row[column / 8] ^= 1 << column % 8;
  }
  CHECK(unnoticed == 0);
}

TEST_CASE_METHOD(KernelCase, "the row kernels count scores", "[kernels]") {
  CAPTURE(bits, columns);
  constexpr int row_count = 9;
  RandomMatrix scores = stored(row_count);
  const Rows rows = scores.rows();
  const int flip = GENERATE(0, 1) * ((1 << bits) - 1);
  if (bits == 1 && flip == 0) return;  // Only set bits are counted.
  for (int i = 1; bits == 16 && i < row_count * rows.stride; i += 2)
    rows.first[i] = (rows.first[i] & 1) ^ flip;
  RandomMatrix wanted(1, 1, columns / 8, random);
  std::vector<std::uint8_t> mask(rows.stride + chunk_bytes);
  kernels->assign({wanted.rows().first, std::size_t(columns / 8)}, 0xFFFF, mask.data());

  std::vector<std::uint64_t> expected(bits == 1 ? 1 : 200);
  for (int i = 0; i < row_count * columns; ++i) {
    const std::size_t bin = scores.at(i / columns, i % columns) ^ flip;
    if (wanted.at(0, i % columns) == 1 && bin < expected.size()) expected[bin] += 3;
  }
  std::vector<std::uint64_t> bins(expected.size());
  if (bits == 1) {
    bins.front() = 3 * set->count(rows.first, columns / 8, row_count, mask.data());
  } else {
    kernels->tally(rows, row_count, {mask.data(), flip, 3, bins});
  }
  CHECK(bins == expected);
}

}  // namespace
}  // namespace merels::verification

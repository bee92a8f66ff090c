#include "db/verify/patch_decoding.hpp"

#include <bit>

#include "system/machine/threads.hpp"

namespace merels::verification {
namespace {

// A distance for each slot of one matrix. A marked slot of an outcome table has the distance 0.
using MatrixCells = std::vector<std::uint16_t>;
constexpr std::uint16_t unmarked_cell = 0xFFFF;
static_assert(unmarked_cell > compact::longest_compact_distance);

// Decodes the patches of one matrix. They leave out the repeated columns, which stay unmarked.
MatrixCells decode_matrix(const compact::CompactTable& outcomes,
                          const compact::CompactTable* distances, MatrixId number) {
  const compact::Patches& patches = outcomes.patches();
  const Matrix& matrix = patches.index().matrices()[number];
  MatrixCells cells(Index::stored_rows(matrix).size() * matrix.columns, unmarked_cell);
  const auto [first, end] = patches.of_matrix(number);
  for (std::uint32_t at = first; at < end; ++at) {
    const compact::Marks marks = outcomes.marks(at);
    const Distances plies = distances != nullptr ? distances->distances(at, marks) : Distances();
    const compact::Patch patch = patches[at];
    auto next = plies.begin();
    for (std::size_t row = 0; row < patch.rows.size(); ++row) {
      const Slot start = patches.index().slot({number, patch.rows[row], 0}) - matrix.first_slot;
      for (std::uint64_t rest = marks[row]; rest != 0; rest &= rest - 1) {
        cells[start + patch.columns[std::countr_zero(rest)]] = plies.empty() ? 0 : *next++;
      }
    }
  }
  return cells;
}

// Gives each repeated column the values of the first column that shows the same ring.
void fill_repeated_columns(const Matrix& matrix, MatrixCells& cells) {
  for (Image column = 0; column < matrix.columns; ++column) {
    const int image = column % image_count;
    const Orbit& orbit = Rings::get().orbit(matrix.inner_material, column);
    const Image original = column - image + std::countr_zero(orbit.equal_images[image]);
    if (original == column) continue;
    for (std::size_t start = 0; start < cells.size(); start += matrix.columns) {
      cells[start + column] = cells[start + original];
    }
  }
}

// Writes a bit for each cell.
void write_marks(const MatrixCells& cells, std::uint8_t* marks) {
  for (std::size_t first = 0; first < cells.size(); first += 8) {
    std::uint8_t bits = 0;
    for (int bit = 0; bit < 8; ++bit) bits |= (cells[first + bit] != unmarked_cell ? 1 : 0) << bit;
    marks[first / 8] = bits;
  }
}

}  // namespace

DecodedTable decode_patches(const compact::CompactTable& outcomes,
                            const compact::CompactTable* distances, int threads,
                            StageProgress& progress) {
  const Index& index = outcomes.patches().index();
  DecodedTable table = {Bytes(index.size() / 8)};
  std::vector<Distances> by_matrix(index.matrices().size());
  parallel_for(by_matrix.size(), threads, [&](std::size_t number, int /*thread*/) {
    const Matrix& matrix = index.matrices()[number];
    MatrixCells cells = decode_matrix(outcomes, distances, static_cast<MatrixId>(number));
    fill_repeated_columns(matrix, cells);
    write_marks(cells, table.marks.data() + matrix.first_slot / 8);
    progress.advance(cells.size());
    if (distances == nullptr) return;
    std::erase(cells, unmarked_cell);
    by_matrix[number].assign(cells.begin(), cells.end());
  });
  if (distances != nullptr) table.distances.reserve(count_marks(table.marks));
  for (const Distances& plies : by_matrix) {
    table.distances.insert(table.distances.end(), plies.begin(), plies.end());
  }
  return table;
}

}  // namespace merels::verification

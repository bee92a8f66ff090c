#include "solver/tables/decode.hpp"

#include <algorithm>
#include <string>

#include "db/table/fields.hpp"
#include "solver/simd/pending_pulls.hpp"

namespace merels {
namespace {

// Gives a table's cells as a plane has them, and keeps the last block for the next call.
class SlotReader {
 public:
  // Without `dtw`, the cells are bits.
  SlotReader(const Kernels& kernels, const Table& outcomes, const Table* dtw)
      : kernels_(kernels),
        outcomes_(outcomes),
        dtw_(dtw),
        slots_per_byte_(dtw != nullptr ? 1 : 8) {}

  // Writes the cells of `count` slots to `out`, and returns the end of what it wrote.
  std::uint8_t* read(Slot first, Slot count, std::uint8_t* out) {
    while (count > 0) {
      if (first / block_size != block_) load(first / block_size);
      const Slot offset = first % block_size;
      const Slot part = std::min(count, block_size - offset);
      out = std::copy_n(&cells_[offset / slots_per_byte_], part / slots_per_byte_, out);
      first += part;
      count -= part;
    }
    return out;
  }

 private:
  static constexpr Slot block_size = slots_per_block(Metric::outcome);

  void load(std::size_t block) {
    block_ = block;
    const Role mover = outcomes_.header().id.mover;
    Bytes marks = outcomes_.read_bits(block, decoder_);
    if (dtw_ == nullptr) {
      cells_ = std::move(marks);
      if (outcome_flip(mover) != 0 && outcomes_.header().id.kind == TableKind::values) {
        std::ranges::transform(cells_, cells_.begin(), std::bit_not());
      }
      return;
    }
    // Several blocks of distances lie within one of outcomes, and hold the marked slots only.
    constexpr Slot part_size = slots_per_block(Metric::dtw);
    cells_.resize(block_size);
    for (Slot first = 0; first < 8 * marks.size(); first += part_size) {
      const std::size_t part = (block * block_size + first) / part_size;
      const std::optional<ByteSpan> moves =
          decoder_.decode_bytes(dtw_->read_block(part), part_size);
      if (!moves || kernels_.bytes.expand(marks_of(part, marks), moves->data(),
                                          distance_flip(mover), &cells_[first]) != moves->size()) {
        damaged(dtw_->file(),
                "is damaged: block " + std::to_string(part) + " does not match the outcome table");
      }
    }
  }

  const Kernels& kernels_;
  const Table& outcomes_;
  const Table* dtw_;
  Slot slots_per_byte_;
  BlockDecoder decoder_;
  std::size_t block_ = SIZE_MAX;
  Bytes cells_;
};

// Reads the rows that a file has, and leaves the others zero.
void read_stored_rows(SlotReader& reader, const Kernels& kernels, const Matrix& matrix,
                      CellWidth cell_width, Tiles tiles) {
  const auto retile = cell_width == CellWidth::bit ? kernels.bits.retile : kernels.bytes.retile;
  const int tile_width = bits_per_cell(cell_width);
  const int orbits = matrix.columns / image_count;
  const std::span<const std::uint16_t> stored = Index::stored_rows(matrix);
  PlainRows plain = {};
  std::size_t rank = 0;
  for (int band = 0; band < tiles.bands; ++band) {
    for (const Symmetry image : all_symmetries) {
      std::uint8_t* const row = plain.rows[image].data();
      std::uint8_t* const end = row + padded(orbits) * tile_width;
      if (rank == stored.size() || stored[rank] != image_count * band + image) {
        std::fill(row, end, 0);
        continue;
      }
      std::uint8_t* padding =
          reader.read(matrix.first_slot + rank++ * matrix.columns, matrix.columns, row);
      // A row of bits is padded with its last byte. For bytes, fill_in_rows() does the padding.
      for (; cell_width == CellWidth::bit && padding != end; ++padding) *padding = padding[-1];
    }
    retile(plain, tiles, band);
  }
}

// Moves that lead from each row to the rows that hold the same state.
std::vector<BandMove> moves_to_equal_rows(const Matrix& matrix) {
  std::vector<BandMove> moves;
  for (Image row = 0; row < matrix.rows; row += image_count) {
    const Orbit& orbit = Rings::get().orbit(matrix.outer_material, row);
    for (const Symmetry shift : EachSymmetry(orbit.symmetries)) {
      moves.push_back({orbit.rank, orbit.rank, shuffle_number(all_images, shift)});
    }
  }
  return moves;
}

// Restores the rows that a file leaves out: those that repeat others, and those that follow from
// the symmetries of the middle ring.
void fill_in_rows(const Kernels& kernels, Prefetcher& idle, PendingPulls& pending,
                  ConstTiles stored, Plane& plane, MatrixId number) {
  const Matrix& matrix = plane.layout().matrix(number);
  const std::vector<BandMove> moves = moves_to_equal_rows(matrix);
  const EachSymmetry symmetries(Rings::get().orbit(matrix.middle).symmetries);
  const Tiles whole = plane.tiles(number);
  if (plane.cell_width() == CellWidth::bit) {
    fill_tiles(whole, 0);
    for (const Symmetry symmetry : symmetries)
      kernels.bits.pull(whole, stored, moves, symmetry, {}, idle);
    plane.update_uniformity(number);
  } else {
    pending.begin({whole}, matrix.columns);
    for (const Symmetry symmetry : symmetries) pending.add({stored}, moves, symmetry, {});
    plane.set_uniformity(number, pending.write(nullptr, Finish::keep));
  }
}

}  // namespace

Plane decode_plane(SolverContext& context, TaskLoop& tasks, const Table& outcomes,
                   const Table* dtw) {
  const CellWidth cell_width = dtw != nullptr ? CellWidth::byte : CellWidth::bit;
  const Kernels& kernels = context.kernels();
  Plane plane = context.new_plane(outcomes.header().id.board_counts(), cell_width);
  tasks.share(Stage::decoding, plane.layout().matrix_count(), [&](WorkQueue& queue) {
    SlotReader reader(kernels, outcomes, dtw);
    Prefetcher idle;
    PendingPulls pending(kernels.bytes, idle);
    Bytes scratch(bits_per_cell(cell_width) * largest_bit_matrix);
    while (const auto item = queue.next()) {
      const MatrixId number{*item};
      const Matrix& matrix = plane.layout().matrix(number);
      const Tiles stored =
          tiles_at(scratch.data(), matrix.outer_material, matrix.inner_material, cell_width);
      read_stored_rows(reader, kernels, matrix, cell_width, stored);
      fill_in_rows(kernels, idle, pending, stored.view(), plane, number);
    }
  });
  return plane;
}

}  // namespace merels

#include "solver/tables/decode.hpp"

#include <algorithm>
#include <cstring>

#include "db/table/table_scan.hpp"

namespace merels {
namespace {

// Gives a table's cells as a plane has them, and keeps the last block for the next call.
class SlotReader {
 public:
  // Without `dtw`, the cells are bits.
  SlotReader(const Table& outcomes, const Table* dtw)
      : outcomes_(outcomes), dtw_(dtw), slots_per_byte_(dtw != nullptr ? 1 : 8) {}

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
    DecodedBlock decoded = decode_block(outcomes_, dtw_, block, decoder_);
    if (dtw_ == nullptr) {
      cells_ = std::move(decoded.marks);
      if (outcome_flip(mover) != 0) std::ranges::transform(cells_, cells_.begin(), std::bit_not());
      return;
    }
    cells_.assign(decoded.size(), unwinnable ^ distance_flip(mover));
    expand(decoded.marks, decoded.distances, distance_flip(mover), cells_.data());
  }

  // A file holds plies for the marked slots only. This spreads them out, as counts of moves.
  static void expand(ByteSpan marks, const Distances& plies, std::uint8_t flip, std::uint8_t* out) {
    const std::uint16_t* next = plies.data();
    const auto cell = [&] { return static_cast<std::uint8_t>((*next++ + 1) / 2 ^ flip); };
    for (const std::uint8_t byte : marks) {
      if (byte == 0xFF) {
        std::generate_n(out, 8, cell);
      } else {
        for (const int bit : Members<int>(byte)) out[bit] = cell();
      }
      out += 8;
    }
  }

  const Table& outcomes_;
  const Table* dtw_;
  Slot slots_per_byte_;
  BlockDecoder decoder_;
  std::size_t block_ = SIZE_MAX;
  Bytes cells_;
};

// Reads the rows that a file has, and leaves the others zero.
void read_stored_rows(SlotReader& reader, const MatrixKernels& kernels, const Matrix& matrix,
                      int tile_width, Tiles tiles) {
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
      for (; padding != end; ++padding) *padding = padding[-tile_width];
    }
    kernels.retile(plain, tiles, band);
  }
}

// Restores the rows that a file leaves out: those that repeat others, and those that follow from
// the symmetries of the middle ring.
void fill_in_rows(const MatrixKernels& kernels, const Matrix& matrix, ConstTiles stored,
                  Tiles whole) {
  std::vector<BandMove> equal_images;
  for (int band = 0; band < whole.bands; ++band) {
    const Orbit& orbit = Rings::get().orbit(matrix.outer_material, image_count * band);
    for (const Symmetry shift : EachSymmetry(orbit.symmetries)) {
      equal_images.push_back({orbit.rank, orbit.rank, shuffle_number(all_images, shift)});
    }
  }
  for (const Symmetry symmetry : EachSymmetry(Rings::get().orbit(matrix.middle).symmetries)) {
    kernels.pull(whole, stored, equal_images, symmetry, {});
  }
}

}  // namespace

Plane decode_plane(SolverContext& context, TaskLoop& tasks, const Table& outcomes,
                   const Table* dtw) {
  const CellWidth cell_width = dtw != nullptr ? CellWidth::byte : CellWidth::bit;
  const MatrixKernels& kernels = context.kernels().at(cell_width);
  Plane plane = context.new_plane(outcomes.header().id.board_counts(), cell_width);
  tasks.share(Stage::decoding, plane.layout().matrix_count(), [&](WorkQueue& queue) {
    SlotReader reader(outcomes, dtw);
    Bytes scratch(layer_count(cell_width) * largest_layer);
    while (const auto item = queue.next()) {
      const MatrixId number{*item};
      const Matrix& matrix = plane.layout().matrix(number);
      const Tiles stored = tiles_at(scratch.data(), matrix.outer_material, matrix.inner_material);
      read_stored_rows(reader, kernels, matrix, layer_count(cell_width), stored);
      plane.make_uniform(number, Uniformity::zeros);
      fill_in_rows(kernels, matrix, stored.view(), plane.tiles(number));
      plane.update_uniformity(number);
    }
  });
  return plane;
}

}  // namespace merels

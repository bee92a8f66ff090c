#include "solver/tables/encode.hpp"

#include <algorithm>
#include <utility>

#include "db/table/block_codec.hpp"

namespace merels {
namespace {

// The slots that a thread encodes as one item. Longer runs need fewer allocations, and shorter ones
// balance the threads better. Four blocks is an estimate.
constexpr Slot slots_per_run = 4 * slots_per_block(Metric::outcome);

// Gives a plane's cells, XOR `flip`, in the order of the slots. `Cells` is a reference to a Plane,
// or something that is read like one.
template <class Cells = const Plane&>
class SlotCopier {
 public:
  SlotCopier(const Kernels& kernels, Cells plane, std::uint8_t flip)
      : untile_(plane.cell_width() == CellWidth::bit ? kernels.bits.untile : kernels.bytes.untile),
        plane_(std::forward<Cells>(plane)),
        flip_(flip),
        slots_per_byte_(image_count / bits_per_cell(plane_.cell_width())) {}

  // The result lasts until the next call.
  ByteSpan copy(Slot first, Slot count) {
    const Index& index = plane_.layout().index();
    const std::size_t size = std::min(count, index.size() - first) / slots_per_byte_;
    cells_.resize(std::max(cells_.size(), size + 2 * sizeof(PlainRows)));

    // Whole rows are copied, and the ends cut off afterwards.
    const Cell start = index.cell(first);
    const std::size_t skipped = start.column / slots_per_byte_;
    std::uint8_t* next = cells_.data();
    const std::uint8_t* const end = next + skipped + size;
    for (Cell at = start; next < end; at = {MatrixId{at.matrix + 1}, 0, 0})
      next = copy_rows(at, next, end);
    return {cells_.data() + skipped, size};
  }

 private:
  std::uint8_t* copy_rows(Cell start, std::uint8_t* next, const std::uint8_t* end) {
    const Matrix& matrix = plane_.layout().matrix(start.matrix);
    const std::size_t width = matrix.columns / slots_per_byte_;
    const std::span<const std::uint16_t> stored = Index::stored_rows(matrix);
    auto row = std::lower_bound(stored.begin(), stored.end(), start.row);

    if (const Uniformity uniformity = plane_.uniformity(start.matrix);
        uniformity != Uniformity::mixed) {
      const auto size = std::min<std::size_t>((stored.end() - row) * width, end - next);
      return std::fill_n(next, size, (uniformity == Uniformity::ones ? 255 : 0) ^ flip_);
    }
    const ConstTiles tiles = plane_.tiles(start.matrix);
    for (int band = -1; row != stored.end() && next < end; ++row, next += width) {
      if (*row / image_count != band) {
        band = *row / image_count;
        untile_(tiles, band, flip_, plain_);
      }
      std::copy_n(plain_.rows[*row % image_count].data(), width, next);
    }
    return next;
  }

  decltype(BitKernels::untile) untile_;
  Cells plane_;
  std::uint8_t flip_;
  std::size_t slots_per_byte_;
  PlainRows plain_ = {};
  Bytes cells_;
};

// Encodes a plane in parallel. Each thread calls `make_encode` once, to get a function that encodes
// the block which starts at a given slot.
template <class MakeEncode>
Blocks encode_blocks(TaskLoop& tasks, const Plane& plane, Metric metric, MakeEncode make_encode,
                     Compression compression = Compression::huffman) {
  const Slot block_slots = slots_per_block(metric);
  const Slot slots = plane.layout().index().size();
  Blocks runs((slots + slots_per_run - 1) / slots_per_run);
  tasks.share(Stage::encoding, static_cast<int>(runs.size()), [&](WorkQueue& queue) {
    auto encode = make_encode();
    BlockEncoder encoder(compression);
    BlockRun growing;
    while (const auto run = queue.next()) {
      const Slot end = std::min(slots, (*run + 1) * slots_per_run);
      for (Slot first = *run * slots_per_run; first < end; first += block_slots) {
        growing.add(first / block_slots, encode(encoder, first, block_slots));
      }
      runs[*run] = growing;  // a copy has no spare capacity
      growing.clear();
    }
  });
  return runs;
}

ByteSpan encode_long_distances(BlockEncoder& encoder, ByteSpan low_digits, ByteSpan high_digits) {
  Bytes low;
  Bytes high;
  for (std::size_t i = 0; i < low_digits.size(); ++i) {
    if (low_digits[i] == unwinnable) continue;
    const int distance = unwinnable * high_digits[i] + low_digits[i];
    low.push_back(static_cast<std::uint8_t>(distance));
    high.push_back(static_cast<std::uint8_t>(distance >> 8));
  }
  return encoder.encode_numbers(low, high);
}

// Returns a function that encodes a block of the distances in `copier`, each of which fits a byte.
template <class Cells>
auto short_distance_encoder(const Kernels& kernels, SlotCopier<Cells> copier) {
  return [copier = std::move(copier), &kernels, kept = Bytes(slots_per_block(Metric::dtc))](
             BlockEncoder& encoder, Slot first, Slot count) mutable {
    const std::size_t size = kernels.bytes.compress(copier.copy(first, count), kept.data());
    return encoder.encode_numbers({kept.data(), size}, {});
  };
}

}  // namespace

Blocks encode_outcomes(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover,
                       Compression compression) {
  const auto make_encode = [&] {
    return [&, copier = SlotCopier<>(kernels, plane, outcome_flip(mover))](
               BlockEncoder& encoder, Slot first, Slot count) mutable {
      return encoder.encode_bits(copier.copy(first, count), kernels.bits.suppress_zeros);
    };
  };
  return encode_blocks(tasks, plane, Metric::outcome, make_encode, compression);
}

Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover) {
  return encode_blocks(tasks, plane, Metric::dtw, [&] {
    return short_distance_encoder(kernels, SlotCopier<>(kernels, plane, distance_flip(mover)));
  });
}

Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const LossLog& log,
                        const Plane& lost) {
  const auto copier = [&](LossLog::Digit digit) {
    return SlotCopier<LossLog::Digits>(kernels, {log, lost, digit}, distance_flip(defender));
  };
  if (!log.has_high_digits()) {
    return encode_blocks(tasks, lost, Metric::dtc, [&] {
      return short_distance_encoder(kernels, copier(LossLog::low_digit));
    });
  }
  return encode_blocks(tasks, lost, Metric::dtc, [&] {
    return [low = copier(LossLog::low_digit), high = copier(LossLog::high_digit)](
               BlockEncoder& encoder, Slot first, Slot count) mutable {
      return encode_long_distances(encoder, low.copy(first, count), high.copy(first, count));
    };
  });
}

}  // namespace merels

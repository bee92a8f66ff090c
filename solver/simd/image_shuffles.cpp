#include "solver/simd/image_shuffles.hpp"

#include <vector>

namespace merels {
namespace {

TileShuffle shuffle_for_bytes(const ImageShuffle& rows, Symmetry symmetry, bool target_transposed,
                              bool source_transposed) {
  const auto position = [](bool transposed, int one, int other) {
    return transposed ? byte_in_tile(other, one) : byte_in_tile(one, other);
  };
  TileShuffle shuffle;
  shuffle.order.fill(0x80);
  for (const Symmetry row : all_symmetries) {
    if (rows[row] == 0x80) continue;
    for (const Symmetry column : all_symmetries) {
      const int to = position(target_transposed, row, column);
      const int from = position(source_transposed, rows[row], compose(symmetry, column));
      shuffle.order[to] = from;
      shuffle.moved |= std::uint64_t{1} << to;
      shuffle.offsets[to / quadrant_size] = from - from % quadrant_size;
    }
  }
  return shuffle;
}

}  // namespace

const TileShuffle* tile_shuffles(bool target_transposed, bool source_transposed,
                                 Symmetry symmetry) {
  // It is never destroyed, since a solve may still be running when the process ends.
  static const auto& shuffles = *[] {
    auto& tables = *new std::array<std::vector<TileShuffle>, 4>;
    for (std::size_t kind = 0; kind < tables.size(); ++kind) {
      for (int at = 0; at < std::ssize(image_shuffles); ++at) {
        tables[kind].push_back(shuffle_for_bytes(image_shuffles[at],
                                                 Symmetry{at / shuffles_per_symmetry},
                                                 kind / 2 != 0, kind % 2 != 0));
      }
    }
    return &tables;
  }();
  const int kind = (target_transposed ? 2 : 0) + (source_transposed ? 1 : 0);
  return &shuffles[kind][symmetry * shuffles_per_symmetry];
}

}  // namespace merels

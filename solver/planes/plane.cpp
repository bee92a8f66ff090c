#include "solver/planes/plane.hpp"

#include <cstring>

namespace merels {

void fill_tiles(Tiles tiles, CellWidth cell_width, std::uint8_t byte) {
  std::memset(tiles.data, byte, layer_count(cell_width) * tiles.layer_size());
}

void Plane::update_uniformity(MatrixId matrix) {
  const Tiles tiles = place(matrix);
  const std::uint8_t first = *tiles.data;
  // Equal to itself shifted by a byte, so the first byte repeats.
  const bool uniform = (first == 0 || first == 255) &&
                       std::memcmp(tiles.data, tiles.data + 1,
                                   layer_count(cell_width_) * tiles.layer_size() - 1) == 0;
  set_uniformity(matrix, !uniform     ? Uniformity::mixed
                         : first == 0 ? Uniformity::zeros
                                      : Uniformity::ones);
}

void Plane::make_uniform(MatrixId matrix, Uniformity uniformity) {
  fill_tiles(place(matrix), cell_width_, uniformity == Uniformity::ones ? 255 : 0);
  set_uniformity(matrix, uniformity);
}

}  // namespace merels

#include "solver/planes/plane.hpp"

#include <cstring>

#include "system/require.hpp"

namespace merels {

void Plane::update_uniformity(MatrixId matrix) {
  const Tiles tiles = locate(matrix);
  const Uniformity first = uniformity_of(*tiles.data);
  // All bytes are equal exactly if the matrix equals itself shifted by one byte.
  const bool uniform =
      first != Uniformity::mixed && std::memcmp(tiles.data, tiles.data + 1, tiles.size() - 1) == 0;
  set_uniformity(matrix, uniform ? first : Uniformity::mixed);
}

void Plane::make_uniform(MatrixId matrix, Uniformity uniformity) {
  MERELS_REQUIRE(uniformity != Uniformity::mixed);
  fill_tiles(locate(matrix), uniformity == Uniformity::ones ? 255 : 0);
  set_uniformity(matrix, uniformity);
}

}  // namespace merels

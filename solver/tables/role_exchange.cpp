// Exchanging the stones of a ring takes each orbit to another, just as a move does. So one pull
// on the transposed matrix converts the columns, and a second pull converts the rows.
#include "solver/tables/role_exchange.hpp"

#include "db/table/fields.hpp"

namespace merels {
namespace {

Image exchanged_image(Stones ring) { return Rings::get().image({ring[defender], ring[attacker]}); }

MaterialId exchanged_material(MaterialId material) {
  const std::array<int, 2> stones = Rings::get().material(material).stones;
  return Rings::get().material_with(stones[defender], stones[attacker]);
}

Centre exchanged_centre(Centre centre) {
  if (centre == empty_centre) return centre;
  return centre == attacker_on_centre ? defender_on_centre : attacker_on_centre;
}

// Each thread needs its own.
class RoleExchanger {
 public:
  RoleExchanger(const BitKernels& kernels, const Plane& source)
      : kernels_(kernels), source_(source) {
    const Rings& rings = Rings::get();
    for (const OrbitId number : NumbersBelow<OrbitId>(Rings::orbit_count)) {
      const Orbit& orbit = rings.orbit(number);
      const Image after = exchanged_image(rings.state(image_count * number));
      moves_[orbit.material].push_back({orbit.rank, rings.orbit(orbit_of(after)).rank,
                                        shuffle_number(all_images, symmetry_of(after))});
    }
  }

  void write(Plane& target, MatrixId number) {
    const Matrix& matrix = target.layout().matrix(number);
    const Image middle = exchanged_image(Rings::get().state(image_count * matrix.middle));
    const MaterialId outer = exchanged_material(matrix.outer_material);
    const MaterialId inner = exchanged_material(matrix.inner_material);
    const Centre centre = exchanged_centre(matrix.centre);
    const MatrixId from = source_.layout().index().matrix_with(centre, orbit_of(middle), outer);
    const Uniformity uniformity = source_.uniformity(from);
    if (uniformity != Uniformity::mixed) return target.make_uniform(number, uniformity);

    ConstTiles cells = source_.tiles(from);
    if (source_.layout().matrix(from).outer_material == outer) {
      cells = transposed(cells, inner, outer);
    }
    const Tiles columns_done = tiles_at(pulled_.data(), matrix.inner_material, outer);
    pull(columns_done, cells, matrix.inner_material, inverse(symmetry_of(middle)));
    pull(target.tiles(number), transposed(columns_done.view(), outer, matrix.inner_material),
         matrix.outer_material, identity);
  }

 private:
  ConstTiles transposed(ConstTiles cells, MaterialId rows, MaterialId columns) {
    const Tiles result = tiles_at(transposed_.data(), rows, columns);
    kernels_.transpose(cells, result);
    return result.view();
  }

  void pull(Tiles target, ConstTiles source, MaterialId rows, Symmetry symmetry) {
    fill_tiles(target, 0);
    kernels_.pull(target, source, moves_[rows], symmetry, {}, idle_);
  }

  const BitKernels& kernels_;
  const Plane& source_;
  std::array<std::vector<BandMove>, Rings::material_count> moves_;
  Bytes pulled_ = Bytes(largest_bit_matrix);
  Bytes transposed_ = Bytes(largest_bit_matrix);
  Prefetcher idle_;
};

}  // namespace

Plane with_roles_exchanged(SolverContext& context, TaskLoop& tasks, const Plane& plane) {
  const StoneCounts counts = plane.layout().counts();
  Plane result = context.new_plane({counts[defender], counts[attacker]}, CellWidth::bit);
  tasks.share(Stage::decoding, result.layout().matrix_count(), [&](WorkQueue& queue) {
    RoleExchanger exchanger(context.kernels().bits, plane);
    while (const auto item = queue.next()) exchanger.write(result, MatrixId{*item});
  });
  return result;
}

}  // namespace merels
